"""Chat, marked on every line so that none of it can pass for the game's own words."""

import textwrap
from unicodedata import east_asian_width

from .phrases import named

CHAT_MARK = "[chat] "


def chat_lines(name: str, text: str, width: int | None = None) -> list[str]:
    """No line is wider than `width` columns, so a terminal never starts a line with the speaker's words."""
    said = f"{named(name)}: {text}"
    if width is None:
        return [CHAT_MARK + said]
    widest = 2 if any(east_asian_width(character) in ("W", "F") for character in said) else 1
    return [CHAT_MARK + line for line in textwrap.wrap(said, max((width - len(CHAT_MARK)) // widest, 1))]
