"""The terminal on Linux and macOS: its modes, its signals, its keyboard and its escape sequences."""

import asyncio
import curses
import locale
import os
import signal
import sys
import termios
from collections.abc import Callable
from contextlib import suppress

from .keyboard import ESCAPE_SECONDS, ESCAPE_SECONDS_IN_TEXT, Input, Keyboard, Suspend
from .painter import Frame, Painter, start_colours

_STDIN, _STDOUT = 0, 1
_USUAL_SIZE = 80, 24
# Keep the title, mark pastes and report the mouse.
_XTERM_ON, _XTERM_OFF = "\x1b[22;0t\x1b[?2004;1000;1006h", "\x1b[?1006;1000;2004l\x1b]2;\a\x1b[23;0t"


class PosixBackend:
    def __init__(self, on_input: Callable[[Input], None]) -> None:
        """`on_input` gets "redraw" when the screen's contents are lost."""
        self._on_input = on_input
        self._loop = asyncio.get_running_loop()
        self._keyboard = Keyboard(sys.stdin.encoding, on_input)
        self._shell_modes = termios.tcgetattr(_STDIN)
        self._handlers = {
            signal.SIGWINCH: lambda: on_input("redraw"),
            signal.SIGTSTP: lambda: on_input(Suspend(self._suspend)),
            signal.SIGQUIT: lambda: signal.raise_signal(signal.SIGINT),
        }
        for number, handler in self._handlers.items():  # before curses starts, or it would install its own
            self._loop.add_signal_handler(number, handler)
        self.painter = self._enter()
        self._loop.add_reader(_STDIN, self._read)

    @property
    def size(self) -> tuple[int, int]:
        columns = rows = 0
        with suppress(OSError):  # after a hang-up
            columns, rows = os.get_terminal_size(_STDOUT)
        return (columns, rows) if columns and rows else _USUAL_SIZE

    def close(self) -> None:
        self._loop.remove_reader(_STDIN)
        self._leave()
        for number in self._handlers:
            self._loop.remove_signal_handler(number)

    def _enter(self) -> Painter:
        painter = _TerminfoPainter()
        modes = termios.tcgetattr(_STDIN)
        modes[0] &= ~termios.IXON  # a stray Ctrl-S would freeze the picture
        modes[3] &= ~(termios.ICANON | termios.ECHO)
        modes[6][termios.VMIN], modes[6][termios.VTIME] = 0, 0
        termios.tcsetattr(_STDIN, termios.TCSANOW, modes)
        termios.tcflush(_STDIN, termios.TCIFLUSH)  # what was typed before the screen appeared was not meant for it
        return painter

    def _leave(self) -> None:
        self.painter.close()
        with suppress(termios.error):  # after a hang-up there is nothing to restore
            termios.tcsetattr(_STDIN, termios.TCSANOW, self._shell_modes)

    def _read(self) -> None:
        if not os.isatty(_STDIN):  # hung up: it would be readable for ever
            self._loop.remove_reader(_STDIN)
            signal.raise_signal(signal.SIGTERM)
        elif data := os.read(_STDIN, 4096):
            self._keyboard.feed(data, ESCAPE_SECONDS_IN_TEXT if self.painter.has_caret else ESCAPE_SECONDS)

    def _suspend(self) -> None:
        self._leave()
        ours = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        os.kill(0, signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, ours)
        self.painter = self._enter()
        self._on_input("redraw")


class _TerminfoPainter(Painter):
    """Of curses' calls that write, only `refresh` lets other threads run while it waits. So that is the only one used
    while a table may be running, and the cursor and the bell are written by hand.
    """

    def __init__(self) -> None:
        with suppress(locale.Error):
            locale.setlocale(locale.LC_CTYPE, "")
        window = curses.initscr()
        curses.typeahead(-1)  # or a key that is waiting would cut a frame short
        self._is_bare = os.environ.get("TERM", "").startswith(("linux", "vt", "cons", "ansi"))
        is_unicode = window.encoding.lower().replace("-", "") == "utf8"
        colours = start_colours()
        super().__init__(
            window,
            "ascii" if not is_unicode else "console" if self._is_bare else "unicode",
            256 if colours == 256 else 8 if colours else 0,  # beyond 256, a number is not a place in the palette
        )

    def _work(self) -> None:
        self._send_to_xterm(_XTERM_ON)
        super()._work()

    def _restore(self) -> None:
        self._send_to_xterm(_XTERM_OFF)
        self._show_cursor(True)

    def _draw(self, frame: Frame) -> None:
        if (size := (frame.canvas.box.height, frame.canvas.box.width)) != self._window.getmaxyx():
            with suppress(curses.error):
                curses.resize_term(*size)
        super()._draw(frame)

    def _ring(self) -> None:
        _send_capability("bel")

    def _show_cursor(self, visible: bool) -> None:
        _send_capability("cnorm" if visible else "civis")

    def _show_title(self, title: str) -> None:
        self._send_to_xterm(f"\x1b]2;{title}\a")

    def _send_to_xterm(self, sequence: str) -> None:
        if not self._is_bare:
            with suppress(OSError):
                os.write(_STDOUT, sequence.encode(self._window.encoding, "replace"))


def _send_capability(name: str) -> None:
    with suppress(OSError):
        os.write(_STDOUT, (curses.tigetstr(name) or b"").partition(b"$<")[0])  # without any request for a delay
