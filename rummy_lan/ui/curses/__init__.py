"""The full-screen front end. Pages draw on a canvas of cells; only the toolkit touches curses."""

import sys


def can_run() -> bool:
    """Whether curses knows this terminal, and it can move its cursor."""
    try:
        import curses
    except ImportError:  # as on a Windows Python for which windows-curses has no wheel
        return False
    if sys.platform == "win32":
        return True
    try:
        curses.setupterm()
    except curses.error:
        return False
    return bool(curses.tigetstr("cup"))
