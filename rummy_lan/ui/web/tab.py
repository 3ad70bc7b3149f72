"""One open page's WebSocket, with its limits on what comes in and what waits to go out."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from contextlib import suppress

from aiohttp import WSMsgType, web

from ...table.token_bucket import TokenBucket
from ..common.json_lines.writer import line
from . import limits

_PARTING_WAIT = 1.0


class Tab:
    def __init__(self, socket: web.WebSocketResponse, token: str | None, address: str) -> None:
        self.token, self.address = token, address
        self.is_visible = True
        self._socket = socket
        self._outbox: deque[str] = deque()
        self._has_work, self._is_closing = asyncio.Event(), False
        self._sender = asyncio.create_task(self._send_all())

    async def messages(self) -> AsyncIterator[str]:
        """Until either end closes. A page that floods is cut off."""
        allowed, loop = TokenBucket(limits.MESSAGE_BURST, limits.MESSAGES_A_SECOND), asyncio.get_running_loop()
        async for message in self._socket:
            if self._is_closing or message.type is not WSMsgType.TEXT:
                return
            if not allowed.spend(loop.time()):
                self.close(line("error", message="Too many messages: slow down.", fatal=False))
                return
            yield message.data

    def send(self, message: str) -> None:
        """Never waits. A page that does not read is cut off, and catches up when it connects again."""
        if len(self._outbox) >= limits.MAX_BACKLOG:
            self._outbox.clear()
            self._is_closing = True
        if message and not self._is_closing:
            self._outbox.append(message)
        self._has_work.set()

    def close(self, last_message: str = "") -> None:
        self.send(last_message)
        self._is_closing = True

    async def wait_closed(self) -> None:
        """Until its last message has gone, or for a moment if the page does not read."""
        await asyncio.wait([self._sender], timeout=_PARTING_WAIT)

    async def finish(self) -> None:
        self.close()
        with suppress(TimeoutError):
            await asyncio.wait_for(self._sender, _PARTING_WAIT)

    async def _send_all(self) -> None:
        with suppress(ConnectionError):
            while self._outbox or not self._is_closing:
                if self._outbox:
                    await self._socket.send_str(self._outbox.popleft())
                else:
                    self._has_work.clear()
                    await self._has_work.wait()
        await self._socket.close()
