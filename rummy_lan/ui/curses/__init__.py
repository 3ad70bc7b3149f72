"""The full-screen front end. Pages draw on a canvas of cells; only `terminal` and `keyboard` touch curses."""

import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ...runtime.app import App
    from ...table.guest.snapshot import Ending
    from ..front import Opening


def can_run() -> bool:
    """Whether curses knows this terminal, and it can move its cursor."""
    if sys.platform == "win32":  # its loop cannot wait for a key
        return False
    try:
        import curses
    except ImportError:
        return False
    try:
        curses.setupterm()
    except curses.error:
        return False
    return bool(curses.tigetstr("cup"))


async def run(app: "App", opening: "Opening | None") -> "Ending | None":
    """The table that `opening` opens, or with None the home screen."""
    from .visit import visit

    return await visit(app, opening)
