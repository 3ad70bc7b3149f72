"""The seconds until the host deals the next round unasked."""

import asyncio
from collections.abc import Callable
from math import ceil

from ....table.guest.snapshot import Snapshot
from ....table.protocol.limits import READY_WAIT
from ...common.wording.status import deals_unasked


class Countdown:
    """It follows the host's clock, which starts when a round is scored and starts again after a pause."""

    def __init__(self, ticked: Callable[[], None]) -> None:
        self._ticked = ticked
        self._saw_start = False  # someone who arrives between rounds cannot know how long is left
        self._ends_at: float | None = None
        self._timer: asyncio.TimerHandle | None = None

    @property
    def seconds_left(self) -> int | None:
        return None if self._ends_at is None else max(ceil(self._ends_at - asyncio.get_running_loop().time()), 1)

    def follow(self, snapshot: Snapshot) -> None:
        """Call this whenever the snapshot may have changed, and at each tick."""
        if self._timer:
            self._timer.cancel()
        if not deals_unasked(snapshot):
            self._ends_at = None
            self._saw_start = snapshot.phase != "connecting" and not snapshot.host_lost
        elif self._saw_start:
            loop = asyncio.get_running_loop()
            self._ends_at = self._ends_at or loop.time() + max(READY_WAIT, snapshot.settings.pace)
            if (left := self._ends_at - loop.time()) > 0:
                self._timer = loop.call_later(left % 1, self._ticked)
