"""One table that mDNS has named, probed over and over to tell whether it is really there."""

import asyncio
import time
from collections.abc import Callable

from ...background import wait_and_clear
from .advert import MAX_ADDRESSES
from .probe import Sighting, first_sighting, probe

REFRESH_SECONDS = 2.0
RETRY_SECONDS = 0.5
_HEAD_START_SECONDS = 0.25
_PAUSE_SECONDS = 0.05  # between probes, however much news there is


class Candidate:
    """`sighting` is None unless the table answers: a killed host stays in mDNS caches for many minutes."""

    def __init__(self, table_id: str, port: int, interface: str | None, on_change: Callable[[], None]) -> None:
        self.table_id = table_id
        self.port = port
        self.service_name = ""
        self.addresses: list[str] = []
        self.sighting: Sighting | None = None
        self.last_sign_of_life = time.monotonic()
        self._interface = interface
        self._on_change = on_change
        self._news = asyncio.Event()
        self._watching: asyncio.Task[None] | None = None

    def heard(self, service_name: str, addresses: list[str]) -> None:
        self.service_name = service_name
        self.last_sign_of_life = time.monotonic()
        addresses = addresses[:MAX_ADDRESSES]
        has_moved = not set(addresses) <= set(self.addresses)
        self.addresses = list(dict.fromkeys(addresses + self.addresses))[:MAX_ADDRESSES]
        if has_moved:  # don't wait for a probe of the old address to time out
            self.stop()
            self._watching = asyncio.create_task(self._watch())
        else:
            self.check_now()

    def check_now(self) -> None:
        self._news.set()

    def stop(self) -> None:
        if self._watching:
            self._watching.cancel()

    async def _watch(self) -> None:
        while True:
            # The address that worked goes first, so the listing stays steady and survives one lost probe.
            attempts = [self._probe([self.sighting.address])] if self.sighting else []
            attempts.append(self._probe(self.addresses, delay=_HEAD_START_SECONDS if attempts else 0))
            self._show(await first_sighting(attempts))
            await asyncio.sleep(_PAUSE_SECONDS)
            await wait_and_clear(self._news, REFRESH_SECONDS if self.sighting else RETRY_SECONDS)

    async def _probe(self, addresses: list[str], delay: float = 0) -> Sighting | None:
        await asyncio.sleep(delay)
        # By id, because an address such as Docker's 172.17.0.1 leads to a different machine from here.
        return await probe(addresses, self.port, self._interface, table_id=self.table_id)

    def _show(self, sighting: Sighting | None) -> None:
        if sighting:
            self.last_sign_of_life = time.monotonic()
        if sighting != self.sighting:
            self.sighting = sighting
            self._on_change()
