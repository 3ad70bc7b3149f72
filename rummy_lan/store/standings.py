"""The standings that an always-on host keeps, derived from the finished games of its tables."""

import msgspec
from msgspec import Struct

from ..table.ledger.summary import Summary
from ..table.protocol.messages import Standing
from ..table.protocol.text import folded
from .games import Games
from .ratings import Skill, rated
from .statistics import distinct_names, has_won, ranked_scores


class _Person(Struct, array_like=True):
    name: str
    skill: Skill = Skill()
    games: int = 0
    wins: int = 0
    last_game: bytes = b""
    rating_before: int = 0  # before that game


class Standings(Struct):
    """A fold over games, the oldest first. All are rated, so a rating moves only when its person plays."""

    games: int = 0  # that were rated
    people: dict[bytes, _Person] = {}  # by key, the one who played last at the end
    games_read: int = 0
    last_read: bytes = b""

    def add(self, game: Summary) -> None:
        """Take in the next finished game."""
        self.games_read, self.last_read = self.games_read + 1, game.game
        scores = ranked_scores(game)
        if len(scores) < 2 or game.failed or game.practice:
            return
        self.games += 1
        people = [self.people.pop(key, _Person("")) for key in scores]
        skills = rated([person.skill for person in people], list(scores.values()))
        for key, person, skill in zip(scores, people, skills, strict=True):
            seat = game.seat_of(key) or 0
            self.people[key] = _Person(
                game.seats[seat].player.name, skill, person.games + 1, person.wins + has_won(game, seat), game.game,
                person.skill.rating,
            )  # fmt: skip

    def rows(self) -> list[Standing]:
        """The best first. Equal ratings share a place."""
        names = distinct_names({key: person.name for key, person in self.people.items()})
        best_first = sorted(self.people.items(), key=lambda p: (-p[1].skill.rating, -p[1].games, folded(p[1].name)))
        places: dict[int, int] = {}
        return [
            Standing(
                key, names[key], places.setdefault(person.skill.rating, place), person.skill.rating, person.games,
                person.wins, person.last_game, person.rating_before,
            )
            for place, (key, person) in enumerate(best_first, 1)
        ]  # fmt: skip


def standings_of(games: Games) -> Standings:
    """Rating thousands of games takes seconds, so the fold goes on from where it was last cached."""
    try:
        standings = msgspec.msgpack.decode(games.cached_standings(), type=Standings)
    except (msgspec.MsgspecError, UnicodeError):
        standings = Standings()
    unread = games.always_on_results(skip=max(standings.games_read - 1, 0))
    if standings.games_read and (not unread or unread.pop(0).game != standings.last_read):  # one has been deleted
        standings, unread = Standings(), games.always_on_results()
    for game in unread:
        standings.add(game)
    if unread:
        games.cache_standings(msgspec.msgpack.encode(standings))
    return standings
