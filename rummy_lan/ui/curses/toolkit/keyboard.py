"""Turns what curses reads into keys by name, mouse presses and pasted text."""

import codecs
import curses
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple


class Mouse(NamedTuple):
    x: int
    y: int
    down: bool


class Paste(NamedTuple):
    text: str


Input = str | Mouse | Paste
"""A key is its character, or a longer name such as "enter"."""

_NAMES: dict[int | str, str] = {
    curses.KEY_LEFT: "left", curses.KEY_RIGHT: "right", curses.KEY_UP: "up", curses.KEY_DOWN: "down",
    curses.KEY_SLEFT: "shift-left", curses.KEY_SRIGHT: "shift-right", curses.KEY_HOME: "home", curses.KEY_END: "end",
    curses.KEY_PPAGE: "page-up", curses.KEY_NPAGE: "page-down", curses.KEY_DC: "delete", curses.KEY_BTAB: "up",
    curses.KEY_BACKSPACE: "backspace", curses.KEY_ENTER: "enter", curses.KEY_F1: "?",
    "\n": "enter", "\r": "enter", "\t": "tab", "\x7f": "backspace", "\b": "backspace",
    "\x01": "home", "\x05": "end", "\x0c": "redraw", "\x15": "erase-line", "\x17": "erase-word",
}  # fmt: skip
_ESCAPE = "\x1b"
_PASTE_BEGINS, _PASTE_ENDS = "[200~", "[201~"
_SEQUENCES = {"[A": "up", "[B": "down", "[C": "right", "[D": "left", "[H": "home", "[F": "end"}
_UNFINISHED = re.compile(r"\[[0-?]*|O|\[M.{0,2}")  # the last is a mouse report in the older form
_CLICKS = curses.BUTTON1_CLICKED | curses.BUTTON1_DOUBLE_CLICKED  # a tap's press and release arrive as one event
_MOUSE_QUEUE = 8
_WHEEL_DOWN = getattr(curses, "BUTTON5_PRESSED", 0)  # older versions of curses have no fifth button


class Keyboard:
    def __init__(self, window: curses.window) -> None:
        self._window = window
        self._pasted: list[str] | None = None
        self._peeked: int | str | None = None
        # Not get_wch: under LC_ALL=C it swallows an accented letter, and with it all that is typed behind.
        self._decoder = codecs.getincrementaldecoder(sys.stdin.encoding)("ignore")

    def read(self) -> Iterator[Input]:
        """All that has been typed so far."""
        while (key := self._next()) is not None:
            if key == _ESCAPE:
                yield from self._escaped()
            elif self._pasted is not None:
                self._pasted.append(key if isinstance(key, str) else "")
            elif key == curses.KEY_MOUSE:
                yield from _mouse()
            elif key in _NAMES:
                yield _NAMES[key]
            elif isinstance(key, str) and key >= " ":
                yield key

    def _next(self) -> int | str | None:
        key, self._peeked = self._peeked, None
        while not key and (code := self._window.getch()) != curses.ERR:
            key = code if code > 0xFF else self._decoder.decode(bytes([code]))
        return key or None

    def _escaped(self) -> Iterator[Input]:
        """A sequence that curses does not know is read whole, or its letters would pass for keys."""
        first = self._next()
        if first not in ("[", "O"):
            self._peeked, self._pasted = first, None
            yield "escape"
            return
        sequence = str(first)
        while _UNFINISHED.fullmatch(sequence) and isinstance(more := self._next(), str):
            sequence += more
        if sequence == _PASTE_BEGINS:
            self._pasted = []
        elif sequence == _PASTE_ENDS and self._pasted is not None:
            text, self._pasted = "".join(self._pasted), None
            yield Paste(" ".join(text.split()))
        elif sequence in _SEQUENCES and self._pasted is None:
            yield _SEQUENCES[sequence]


def _mouse() -> Iterator[Input]:
    """ncurses 6.6 queues a tap's press and release behind one key, so read until there is no more."""
    with suppress(curses.error):
        for _ in range(_MOUSE_QUEUE):
            _, x, y, _, buttons = curses.getmouse()
            yield from _mouse_event(x, y, buttons)


def _mouse_event(x: int, y: int, buttons: int) -> Iterator[Input]:
    if buttons & (curses.BUTTON1_PRESSED | _CLICKS):
        yield Mouse(x, y, down=True)
    if buttons & (curses.BUTTON1_RELEASED | _CLICKS):
        yield Mouse(x, y, down=False)
    if buttons & (curses.BUTTON4_PRESSED | _WHEEL_DOWN):
        yield "wheel-up" if buttons & curses.BUTTON4_PRESSED else "wheel-down"
