"""The list of past games, and what can be done with one of them besides replaying it."""

import re
import time
from collections.abc import Sequence

from ....store.files import user_path, write_record
from ....store.history import History
from ....store.statistics import Reason, why_not_counted
from ....table.ledger.summary import Summary
from ..wording.phrases import counted, tally

NO_GAMES = "No game has been played yet. `rummy play` starts one."
_PLACES = ("1st", "2nd", "3rd", "4th", "5th", "6th")
_UNCOUNTED: dict[Reason | None, str] = {"bot_played": "by a bot", "seat_given_up": "left"}
_NUMBER = re.compile(r"#?\s*(-?\d{1,9})\.?")


class NotDone(Exception):
    """The message is one line, written for the player."""


def date_of(started: int) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(started))


def game_number(typed: str) -> int | None:
    """None if it is not a way to name a game of the list."""
    word = typed.strip().lower()
    found = _NUMBER.fullmatch(word)
    return int(found[1]) if found else 1 if word in ("last", "latest") else None


def numbered(games: Sequence[Summary], number: int) -> Summary:
    if not games:
        raise NotDone(NO_GAMES)
    if not 1 <= number <= len(games):
        raise NotDone(f"There is no game {number}. You have {counted(len(games), 'game')}, and 1 is the latest.")
    return games[number - 1]


def list_lines(games: Sequence[Summary], me: bytes, rows: range) -> list[str]:
    digits = len(str(len(games)))
    return [
        f"{row + 1:>{digits}}  {date_of(games[row].started)}  {_result(games[row], me):10}  {_scores(games[row])}"
        for row in rows[: max(len(games) - rows.start, 0)]
    ]


def game_in_brief(game: Summary) -> str:
    return f"the {'' if game.over else 'unfinished '}game of {date_of(game.started)} ({_scores(game)})"


def delete_question(game: Summary) -> str:
    return f"Delete {game_in_brief(game)} for good?"


def is_yes(answer: str) -> bool:
    return answer.strip().lower() in ("y", "yes")


def delete(history: History, game: Summary) -> str:
    """Returns what to say."""
    history.delete(game)
    return f"Deleted {game_in_brief(game)}."


def export_name(game: Summary) -> str:
    return f"rummy-{date_of(game.started)[:10]}-{game.game[:2].hex()}.rummy"


def export(history: History, game: Summary, file: str, overwrite: bool = False) -> str:
    """Returns what to say."""
    record = history.record(game)
    try:
        path = user_path(file)
        path = path / export_name(game) if path.is_dir() else path
        if path.exists() and not overwrite:
            raise NotDone(f"{path} exists already. Give another name.")
        write_record(path, record)
    except (OSError, ValueError) as error:  # the second: a null byte
        why = error.strerror if isinstance(error, OSError) else "that is not a file name"
        raise NotDone(f"Could not write {file}: {why}. Name a new file in a folder that you can write in.") from None
    return f"Saved {game_in_brief(game)} as {path}"


def _result(game: Summary, me: bytes) -> str:
    seat, reason = game.seat_of(me), why_not_counted(game, me)
    if reason or seat is None:
        return _UNCOUNTED.get(reason, str(reason))
    totals = sorted([each.total for each in game.seats], reverse=True)
    if place := totals.index(game.seats[seat].total):
        return f"{_PLACES[place]} of {len(totals)}"
    return "shared win" if totals[0] == totals[1] else "won"


def _scores(game: Summary) -> str:
    return tally((seat.player.name, seat.total) for seat in sorted(game.seats, key=lambda seat: -seat.total))
