"""An always-on host's ladder, in sentences."""

from collections.abc import Sequence

from ....table.guest.snapshot import Snapshot
from ....table.protocol.messages import Standing
from .phrases import counted, named

NO_LADDER = "This table keeps no ladder; an always-on table does. `rummy stats` has one of the people you have played."
EMPTY_LADDER = "Nobody is on the ladder yet. A game counts when two or more people play it to the end themselves."
_TOP = 3


def ordinal(number: int) -> str:
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def ladder_top(snapshot: Snapshot) -> list[Standing]:
    """For the lobby: the first few, and this player."""
    rows = snapshot.ladder.rows if snapshot.ladder else []
    return [row for number, row in enumerate(rows) if number < _TOP or row.key == snapshot.key]


def ladder_top_lines(snapshot: Snapshot) -> list[str]:
    shown = ladder_top(snapshot)
    places = (f"{ordinal(row.place)} {'you' if row.key == snapshot.key else row.name} ({row.rating})" for row in shown)
    return [f"Ladder: {', '.join(places)}."] if shown else []


def ladder_moves_lines(moved: Sequence[Standing], own_key: bytes) -> list[str]:
    """What a game did to its players' ratings."""
    moves = (
        f"{'you' if row.key == own_key else row.name} {_change(row)} {row.rating} ({ordinal(row.place)})"
        for row in moved
    )
    return [f"On the ladder: {', '.join(moves)}."] if moved else []


def _change(row: Standing) -> str:
    change = row.rating - row.rating_before
    return f"{'up' if change > 0 else 'down'} {abs(change)} to" if change else "still"


def spoken_standing(row: Standing, is_own: bool, is_provisional: bool) -> str:
    return (
        f"Place {row.place}: {named(row.name)}{' (you)' * is_own},{' provisionally' * is_provisional} "
        f"rated {row.rating}, with {counted(row.wins, 'win')} in {counted(row.games, 'game')}."
    )
