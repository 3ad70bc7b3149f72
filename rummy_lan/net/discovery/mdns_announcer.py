"""Keeps one table registered with mDNS."""

import asyncio
import os
import time

from zeroconf import ServiceInfo

from ...background import stop_task, wait_and_clear
from ..addresses import Adapter, adapters, worth_showing
from .advert import MAX_ADDRESSES
from .back_off import BackOff
from .mdns import SERVICE_TYPE, WATCH_SECONDS, Mdns

_MAX_TXT_PAIR = 255
_REMINDERS = 5  # for a browser that missed zeroconf's three announcements and seldom asks by now; RFC 6762 allows 8


class MdnsAnnouncer:
    def __init__(self, port: int, interface: str | None, fields: dict[str, str]) -> None:
        self.working = True  # until shown otherwise
        self._port = port
        self._interface = interface
        self._fields = dict(fields)
        self._changed = asyncio.Event()
        # Plain ASCII, since some names with dots are never found; random, since clashes can go unnoticed.
        self._name = f"rummy-{os.urandom(6).hex()}"
        self._announcing = asyncio.create_task(self._announce())

    def update(self, fields: dict[str, str]) -> None:
        self._fields = dict(fields)
        self._changed.set()

    async def close(self) -> None:
        await stop_task(self._announcing)

    async def _announce(self) -> None:
        """Announce the table, and again whenever its fields or addresses change, until cancelled."""
        mdns = Mdns()
        repeats: asyncio.Future[None] = asyncio.Future()
        announced, reminders = None, BackOff()
        try:
            while True:
                found = adapters(self._interface)
                if await mdns.follow(found):
                    announced, reminders = None, BackOff()
                self.working = mdns.zeroconf is not None
                is_due = reminders.count <= _REMINDERS and reminders.take_turn(time.monotonic())
                if mdns.zeroconf and self._fields != announced:
                    announced = self._fields
                    repeats.cancel()  # they would bring back the old fields
                    # Updating also registers, without the 1.7 s of checking that a random name is free.
                    repeats = asyncio.ensure_future(await mdns.zeroconf.async_update_service(self._service(found)))
                elif mdns.zeroconf and is_due:
                    mdns.zeroconf.async_send(mdns.zeroconf.generate_service_broadcast(self._service(found), None))
                await wait_and_clear(self._changed, WATCH_SECONDS)
        finally:
            self.working = False
            repeats.cancel()
            await mdns.close()

    def _service(self, found: list[Adapter]) -> ServiceInfo:
        pairs = {key.encode(): value.encode(errors="replace") for key, value in self._fields.items()}
        return ServiceInfo(
            SERVICE_TYPE,
            f"{self._name}.{SERVICE_TYPE}",
            port=self._port,
            server=f"{self._name}.local.",
            parsed_addresses=worth_showing(found)[:MAX_ADDRESSES],
            # What is too long for TXT still reaches browsers, in the advert.
            properties={key: value for key, value in pairs.items() if len(key + b"=" + value) <= _MAX_TXT_PAIR},
        )
