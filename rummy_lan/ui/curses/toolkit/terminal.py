"""The one place that draws with curses: it shows a canvas, reports input, and puts the terminal back as it was."""

import asyncio
import curses
import locale
import os
import signal
import sys
import termios
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout, suppress
from io import StringIO

from .canvas import Canvas, Row
from .keyboard import Input, Keyboard
from .palette import DEFAULT, Depth, Pen, pen_for
from .text import Glyphs

_STDIN, _STDOUT = 0, 1
_XTERM_ON, _XTERM_OFF = "\x1b[22;0t\x1b[?2004h", "\x1b[?2004l\x1b]2;\a\x1b[23;0t"  # keep the title; mark pastes


class Terminal:
    def __init__(self, window: curses.window) -> None:
        self._window, self._keyboard = window, Keyboard(window)
        self.on_input: Callable[[Input], None] = lambda _: None
        self._is_bare = os.environ.get("TERM", "").startswith(("linux", "vt", "cons", "ansi"))
        is_unicode = window.encoding.lower().replace("-", "") == "utf8"
        self._glyphs: Glyphs = "ascii" if not is_unicode else "console" if self._is_bare else "unicode"
        self._depth = _start_colours()
        self._pairs = {(DEFAULT, DEFAULT): 0}
        self._shown: list[Row] = []
        self._colours = self._title = ""

    def claim(self, stack: ExitStack) -> None:
        """The screen, the keyboard and their signals, until the stack unwinds."""
        loop = asyncio.get_running_loop()
        stack.callback(self._leave)
        handlers = {
            signal.SIGWINCH: self._start_afresh,
            signal.SIGTSTP: self._suspend,
            signal.SIGQUIT: lambda: signal.raise_signal(signal.SIGINT),
        }
        for number, handler in handlers.items():
            loop.add_signal_handler(number, handler)
            stack.callback(loop.remove_signal_handler, number)
        loop.add_reader(_STDIN, self._read)
        stack.callback(loop.remove_reader, _STDIN)
        self._enter()
        self._start_afresh()

    def blank_canvas(self) -> Canvas:
        height, width = self._window.getmaxyx()
        return Canvas(width, height, self._glyphs)

    def show(self, canvas: Canvas, colours: str, title: str) -> None:
        """`colours` is the preference: two, four or none."""
        depth = 0 if colours == "none" else self._depth
        shown = self._shown if colours == self._colours else []
        for y, row in enumerate(canvas.rows):
            if y >= len(shown) or row != shown[y]:
                for x, text, ink, paper in row.runs():
                    with suppress(curses.error):  # the last cell is drawn, and then raises
                        self._window.addstr(y, x, text, self._attribute(pen_for(ink, paper, depth, colours == "four")))
        self._shown, self._colours = canvas.rows, colours
        with suppress(curses.error):  # not every terminal can hide its cursor
            curses.curs_set(canvas.caret is not None)
        with suppress(curses.error):
            self._window.move(*reversed(canvas.caret or (0, 0)))
        self._window.refresh()
        if title != self._title:
            self._title = title
            self._send_to_xterm(f"\x1b]2;{title}\a")

    def ring(self) -> None:
        curses.beep()

    def _attribute(self, pen: Pen) -> int:
        colours = pen.foreground, pen.background
        if colours not in self._pairs:
            self._pairs[colours] = len(self._pairs)
            curses.init_pair(self._pairs[colours], *colours)
        pair = self._pairs[colours]
        return (pair and curses.color_pair(pair)) | curses.A_BOLD * pen.bold | curses.A_REVERSE * pen.reverse

    def _send_to_xterm(self, sequence: str) -> None:
        if not self._is_bare:
            with suppress(OSError):
                os.write(_STDOUT, sequence.encode(self._window.encoding, "replace"))

    def _enter(self) -> None:
        curses.noecho()
        curses.cbreak()
        modes = termios.tcgetattr(_STDIN)
        modes[0] &= ~termios.IXON  # a stray Ctrl-S would stop the host, and so the whole table
        termios.tcsetattr(_STDIN, termios.TCSANOW, modes)
        curses.set_escdelay(25)
        curses.mouseinterval(0)
        curses.mousemask(curses.ALL_MOUSE_EVENTS)
        self._window.keypad(True)
        self._window.nodelay(True)
        self._send_to_xterm(_XTERM_ON)
        curses.flushinp()  # what was typed before the screen appeared was not meant for it

    def _leave(self) -> None:
        self._send_to_xterm(_XTERM_OFF)
        with suppress(curses.error):  # after a hang-up there is nothing to restore
            curses.endwin()

    def _read(self) -> None:
        if not os.isatty(_STDIN):  # hung up: it would be readable for ever
            asyncio.get_running_loop().remove_reader(_STDIN)
            signal.raise_signal(signal.SIGHUP)
            return
        for key in self._keyboard.read():
            if key == "redraw":
                self._start_afresh()
            else:
                self.on_input(key)

    def _start_afresh(self) -> None:
        with suppress(OSError, curses.error):
            columns, lines = os.get_terminal_size(_STDOUT)
            curses.resize_term(lines, columns)
        self._window.clear()
        self._shown, self._title = [], ""
        self.on_input("redraw")

    def _suspend(self) -> None:
        self._leave()
        ours = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        os.kill(0, signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, ours)
        self._window.refresh()
        self._enter()
        self._start_afresh()


@contextmanager
def open_terminal() -> Iterator[Terminal]:
    """Whatever is printed meanwhile would spoil the screen: errors are held until afterwards, the rest dropped."""
    errors = StringIO()
    with suppress(locale.Error):
        locale.setlocale(locale.LC_CTYPE, "")
    with ExitStack() as stack:
        stack.callback(lambda: errors.getvalue() and sys.stderr.write(errors.getvalue()))
        terminal = Terminal(curses.initscr())
        terminal.claim(stack)
        stack.enter_context(redirect_stdout(stack.enter_context(open(os.devnull, "w", encoding="utf-8"))))  # noqa: PTH123
        stack.enter_context(redirect_stderr(errors))
        yield terminal


def _start_colours() -> Depth:
    if os.environ.get("NO_COLOR") or not curses.has_colors():
        return 0
    try:
        curses.start_color()
        curses.use_default_colors()
    except curses.error:
        return 0
    return 256 if curses.COLORS == 256 else 8  # beyond 256, a colour's number is not its place in the palette
