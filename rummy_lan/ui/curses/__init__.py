"""The full-screen front end. Pages draw on a canvas of cells; only the toolkit touches curses."""

import sys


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
