"""The terminal on Windows, by windows-curses, which has no terminfo and whose input no event loop can wait for."""

import asyncio
import codecs
import ctypes
import curses
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from wcwidth import wcwidth

from .canvas import Row
from .keyboard import Input, Mouse, Paste, UnusedKey, key_for
from .painter import Job, Painter, start_colours
from .palette import Pen

assert sys.platform == "win32"

_POLL_SECONDS = 0.015
_PASTE_LENGTH = 8  # nothing marks a paste, but nobody types this many characters between two polls
_CTRL_C = "\x03"
_KEYS = {
    "KEY_UP": "up", "KEY_DOWN": "down", "KEY_LEFT": "left", "KEY_RIGHT": "right", "KEY_HOME": "home", "KEY_END": "end",
    "KEY_PPAGE": "page-up", "KEY_NPAGE": "page-down", "KEY_DC": "delete", "KEY_BTAB": "up", "KEY_F(1)": "?",
    "KEY_SLEFT": "shift-left", "KEY_SRIGHT": "shift-right", "CTL_LEFT": "word-left", "CTL_RIGHT": "word-right",
    "ALT_LEFT": "word-left", "ALT_RIGHT": "word-right", "CTL_BKSP": "erase-word", "ALT_BKSP": "erase-word",
    "KEY_RESIZE": "redraw",
    # The keypad, as which some terminals report the arrows too.
    "KEY_A1": "home", "KEY_A2": "up", "KEY_A3": "page-up", "KEY_B1": "left", "KEY_B3": "right", "KEY_C1": "end",
    "KEY_C2": "down", "KEY_C3": "page-down", "CTL_PAD4": "word-left", "CTL_PAD6": "word-right", "PADSTOP": "delete",
    "PADENTER": "enter", "PADSLASH": "/", "PADSTAR": "*", "PADMINUS": "-", "PADPLUS": "+",
}  # fmt: skip
# The first eight colours have other numbers here.
_BASIC_COLOURS = dict(enumerate((
    curses.COLOR_BLACK, curses.COLOR_RED, curses.COLOR_GREEN, curses.COLOR_YELLOW,
    curses.COLOR_BLUE, curses.COLOR_MAGENTA, curses.COLOR_CYAN, curses.COLOR_WHITE,
)))  # fmt: skip
_kernel = ctypes.windll.kernel32


class WindowsBackend:
    def __init__(self, on_input: Callable[[Input], None]) -> None:
        """`on_input` gets "redraw" when the screen's contents are lost."""
        self._on_input = on_input
        self._loop = asyncio.get_running_loop()
        self.painter = _PollingPainter(self._hand_over)

    @property
    def size(self) -> tuple[int, int]:
        return self.painter.size

    def close(self) -> None:
        self.painter.close()

    def _hand_over(self, inputs: Sequence[Input]) -> None:
        with suppress(RuntimeError):  # the loop has closed
            self._loop.call_soon_threadsafe(self._receive, inputs)

    def _receive(self, inputs: Sequence[Input]) -> None:
        for key in inputs:
            if key == key_for(_CTRL_C):
                signal.raise_signal(signal.SIGINT)
            else:
                self._on_input(key)


class _PollingPainter(Painter):
    """Reads the keyboard too, between frames, since only one thread may use curses. `on_inputs` is called on it."""

    def __init__(self, on_inputs: Callable[[Sequence[Input]], None]) -> None:
        self._on_inputs = on_inputs
        self._decoder = codecs.getincrementaldecoder("utf-16-le")("ignore")  # an emoji comes as two keys
        self._shell_title = ctypes.create_unicode_buffer(1024)
        _kernel.GetConsoleTitleW(self._shell_title, len(self._shell_title))
        window = curses.initscr()
        curses.noecho()
        curses.raw()
        curses.mousemask(curses.ALL_MOUSE_EVENTS)
        curses.mouseinterval(0)
        curses.flushinp()  # what was typed before the screen appeared was not meant for it
        window.keypad(True)
        window.nodelay(True)
        self.size = window.getmaxyx()[::-1]
        colours = start_colours()
        super().__init__(window, "console", 256 if colours >= 256 else 8 if colours else 0)

    def _do_next_job(self, within: float | None = _POLL_SECONDS) -> Job | None:
        job = super()._do_next_job(within)
        if keys := list(self._waiting_keys()):
            self.size = self._window.getmaxyx()[::-1]
            self._on_inputs(_as_paste(keys) or keys)
        return job

    def _waiting_keys(self) -> Iterator[Input]:
        with suppress(curses.error):  # there are no more
            while True:
                key = self._window.get_wch()  # getch would give code points that clash with key codes
                if isinstance(key, str):
                    yield from map(key_for, self._decoder.decode(key.encode("utf-16-le", "surrogatepass")))
                elif key == curses.KEY_MOUSE:
                    yield from _mouse_input()
                else:
                    yield _KEYS.get(curses.keyname(key).decode(), UnusedKey())

    def _draw_row(self, y: int, row: Row, colours: str) -> None:
        super()._draw_row(y, row._replace(cells=list(map(_narrow, row.cells))), colours)

    def _attribute(self, pen: Pen) -> int:
        foreground, background = (_BASIC_COLOURS.get(colour, colour) for colour in (pen.foreground, pen.background))
        # Bold sets a bit of the colour's number, which among 256 makes another colour: white becomes dark grey.
        return super()._attribute(Pen(foreground, background, pen.bold and foreground < 8, pen.reverse))

    def _ring(self) -> None:
        curses.beep()

    def _show_cursor(self, visible: bool) -> None:
        with suppress(curses.error):
            curses.curs_set(visible)

    def _show_title(self, title: str) -> None:
        _kernel.SetConsoleTitleW(title)

    def _restore(self) -> None:
        self._show_title(self._shell_title.value)


def _as_paste(keys: Sequence[Input]) -> list[Input]:
    """Or nothing, if these were typed or are one key held down. Read as keys, pasted text would play cards."""
    characters = [" " if key in ("enter", "tab") else key for key in keys]
    text = "".join(each for each in characters if isinstance(each, str) and len(each) == 1)
    is_paste = len(text) == len(keys) >= _PASTE_LENGTH and len(set(text)) > 1
    return [Paste(" ".join(text.split()))] if is_paste else []


def _mouse_input() -> Iterator[Input]:
    _, x, y, _, buttons = curses.getmouse()
    meanings: dict[int, Input] = {
        curses.BUTTON1_PRESSED | curses.BUTTON1_DOUBLE_CLICKED: Mouse(x, y, down=True),
        curses.BUTTON1_RELEASED: Mouse(x, y, down=False),
        curses.BUTTON4_PRESSED: "wheel-up",
        curses.BUTTON5_PRESSED: "wheel-down",
    }
    return (meaning for mask, meaning in meanings.items() if buttons & mask)


def _narrow(cell: str) -> str:
    """windows-curses gives each UTF-16 unit one cell, so any other character would shift the rest of its row."""
    if cell.isascii():
        return cell or "?"
    return cell[0] if cell[0] <= "\uffff" and wcwidth(cell[0]) == 1 else "?"
