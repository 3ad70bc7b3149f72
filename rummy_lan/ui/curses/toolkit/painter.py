"""The one place that draws with curses. It draws on a thread, so that a terminal that has stopped holds nothing up."""

import curses
import locale
import os
import threading
from contextlib import suppress
from typing import Literal, NamedTuple

from ....output import STALL_SECONDS
from .canvas import Canvas, Row
from .palette import DEFAULT, Depth, Pen, pen_for
from .text import Glyphs

Job = Literal["draw", "clear", "ring", "close"]
_STDOUT = 1
# Keep the title, mark pastes and report the mouse.
_XTERM_ON, _XTERM_OFF = "\x1b[22;0t\x1b[?2004;1000;1006h", "\x1b[?1006;1000;2004l\x1b]2;\a\x1b[23;0t"


class Frame(NamedTuple):
    """`colours` is the preference: two, four or none."""

    canvas: Canvas
    colours: str
    title: str


class Painter:
    """Takes over the screen, and draws the latest frame: those that the terminal has no time for are skipped.

    Of curses' calls that write, only `refresh` lets other threads run while it waits. So that is the only one used
    while a table may be running, and the cursor and the bell are written by hand.
    """

    def __init__(self) -> None:
        with suppress(locale.Error):
            locale.setlocale(locale.LC_CTYPE, "")
        self._window = curses.initscr()
        curses.typeahead(-1)  # or a key that is waiting would cut a frame short
        self._is_bare = os.environ.get("TERM", "").startswith(("linux", "vt", "cons", "ansi"))
        is_unicode = self._window.encoding.lower().replace("-", "") == "utf8"
        self.glyphs: Glyphs = "ascii" if not is_unicode else "console" if self._is_bare else "unicode"
        self._depth = _start_colours()
        self._pairs = {(DEFAULT, DEFAULT): 0}
        self._shown: Frame | None = None
        self._jobs: dict[Job, Frame | None] = {"clear": None}  # in order, and only the latest of each kind
        self._has_jobs = threading.Condition()
        self._thread = threading.Thread(target=self._work, daemon=True)
        self._thread.start()

    def ask(self, job: Job, frame: Frame | None = None) -> None:
        if job == "draw" and not self._thread.is_alive():
            raise RuntimeError("the thread that draws the screen has failed")
        with self._has_jobs:
            self._jobs.pop(job, None)
            self._jobs[job] = frame
            self._has_jobs.notify()

    def close(self) -> None:
        """Give the screen back, unless the terminal has stopped."""
        self.ask("close")
        self._thread.join(2 * STALL_SECONDS)

    def _work(self) -> None:
        self._send_to_xterm(_XTERM_ON)
        try:
            while self._do_next_job() != "close":
                pass
        finally:
            self._send_to_xterm(_XTERM_OFF)
            _send_capability("cnorm")
            with suppress(curses.error):  # after a hang-up there is nothing to restore
                curses.endwin()

    def _do_next_job(self) -> Job:
        with self._has_jobs:
            self._has_jobs.wait_for(lambda: self._jobs)
            job = next(iter(self._jobs))
            frame = self._jobs.pop(job)
        if frame:
            self._draw(frame)
        elif job == "ring":
            _send_capability("bel")
        elif job == "clear":
            self._window.clear()
            self._shown = None
        return job

    def _draw(self, frame: Frame) -> None:
        (canvas, colours, title), shown = frame, self._shown
        if (size := (canvas.box.height, canvas.box.width)) != self._window.getmaxyx():
            with suppress(curses.error):
                curses.resize_term(*size)
        old_rows = shown.canvas.rows if shown and shown.colours == colours else []
        for y, row in enumerate(canvas.rows):
            if [row] != old_rows[y : y + 1]:
                self._draw_row(y, row, colours)
        with suppress(curses.error):
            self._window.move(*reversed(canvas.caret or (0, 0)))
        with suppress(curses.error):  # after a hang-up
            self._window.refresh()
        if not shown or bool(canvas.caret) != bool(shown.canvas.caret):
            _send_capability("cnorm" if canvas.caret else "civis")
        if not shown or title != shown.title:
            self._send_to_xterm(f"\x1b]2;{title}\a")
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

    def _send_to_xterm(self, sequence: str) -> None:
        if not self._is_bare:
            with suppress(OSError):
                os.write(_STDOUT, sequence.encode(self._window.encoding, "replace"))


def _send_capability(name: str) -> None:
    with suppress(OSError):
        os.write(_STDOUT, (curses.tigetstr(name) or b"").partition(b"$<")[0])  # without any request for a delay


def _start_colours() -> Depth:
    if os.environ.get("NO_COLOR") or not curses.has_colors():
        return 0
    try:
        curses.start_color()
        curses.use_default_colors()
    except curses.error:
        return 0
    return 256 if curses.COLORS == 256 else 8  # beyond 256, a colour's number is not its place in the palette
