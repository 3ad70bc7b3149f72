"""The steady beat that a state machine's clocks run on."""

import asyncio
from collections.abc import Callable

TICK_SECONDS = 0.5


class Ticker:
    def __init__(self, on_tick: Callable[[], None]) -> None:
        self._on_tick = on_tick
        self._loop = asyncio.get_running_loop()
        self._timer = self._loop.call_later(TICK_SECONDS, self._tick)

    def no_later_than(self, when: float) -> None:
        if when < self._timer.when() and not self._timer.cancelled():
            self._timer.cancel()
            self._timer = self._loop.call_at(when, self._tick)

    def stop(self) -> None:
        self._timer.cancel()

    def _tick(self) -> None:
        self._timer = self._loop.call_later(TICK_SECONDS, self._tick)
        self._on_tick()
