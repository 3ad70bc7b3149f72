"""Keeps a guest connected: through a dropped network, a host's restart or new address, and a take-over."""

import asyncio
from collections.abc import Callable

from ..fair.keys import table_id
from ..net.addresses import Adapter, adapters
from ..net.line import Hangup, Line
from ..table import limits
from ..table.advert import Listing
from ..table.guest import Guest
from ..table.saves import Bookmark
from ..table.scene import Ending
from ..table.succession import successors
from .errors import NoTable, NotAdmitted
from .lookout import Lookout

_RETRY_SECONDS = 0.25
_HOME_ANSWERS_WITHIN = 1.5  # when a network returns, a successor may be sighted a moment before the old table
_FIRST_TRIES = 3
_QUIET_AFTER = limits.PING_EVERY * 1.5
_SHUT_OUT = "That table is locked, or its host has put you out. Ask the host."


class Dialer:
    def __init__(
        self,
        guest: Guest,
        bookmark: Bookmark,
        code_key: bytes,
        interface: str | None,
        flush: Callable[[], None],
        remember: Callable[[Bookmark], None],
    ) -> None:
        """`flush` is called whenever the guest has been given something, and `remember` with each table reached."""
        self.bookmark = bookmark  # where the guest is, or last was
        self._remember = remember
        self._known = {table_id(bookmark.curve_key): bookmark}
        self._guest, self._code_key, self._interface, self._flush = guest, code_key, interface, flush
        self._loop = asyncio.get_running_loop()
        self._line: Line | None = None
        self._no_heir_at = 0.0
        self._adapters: set[Adapter] = set()
        self._doubt = asyncio.Event()
        self._task: asyncio.Task[None] | None = None

    @property
    def home(self) -> Bookmark:
        """The table that the guest's log names. While a take-over gathers, that is still the old one."""
        ledger = self._guest.ledger
        return self._known.get(ledger.table, self.bookmark) if ledger and self._guest.in_game else self.bookmark

    async def connect(self) -> None:
        """The first connection, which unlike later ones can fail. Raises TableError."""
        for _ in range(_FIRST_TRIES):
            why = await self._attempt(self.bookmark)
            if why is None:
                return
            if why is Hangup.REFUSED:
                raise NotAdmitted(_SHUT_OUT)
        place = f"{self.bookmark.address}:{self.bookmark.port}"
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
        guest = self._guest
        return guest.ending is None and (
            not guest.is_connected or self._loop.time() - guest.contact.heard > _QUIET_AFTER
        )

    async def _keep(self) -> None:
        while self._guest.ending is None:
            self._doubt.clear()
            if not self._is_in_doubt():
                await self._doubt.wait()
                continue
            async with Lookout(self._interface) as lookout:
                self._no_heir_at = self._loop.time()
                while self._is_in_doubt():
                    await (self._look_for_a_move(lookout) if self._guest.is_connected else self._redial(lookout))

    async def _look_for_a_move(self, lookout: Lookout) -> None:
        """A connection is dead once either end has another address: no need to wait for it to time out."""
        has_lost_an_address = not set(adapters(self._interface)) >= self._adapters
        if has_lost_an_address or _where_seen(self.bookmark, lookout.listings) != self.bookmark:
            self._guest.disconnected(self._loop.time())
            self._flush()
        else:
            await lookout.change(within=_RETRY_SECONDS)
        self._no_heir_at = self._loop.time()

    async def _redial(self, lookout: Lookout) -> None:
        guest, target = self._guest, self._best_guess(lookout.listings)
        attempt = asyncio.create_task(self._attempt(target))
        try:
            while not attempt.done() and self._best_guess(lookout.listings) == target:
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
            await lookout.change(within=_RETRY_SECONDS)

    def _best_guess(self, listings: list[Listing]) -> Bookmark:
        """The game's own table for as long as it is there, and only then a successor."""
        home, ledger = self.home, self._guest.ledger
        seen = _listing_of(home, listings)
        heirs = successors(listings, home, ledger, self._guest.identity.key) if ledger and self._guest.in_game else []
        if not heirs:
            self._no_heir_at = self._loop.time()
        has_left_home = seen.state == "lobby" if seen else self._loop.time() - self._no_heir_at > _HOME_ANSWERS_WITHIN
        if heirs and has_left_home:
            return heirs[0].bookmark
        return _where_seen(home, listings)

    async def _attempt(self, target: Bookmark) -> Hangup | None:
        """None once the host has answered."""
        guest, answered = self._guest, self._loop.create_future()

        def on_message(data: bytes) -> None:
            if not answered.done():
                answered.set_result(None)
                self.bookmark = self._known[table_id(target.curve_key)] = target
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
        self._line = Line(target.address, target.port, target.curve_key, secret, self._interface, on_message, on_closed)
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


def _listing_of(table: Bookmark, listings: list[Listing]) -> Listing | None:
    wanted = table_id(table.curve_key).hex()
    return next((listing for listing in listings if listing.id == wanted), None)


def _where_seen(table: Bookmark, listings: list[Listing]) -> Bookmark:
    seen = _listing_of(table, listings)
    return Bookmark(table.curve_key, seen.address, seen.port, table.private) if seen else table
