"""Writes games to the file that --record names."""

from pathlib import Path

from ..store.files import write_whole
from ..store.games import Games
from ..table.errors import SaveError
from ..table.ledger.fold import Ledger


class Recorder:
    """The first game goes to the path itself, and rematches to numbered files beside it."""

    def __init__(self, path: Path) -> None:
        if path.is_dir() or not path.parent.is_dir():
            raise SaveError(f"Cannot write a record to {path}. Name a file in a folder that exists.")
        self._path = path
        self._paths: dict[bytes, Path] = {}

    def write(self, games: Games, ledger: Ledger) -> None:
        number = len(self._paths) + 1
        fresh = self._path.with_stem(f"{self._path.stem}-{number}") if self._paths else self._path
        path = self._paths.setdefault(ledger.start.game, fresh)  # a game that is taken over keeps its file
        try:
            if record := games.record(ledger.log.game):  # none if another terminal has since deleted the game
                write_whole(path, record)
        except OSError as error:
            raise SaveError(
                f"Could not write {path}: {error.strerror}. The game is saved: `rummy replay --export` writes it."
            ) from None
