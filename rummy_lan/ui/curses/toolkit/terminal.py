"""The terminal while the full screen has it: its modes, its signals, its keyboard and its painter."""

import asyncio
import os
import signal
import sys
import termios
from collections import deque
from collections.abc import Iterator
from contextlib import closing, contextmanager, redirect_stderr, redirect_stdout, suppress
from io import StringIO

from ....output import drain_output
from .canvas import Canvas
from .keyboard import ESCAPE_SECONDS, ESCAPE_SECONDS_IN_TEXT, Input, Keyboard
from .painter import Frame, Painter

_STDIN, _STDOUT = 0, 1
_USUAL_SIZE = 80, 24


class Terminal:
    """`woken` is set when there is something in `inputs`, or the screen must be drawn again."""

    def __init__(self) -> None:
        self.inputs: deque[Input] = deque()
        self.woken = asyncio.Event()
        self._loop = asyncio.get_running_loop()
        self._keyboard = Keyboard(sys.stdin.encoding, self._receive)
        self._escape_seconds = ESCAPE_SECONDS
        self._shell_modes = termios.tcgetattr(_STDIN)
        self._handlers = {
            signal.SIGWINCH: self._redraw,
            signal.SIGTSTP: self._suspend,
            signal.SIGQUIT: lambda: signal.raise_signal(signal.SIGINT),
        }
        for number, handler in self._handlers.items():  # before curses starts, or it would install its own
            self._loop.add_signal_handler(number, handler)
        self._painter = self._enter()
        self._loop.add_reader(_STDIN, self._read)

    def blank_canvas(self) -> Canvas:
        columns = rows = 0
        with suppress(OSError):  # after a hang-up
            columns, rows = os.get_terminal_size(_STDOUT)
        return Canvas(*((columns, rows) if columns and rows else _USUAL_SIZE), self._painter.glyphs)

    def show(self, frame: Frame) -> None:
        self._escape_seconds = ESCAPE_SECONDS_IN_TEXT if frame.canvas.caret else ESCAPE_SECONDS
        self._painter.ask("draw", frame)

    def ring(self) -> None:
        self._painter.ask("ring")

    def close(self) -> None:
        self._loop.remove_reader(_STDIN)
        self._leave()
        for number in self._handlers:
            self._loop.remove_signal_handler(number)

    def _enter(self) -> Painter:
        painter = Painter()
        modes = termios.tcgetattr(_STDIN)
        modes[0] &= ~termios.IXON  # a stray Ctrl-S would freeze the picture
        modes[3] &= ~(termios.ICANON | termios.ECHO)
        modes[6][termios.VMIN], modes[6][termios.VTIME] = 0, 0
        termios.tcsetattr(_STDIN, termios.TCSANOW, modes)
        termios.tcflush(_STDIN, termios.TCIFLUSH)  # what was typed before the screen appeared was not meant for it
        return painter

    def _leave(self) -> None:
        self._painter.close()
        with suppress(termios.error):  # after a hang-up there is nothing to restore
            termios.tcsetattr(_STDIN, termios.TCSANOW, self._shell_modes)

    def _read(self) -> None:
        if not os.isatty(_STDIN):  # hung up: it would be readable for ever
            self._loop.remove_reader(_STDIN)
            signal.raise_signal(signal.SIGTERM)
        elif data := os.read(_STDIN, 4096):
            self._keyboard.feed(data, self._escape_seconds)

    def _receive(self, key: Input) -> None:
        if key == "redraw":
            self._redraw()
        else:
            self.inputs.append(key)
            self.woken.set()

    def _redraw(self) -> None:
        self._painter.ask("clear")
        self.woken.set()

    def _suspend(self) -> None:
        self._leave()
        ours = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        os.kill(0, signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, ours)
        self._painter = self._enter()
        self.woken.set()


@contextmanager
def open_terminal() -> Iterator[Terminal]:
    """Whatever is printed meanwhile would spoil the screen: errors are held until afterwards, the rest dropped."""
    drain_output()
    errors = StringIO()
    try:
        with (
            closing(Terminal()) as terminal,
            open(os.devnull, "w", encoding="utf-8") as nowhere,  # noqa: PTH123
            redirect_stdout(nowhere),
            redirect_stderr(errors),
        ):
            yield terminal
    finally:
        sys.stderr.write(errors.getvalue())
