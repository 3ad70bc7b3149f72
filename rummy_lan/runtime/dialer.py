"""Keeps a guest connected: through a dropped network, a host's restart or new address, and a take-over."""

import asyncio
from collections.abc import Callable

from ..net.addresses import Adapter, adapters
from ..net.discovery.probe import probe
from ..net.transport.client import Client, Hangup
from ..table.guest.machine import Guest
from ..table.guest.reconnect import Reconnect, where_seen
from ..table.guest.snapshot import Ending
from ..table.protocol import limits
from ..table.saves import TableAddress
from .errors import NoTable, NotAdmitted
from .table_list import TableList

_RETRY_SECONDS = 0.25
_FIRST_TRIES = 3
_QUIET_AFTER = limits.PING_EVERY * 1.5
_SHUT_OUT = "That table is locked, or its host has put you out. Ask the host."


class Dialer:
    def __init__(
        self,
        guest: Guest,
        bookmark: TableAddress,
        code_key: bytes,
        interface: str | None,
        flush: Callable[[], None],
        remember: Callable[[TableAddress], None],
    ) -> None:
        """`flush` is called whenever the guest has been given something, and `remember` with each table reached."""
        self.reconnect = Reconnect(guest, bookmark)
        self._remember = remember
        self._guest, self._code_key, self._interface, self._flush = guest, code_key, interface, flush
        self._loop = asyncio.get_running_loop()
        self._line: Client | None = None
        self._adapters: set[Adapter] = set()
        self._doubt = asyncio.Event()
        self._task: asyncio.Task[None] | None = None

    async def connect(self) -> None:
        """The first connection, which unlike later ones can fail. Raises TableError."""
        target = self.reconnect.bookmark
        for _ in range(_FIRST_TRIES):
            why = await self._attempt(target)
            if why is None:
                return
            if why is Hangup.REFUSED:
                raise NotAdmitted(_SHUT_OUT)
        place = f"{target.address}:{target.port}"
        if why is Hangup.WRONG_KEY:
            raise NoTable(f"The table at {place} does not have the key that it advertised. Ask for a new invite.")
        raise NoTable(f"The table at {place} was found, but cannot be reached. `rummy doctor {place}` can say why.")

    def keep_connected(self) -> None:
        self._task = asyncio.create_task(self._keep())

    def send(self, data: bytes) -> None:
        if self._line:
            self._line.send(data)

    def notice_state(self) -> None:
        """Call this after the guest has run: it may have found the host quiet, or given it up for lost."""
        if self._is_in_doubt():
            self._doubt.set()

    def close(self) -> None:
        if self._task:
            self._task.cancel()
        self._hang_up()

    def _is_in_doubt(self) -> bool:
        is_quiet = self._loop.time() - self._guest.contact.heard > _QUIET_AFTER
        return self._guest.ending is None and (is_quiet or not self._guest.is_connected)

    async def _keep(self) -> None:
        while self._guest.ending is None:
            self._doubt.clear()
            if not self._is_in_doubt():
                await self._doubt.wait()
                continue
            async with TableList(self._interface) as table_list:
                while self._is_in_doubt():
                    await (self._look_for_a_move(table_list) if self._guest.is_connected else self._redial(table_list))

    async def _look_for_a_move(self, table_list: TableList) -> None:
        """A connection is dead once either end has lost its address: no need to wait for it to time out."""
        has_moved = not set(adapters(self._interface)) >= self._adapters or await self._host_has_moved(table_list)
        if has_moved and self._is_in_doubt():
            self._guest.disconnected(self._loop.time())
            self._flush()
        else:
            await table_list.change(within=_RETRY_SECONDS)

    async def _host_has_moved(self, table_list: TableList) -> bool:
        """Being listed elsewhere is not enough, since a host can have several addresses."""
        here = self.reconnect.bookmark
        is_elsewhere = where_seen(here, table_list.listings) != here
        return is_elsewhere and not await probe([here.address], here.port, self._interface, timeout=_RETRY_SECONDS)

    async def _redial(self, table_list: TableList) -> None:
        def best_guess() -> TableAddress:
            return self.reconnect.best_guess(table_list.listings, self._loop.time())

        guest, target = self._guest, best_guess()
        attempt = asyncio.create_task(self._attempt(target))
        try:
            while not attempt.done() and best_guess() == target:
                await asyncio.wait([attempt], timeout=_RETRY_SECONDS / 2)
        finally:
            attempt.cancel()
        if attempt.done() and attempt.result() is Hangup.REFUSED:
            guest.end(Ending("refused", _SHUT_OUT))
        elif not guest.in_game and guest.contact.grace_is_over(self._loop.time()):
            guest.end(Ending("lost", "The host has gone. `rummy tables` lists the tables that are open."))
        if guest.ending:
            self._flush()
        elif not guest.is_connected:
            await table_list.change(within=_RETRY_SECONDS)

    async def _attempt(self, target: TableAddress) -> Hangup | None:
        """None once the host has answered."""
        guest, answered = self._guest, self._loop.create_future()

        def on_message(data: bytes) -> None:
            if not answered.done():
                answered.set_result(None)
                self.reconnect.reached(target)
                self._remember(target)
                self._adapters = set(adapters(self._interface))
                guest.connected(target.curve_key, self._loop.time())
            guest.receive(data, self._loop.time())
            self._flush()

        def on_closed(why: Hangup) -> None:
            if not answered.done():
                answered.set_result(why)
            elif guest.is_connected:
                guest.disconnected(self._loop.time())
                self._flush()

        self._hang_up()
        secret = guest.identity.curve_secret
        self._line = Client(
            target.address, target.port, target.curve_key, secret, self._interface, on_message, on_closed
        )
        self._line.send(guest.hello(target.curve_key, self._code_key))
        try:
            await asyncio.wait([answered], timeout=limits.SILENT_AFTER)
        finally:
            if not answered.done():
                self._hang_up()
        why: Hangup | None = answered.result() if answered.done() else Hangup.UNREACHABLE
        return why

    def _hang_up(self) -> None:
        if self._line:
            self._line.close()
            self._line = None
