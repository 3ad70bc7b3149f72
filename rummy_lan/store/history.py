"""A profile's past games, as lists, statistics and replays see them."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from ..table.errors import SaveError
from ..table.ledger.summary import Summary
from .games import Games
from .profiles import Preferences, Profile
from .statistics import Statistics, statistics_of


class GameInUse(SaveError):
    """A running process may be playing the game."""


class History:
    """Reading takes no lock, holds nothing open and creates nothing. With no profile, there are no games."""

    def __init__(self, profile: Profile | None) -> None:
        self._profile = profile
        self.name = profile.name if profile else ""
        self.key = profile.identity.key if profile else b""
        self.preferences = profile.preferences if profile else Preferences()

    def games(self, limit: int = -1) -> list[Summary]:
        """The latest first."""
        with self._opened() as games:
            return games.summaries(limit)

    def statistics(self) -> Statistics:
        return statistics_of(self.name, self.key, self.games())

    def record(self, game: Summary) -> bytes:
        with self._opened() as games:
            record = games.record(game.game)
        if record is None:
            raise SaveError("That game is no longer saved. `rummy replay` lists those that are.")
        return record

    def delete(self, game: Summary) -> None:
        """Raises GameInUse. Whoever plays as the profile can take up any of its unfinished games at any moment."""
        if self._profile and not game.over and not self._profile.claim():
            raise GameInUse(
                f"That game is unfinished, and {self.name} is playing in another terminal. Quit there, then delete it."
            )
        with self._opened() as games:
            games.delete(game)

    @contextmanager
    def _opened(self) -> Iterator[Games]:
        path = self._profile.folder / "games.sqlite" if self._profile else None
        with closing(Games(path if path and path.exists() else None)) as games:
            yield games
