"""Chat, marked on every line so that none of it can pass for the game's own words."""

import textwrap
from unicodedata import east_asian_width

from .phrases import named

CHAT_MARK = "[chat] "
_SECOND_COLUMN = "\0"  # textwrap counts characters, so a wide one gets this beside it. Chat has no control characters.


def chat_lines(name: str, text: str, width: int | None = None) -> list[str]:
    """No line is wider than `width` columns, so a terminal never starts a line with the speaker's words."""
    said = f"{named(name)}: {text}"
    if width is None:
        return [CHAT_MARK + said]
    padded = "".join(_SECOND_COLUMN * (east_asian_width(each) in ("W", "F")) + each for each in said)
    room = width - len(CHAT_MARK) - (padded != said)  # a break may come between the two halves
    return [CHAT_MARK + line.replace(_SECOND_COLUMN, "") for line in textwrap.wrap(padded, max(room, 1))]
