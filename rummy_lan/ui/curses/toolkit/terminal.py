"""The terminal while the full screen has it, on any system."""

import asyncio
import os
import sys
from collections import deque
from collections.abc import Iterator
from contextlib import closing, contextmanager, redirect_stderr, redirect_stdout
from io import StringIO

from ....output import drain_output
from .canvas import Canvas
from .keyboard import Input
from .painter import Frame

if sys.platform == "win32":
    from .windows import WindowsBackend as Backend
else:
    from .posix import PosixBackend as Backend


class Terminal:
    """`woken` is set when there is something in `inputs`, or the screen must be drawn again."""

    def __init__(self) -> None:
        self.inputs: deque[Input] = deque()
        self.woken = asyncio.Event()
        self._backend = Backend(self._receive)

    def blank_canvas(self) -> Canvas:
        return Canvas(*self._backend.size, self._backend.painter.glyphs)

    def show(self, frame: Frame) -> None:
        self._backend.painter.ask("draw", frame)

    def ring(self) -> None:
        self._backend.painter.ask("ring")

    def close(self) -> None:
        self._backend.close()

    def _receive(self, key: Input) -> None:
        if key == "redraw":
            self._backend.painter.ask("clear")
        else:
            self.inputs.append(key)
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
