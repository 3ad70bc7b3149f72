"""Makes a table findable: by mDNS, and by its advert for those who type an address."""

import asyncio
import socket
from contextlib import suppress

from ..addresses import listening_address, listening_error
from .advert import advert_port, encode_advert
from .mdns_announcer import MdnsAnnouncer

_RETRY_SECONDS = 0.1


class Advertiser:
    """Advertises the table whose game is on `port`. `fields` has an "id", which stays the same for a table."""

    def __init__(self, port: int, interface: str | None, fields: dict[str, str]) -> None:
        self._advert = encode_advert(fields)
        self._loop = asyncio.get_running_loop()
        self._retry: asyncio.TimerHandle | None = None
        try:
            self._listener = socket.create_server((listening_address(port, interface), advert_port(port)), backlog=512)
        except OSError as error:
            raise listening_error(error.errno, advert_port(port)) from error
        self._listener.setblocking(False)
        self._listen()
        self._announcer = MdnsAnnouncer(port, interface, fields)

    @property
    def discoverable(self) -> bool:
        """False while mDNS cannot run here. A typed address may still work."""
        return self._announcer.working

    def update(self, fields: dict[str, str]) -> None:
        if (advert := encode_advert(fields)) != self._advert:
            self._advert = advert
            self._announcer.update(fields)

    async def close(self) -> None:
        if self._listener.fileno() < 0:
            return
        if self._retry:
            self._retry.cancel()
        self._loop.remove_reader(self._listener)
        self._listener.close()
        await self._announcer.close()

    def _listen(self) -> None:
        self._loop.add_reader(self._listener, self._answer)

    def _answer(self) -> None:
        """Write the advert and hang up. It fits a socket's buffer and nothing is read, so no caller can hold us."""
        try:
            caller, _ = self._listener.accept()
        except (BlockingIOError, ConnectionError):
            return
        except OSError:  # out of descriptors: the listener stays readable, and would spin the loop
            self._loop.remove_reader(self._listener)
            self._retry = self._loop.call_later(_RETRY_SECONDS, self._listen)
            return
        with caller, suppress(OSError):
            caller.setblocking(False)
            caller.send(self._advert)
