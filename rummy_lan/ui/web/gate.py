"""Limits the web server's TCP connections, which aiohttp accepts without end."""

import asyncio
from collections.abc import Callable

from . import limits


class Gate:
    """A protocol factory. It hangs up on a connection past the limits, and on any that is not soon `kept`."""

    def __init__(self, handler: Callable[[], asyncio.Protocol]) -> None:
        self._handler = handler
        self._addresses: dict[asyncio.Transport, str] = {}
        self._deadlines: dict[asyncio.Transport, asyncio.TimerHandle] = {}

    def __call__(self) -> asyncio.Protocol:
        return _Arrival(self._let_in)

    def keep(self, transport: asyncio.Transport | None) -> None:
        if transport and (deadline := self._deadlines.pop(transport, None)):
            deadline.cancel()

    def close(self) -> None:
        for transport in self._addresses:
            self._hang_up(transport)

    def _let_in(self, transport: asyncio.Transport) -> None:
        for closed in [each for each in self._addresses if each.is_closing()]:
            self._hang_up(closed)
            del self._addresses[closed]
        address, others = (transport.get_extra_info("peername") or [""])[0], list(self._addresses.values())
        if len(others) >= limits.MAX_CONNECTIONS or others.count(address) >= limits.MAX_CONNECTIONS_AN_ADDRESS:
            transport.abort()
            return
        self._addresses[transport] = address
        loop, handler = asyncio.get_running_loop(), self._handler()
        self._deadlines[transport] = loop.call_later(limits.INTRODUCTION_WAIT, self._hang_up, transport)
        transport.set_protocol(handler)
        handler.connection_made(transport)

    def _hang_up(self, transport: asyncio.Transport) -> None:
        self.keep(transport)
        transport.abort()


class _Arrival(asyncio.Protocol):
    def __init__(self, on_connection: Callable[[asyncio.Transport], None]) -> None:
        self._on_connection = on_connection

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        assert isinstance(transport, asyncio.Transport)
        self._on_connection(transport)
