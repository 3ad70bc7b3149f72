"""Shows one page at a time: input goes to the page, and the page's picture to the terminal."""

import asyncio
from collections import deque
from typing import Any, TypeVar

from ....store.profiles import Preferences
from .canvas import Canvas
from .keyboard import Input, Mouse, Paste
from .page import Page, is_big_enough
from .terminal import Terminal

T = TypeVar("T")
_FRAME = 1 / 30  # news is drawn no more often than this; a key is drawn at once


class ScreenLoop:
    def __init__(self, terminal: Terminal, preferences: Preferences) -> None:
        self.preferences = preferences
        self._terminal, self._loop = terminal, asyncio.get_running_loop()
        self._inputs: deque[Input] = deque()
        self._wake = asyncio.Event()
        self._next_frame: asyncio.TimerHandle | None = None
        self._painted_at = 0.0
        self._held: str | None = None
        terminal.on_input = self._receive

    async def show(self, page: Page[T]) -> T:
        """Returns what the page finishes with."""
        page.changed, page.ring = self._paint_soon, self._terminal.ring
        while not page.results:
            canvas = self._paint(page)
            if not self._inputs:
                self._wake.clear()
                await self._wake.wait()
            while self._inputs and not page.results:
                self._deliver(self._inputs.popleft(), page, canvas)
                await asyncio.sleep(0)  # a command that the key started runs before the next key
        return page.results[0]

    def _receive(self, key: Input) -> None:
        self._inputs.append(key)
        self._wake.set()

    def _deliver(self, key: Input, page: Page[Any], canvas: Canvas) -> None:
        if key == "redraw" or not is_big_enough(canvas):  # nobody should play what they cannot see
            return
        if isinstance(key, Paste):
            (page.dialog or page).paste(key.text)
        elif isinstance(key, Mouse):
            self._point(key, page, canvas)
        else:
            page.handle(key)

    def _point(self, mouse: Mouse, page: Page[Any], canvas: Canvas) -> None:
        button, held = canvas.button_at(mouse.x, mouse.y), self._held
        self._held = button if mouse.down else None
        if not mouse.down and button and held == button:
            page.handle(button)
        elif not mouse.down and button and held and not page.dialog:
            page.drag(held, button)

    def _paint_soon(self) -> None:
        if self._next_frame is None:
            self._next_frame = self._loop.call_at(self._painted_at + _FRAME, self._wake.set)

    def _paint(self, page: Page[Any]) -> Canvas:
        if self._next_frame:
            self._next_frame.cancel()
        self._next_frame, self._painted_at = None, self._loop.time()
        canvas = page.render(self._terminal.blank_canvas())
        self._terminal.show(canvas, self.preferences.colours, page.title)
        return canvas
