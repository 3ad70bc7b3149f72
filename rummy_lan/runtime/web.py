"""The web port of a hosted table: closed, or open with a server on it."""

import asyncio
import socket
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack

from ..net.addresses import listen_for_browsers
from ..store.browsers import Browser, Browsers
from ..store.profiles import Profile
from .browser_table import BrowserTable
from .host_driver import HostDriver
from .local_player import LocalPlayer


class Venue:
    """All that the web server knows of its host: the browsers that it remembers, and the table for each."""

    def __init__(self, browsers: Browsers, table: BrowserTable) -> None:
        self.browsers, self._table = browsers, table

    def table_for(self, browser: Browser) -> BrowserTable:
        return self._table


Serve = Callable[[socket.socket, Venue], Awaitable[Callable[[], Awaitable[None]]]]
"""Starts the web front end on a listening socket, and returns what stops it."""


class Web:
    def __init__(self, serve: Serve, profile: Profile, host: LocalPlayer, interface: str | None) -> None:
        self._serve, self._profile, self._host, self._interface = serve, profile, host, interface
        self._opened, self._switching = AsyncExitStack(), asyncio.Lock()
        self._closing: asyncio.Task[None] | None = None

    async def open_as_chosen(self, hosting: HostDriver, choice: bool | None) -> None:
        """With no `choice`, as last time. Raises NetError."""
        if hosting.port:
            await self.switch(hosting, self._profile.preferences.web if choice is None else choice)

    async def open(self, hosting: HostDriver) -> None:
        """Raises NetError."""
        async with self._switching:
            if hosting.table.web_port or not hosting.port:
                return
            listener = self._opened.enter_context(listen_for_browsers(hosting.port, self._interface))
            browsers = Browsers(self._profile)
            table = BrowserTable(hosting, self._host, browsers)
            self._opened.callback(table.close)
            self._opened.push_async_callback(await self._serve(listener, Venue(browsers, table)))
            hosting.announce_web(listener.getsockname()[1])
            self._opened.callback(hosting.announce_web, 0)

    async def close(self) -> None:
        async with self._switching:
            await self._opened.aclose()

    def close_soon(self) -> None:
        self._closing = asyncio.create_task(self.close())

    async def switch(self, hosting: HostDriver, is_wanted: bool) -> None:
        await (self.open(hosting) if is_wanted else self.close())
        if self._profile.preferences.web != is_wanted:
            self._profile.preferences.web = is_wanted
            self._profile.save_preferences()
