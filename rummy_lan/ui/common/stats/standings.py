"""An always-on host's standings as lines of text: columns, or sentences for a screen reader."""

from collections.abc import Sequence

from ....table.protocol.messages import Standing
from ..wording.ladder import EMPTY_LADDER, spoken_standing
from ..wording.phrases import counted, named
from .columns import OwnRow, columns

SETTLED_AFTER = 5  # rated games
PROVISIONAL = f"A rating with ? is a first guess, from fewer than {SETTLED_AFTER} games."


def standings_lines(rows: Sequence[Standing], games: int, people: int, own_key: bytes, spoken: bool) -> list[str]:
    """`rows` may be fewer than the `people` who are rated."""
    if not rows:
        return [EMPTY_LADDER]
    left_out = f" {people - len(rows):,} who have not played lately are left out." * (people > len(rows))
    headline = f"The ladder has {people:,} people, after {counted(games, 'game')}.{left_out}"
    if spoken:
        return [headline, *(spoken_standing(row, row.key == own_key, _is_provisional(row)) for row in rows)]
    cells = [
        (
            row.place, named(row.name) + " (you)" * (row.key == own_key),
            f"{row.rating}{'?' if _is_provisional(row) else ' '}", f"{row.rating - row.rating_before:+}", row.games,
            row.wins,
        )
        for row in rows
    ]  # fmt: skip
    heading, *lines = columns([("", "Name", "Rating ", "Last", "Games", "Wins"), *cells], "><>>>>")
    lines = [OwnRow(line) if row.key == own_key else line for row, line in zip(rows, lines, strict=True)]
    return [headline, heading, *lines, *[PROVISIONAL] * any(map(_is_provisional, rows))]


def standing_fields(row: Standing) -> dict[str, object]:
    """As JSON has it."""
    shown = {field: getattr(row, field) for field in ("place", "name", "rating", "games", "wins")}
    return shown | {"change": row.rating - row.rating_before, "provisional": _is_provisional(row), "key": row.key.hex()}


def _is_provisional(row: Standing) -> bool:
    return row.games < SETTLED_AFTER
