"""Draws frames with curses. It draws on a thread, so that a terminal that has stopped holds nothing up."""

import curses
import os
import threading
from abc import ABC, abstractmethod
from contextlib import suppress
from typing import Literal, NamedTuple

from ....output import STALL_SECONDS
from .canvas import Canvas, Row
from .palette import DEFAULT, Depth, Pen, pen_for
from .text import Glyphs

Job = Literal["draw", "clear", "ring", "close"]


class Frame(NamedTuple):
    """`colours` is the preference: two, four or none."""

    canvas: Canvas
    colours: str
    title: str


class Painter(ABC):
    """Takes over the screen, and draws the latest frame: those that the terminal has no time for are skipped."""

    def __init__(self, window: curses.window, glyphs: Glyphs, depth: Depth) -> None:
        self.glyphs = glyphs
        self.has_caret = False  # in the latest frame
        self._window, self._depth = window, depth
        self._pairs = {(DEFAULT, DEFAULT): 0}
        self._shown: Frame | None = None
        self._jobs: dict[Job, Frame | None] = {"clear": None}  # in order, and only the latest of each kind
        self._has_jobs = threading.Condition()
        self._thread = threading.Thread(target=self._work, daemon=True)
        self._thread.start()

    def ask(self, job: Job, frame: Frame | None = None) -> None:
        if job == "draw" and not self._thread.is_alive():
            raise RuntimeError("the thread that draws the screen has failed")
        if frame:
            self.has_caret = bool(frame.canvas.caret)
        with self._has_jobs:
            self._jobs.pop(job, None)
            self._jobs[job] = frame
            self._has_jobs.notify()

    def close(self) -> None:
        """Give the screen back, unless the terminal has stopped."""
        self.ask("close")
        self._thread.join(2 * STALL_SECONDS)

    @abstractmethod
    def _ring(self) -> None: ...

    @abstractmethod
    def _show_cursor(self, visible: bool) -> None: ...

    @abstractmethod
    def _show_title(self, title: str) -> None: ...

    @abstractmethod
    def _restore(self) -> None:
        """Undo what curses itself will not."""

    def _work(self) -> None:
        try:
            while self._do_next_job() != "close":
                pass
        finally:
            self._restore()
            with suppress(curses.error):  # after a hang-up there is nothing to restore
                curses.endwin()

    def _do_next_job(self, within: float | None = None) -> Job | None:
        with self._has_jobs:
            if not self._has_jobs.wait_for(lambda: self._jobs, within):
                return None
            job = next(iter(self._jobs))
            frame = self._jobs.pop(job)
        if frame:
            self._draw(frame)
        elif job == "ring":
            self._ring()
        elif job == "clear":
            self._window.clear()
            self._shown = None
        return job

    def _draw(self, frame: Frame) -> None:
        (canvas, colours, title), shown = frame, self._shown
        old_rows = shown.canvas.rows if shown and shown.colours == colours else []
        for y, row in enumerate(canvas.rows):
            if [row] != old_rows[y : y + 1]:
                self._draw_row(y, row, colours)
        with suppress(curses.error):
            self._window.move(*reversed(canvas.caret or (0, 0)))
        with suppress(curses.error):  # after a hang-up
            self._window.refresh()
        if not shown or bool(canvas.caret) != bool(shown.canvas.caret):
            self._show_cursor(bool(canvas.caret))
        if not shown or title != shown.title:
            self._show_title(title)
        self._shown = frame

    def _draw_row(self, y: int, row: Row, colours: str) -> None:
        depth = 0 if colours == "none" else self._depth
        for x, text, ink, paper in row.runs():
            with suppress(curses.error):  # the last cell is drawn, and then raises
                self._window.addstr(y, x, text, self._attribute(pen_for(ink, paper, depth, colours == "four")))

    def _attribute(self, pen: Pen) -> int:
        colours = pen.foreground, pen.background
        if colours not in self._pairs:
            self._pairs[colours] = len(self._pairs)
            curses.init_pair(self._pairs[colours], *colours)
        pair = self._pairs[colours]
        return (pair and curses.color_pair(pair)) | curses.A_BOLD * pen.bold | curses.A_REVERSE * pen.reverse


def start_colours() -> int:
    """Returns how many there are."""
    if os.environ.get("NO_COLOR") or not curses.has_colors():
        return 0
    try:
        curses.start_color()
        curses.use_default_colors()
    except curses.error:
        return 0
    return curses.COLORS
