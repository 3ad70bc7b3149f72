"""The list of past games, and what can be done with one of them besides replaying it."""

import re
import time
from functools import partial

from ....background import in_background
from ....paths import user_path
from ....store.files import write_record
from ....store.history import History
from ....store.statistics import Reason, merit, why_not_counted
from ....table.errors import BadRecord, SaveError
from ....table.ledger.summary import Summary
from ..wording.phrases import counted, tally
from .rounds import Replay, replay_of

NO_GAMES = "No game has been played yet. `rummy play` starts one."
_PLACES = ("1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th")
_UNCOUNTED: dict[Reason | None, str] = {"bot_played": "by a bot", "seat_given_up": "left"}
_NUMBER = re.compile(r"#?\s*(-?\d{1,9})\.?")


class NotDone(Exception):
    """The message is one line, written for the player."""


GAME_ERRORS = (NotDone, BadRecord, SaveError)


class GameList:
    """A profile's games, the latest first. Its methods raise GAME_ERRORS; those that act return what to say."""

    def __init__(self, history: History, limit: int = -1) -> None:
        self.history, self.games = history, history.games(limit)

    def numbered(self, number: int) -> Summary:
        if not self.games:
            raise NotDone(NO_GAMES)
        if not 1 <= number <= len(self.games):
            have = counted(len(self.games), "game")
            raise NotDone(f"There is no game {number}. You have {have}, and 1 is the latest.")
        return self.games[number - 1]

    def lines(self, rows: range) -> list[str]:
        digits = len(str(len(self.games)))
        return [
            f"{row + 1:>{digits}}  {date_of(game.started)}  {_result(game, self.history.key):10}  {_scores(game)}"
            for row, game in zip(rows, self.games[rows.start :], strict=False)
        ]

    async def replay(self, game: Summary) -> Replay:
        """Audited in the background, since a long sealed game takes seconds."""
        return await in_background(partial(replay_of, self.history.record(game), self.history.key))

    def delete(self, game: Summary) -> str:
        self.history.delete(game)
        self.games.remove(game)
        return f"Deleted {game_in_brief(game)}."

    def export(self, game: Summary, file: str, overwrite: bool = False) -> str:
        record = self.history.record(game)
        try:
            path = user_path(file)
            path = path / export_name(game) if path.is_dir() else path
            if path.exists() and not overwrite:
                raise NotDone(f"{path} exists already. Give another name.")
            write_record(path, record)
        except (OSError, ValueError) as error:  # the second: a null byte
            why = error.strerror if isinstance(error, OSError) else "that is not a file name"
            advice = "Name a new file in a folder that you can write in."
            raise NotDone(f"Could not write {file}: {why}. {advice}") from None
        return f"Saved {game_in_brief(game)} as {path}"


def date_of(started: int) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(started))


def game_number(typed: str) -> int | None:
    """None if it is not a way to name a game of the list."""
    word = typed.strip().lower()
    found = _NUMBER.fullmatch(word)
    return int(found[1]) if found else 1 if word in ("last", "latest") else None


def game_in_brief(game: Summary) -> str:
    return f"the {'' if game.over else 'unfinished '}game of {date_of(game.started)} ({_scores(game)})"


def delete_question(game: Summary) -> str:
    return f"Delete {game_in_brief(game)} for good?"


def export_name(game: Summary) -> str:
    return f"rummy-{date_of(game.started)[:10]}-{game.game[:2].hex()}.rummy"


def _result(game: Summary, me: bytes) -> str:
    seat, reason = game.seat_of(me), why_not_counted(game, me)
    if reason == "watched" and not game.over:
        return "unfinished"
    if reason or seat is None:
        return _UNCOUNTED.get(reason, str(reason))
    totals = sorted([merit(game, each) for each in game.seats], reverse=True)
    if place := totals.index(merit(game, game.seats[seat])):
        return f"{_PLACES[place]} of {len(totals)}"
    return "shared win" if totals[0] == totals[1] else "won"


def _scores(game: Summary) -> str:
    return tally((seat.player.name, seat.total) for seat in sorted(game.seats, key=lambda seat: -merit(game, seat)))
