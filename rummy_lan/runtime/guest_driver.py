"""Runs a guest: joins its state machine to the host, the store, and a bot if one plays its seat."""

import asyncio
from collections.abc import Callable
from typing import TYPE_CHECKING

from ..rules import Move
from ..store.games import Games
from ..table.errors import SaveError
from ..table.guest.events import Event, YourMove
from ..table.guest.machine import Guest
from ..table.guest.snapshot import Ending
from ..table.ledger.summary import Summary
from ..table.protocol.messages import Ready
from ..table.saves import Evidence, Save, Seed, TableAddress
from .bot_driver import STAND_IN, BotDriver
from .host_driver import HostDriver
from .ticker import Ticker

if TYPE_CHECKING:
    from .dialer import Dialer


class GuestDriver:
    def __init__(
        self,
        guest: Guest,
        games: Games,
        auto: str | None,
        on_change: Callable[[list[Event]], None],
        on_fault: Callable[[str, str], None],
    ) -> None:
        self.guest = guest
        self.hosting: HostDriver | None = None
        self.dialer: Dialer | None = None
        self._games, self._auto, self._on_change = games, auto, on_change
        self._loop = asyncio.get_running_loop()
        self._bots = BotDriver(self._play_for_bot, on_fault)
        self._ticker: Ticker | None = None
        self._unsaved: list[Save | TableAddress] = []
        self._readied: object = None

    def link_to(self, hosting: HostDriver) -> None:
        """Be the host's own player, on an in-memory link."""
        self.hosting, curve_key = hosting, hosting.table.curve_key
        hosting.on_local, hosting.on_failure = self._receive_locally, self._fail
        self.guest.connected(curve_key, self._loop.time())
        self._send(self.guest.hello(curve_key))
        self._ticker = Ticker(self._tick)

    async def dial(self, bookmark: TableAddress, code_key: bytes, interface: str | None, wait: bool) -> None:
        """Be a guest across the network. Raises TableError, unless told to `wait` for a host that is not there."""
        from .dialer import Dialer  # a solo game never pays for ZeroMQ

        self.dialer = Dialer(self.guest, bookmark, code_key, interface, self.flush, self._unsaved.append)
        if wait:
            self.guest.contact.expect(self._loop.time())
        else:
            await self.dialer.connect()
        self.dialer.keep_connected()
        self._ticker = Ticker(self._tick)

    def flush(self, only_news: bool = False) -> None:
        """Save, and only then send. Others' moves, which need no answer, are saved together at the next tick."""
        self._ready_unasked()
        out = self.guest.drain()
        # The host has saved its own player's log, and durably.
        self._unsaved += out.saves if self.dialer else [save for save in out.saves if isinstance(save, Seed)]
        if out.sends or out.durable or any(isinstance(save, Summary | Evidence) for save in out.saves):
            if not self.save(out.durable):
                return
            for data in out.sends:
                self._send(data)
        if self.dialer:
            self.dialer.notice_state()
        self._drive_bot()
        if out.events or not only_news:
            self._on_change(out.events)
        if any(isinstance(event, YourMove) for event in out.events):
            self.save()  # while the player thinks, so that their move need not wait for it

    def save(self, durable: bool = False) -> bool:
        if durable and self.dialer and not self._unsaved:
            self._unsaved.append(self.dialer.reconnect.bookmark)  # any write will do, to flush those before it
        try:
            self._games.save(self._unsaved, durable)
        except SaveError as error:
            self._fail(error)
            return False
        self._unsaved.clear()
        return True

    def stop(self) -> None:
        self.save()
        self._bots.close()
        if self._ticker:
            self._ticker.stop()
        if self.dialer:
            self.dialer.close()

    def _receive_locally(self, data: bytes) -> None:
        self.guest.receive(data, self._loop.time())
        self.flush()

    def _send(self, data: bytes) -> None:
        if self.dialer:
            self.dialer.send(data)
        elif self.hosting:
            self._loop.call_soon(self.hosting.receive_locally, data)

    def _tick(self) -> None:
        if self.dialer:
            self.guest.tick(self._loop.time())
        else:
            self.guest.ping(self._loop.time())
        self.flush(only_news=True)
        self.save()

    def _ready_unasked(self) -> None:
        """A bot needs no time to read the summary."""
        guest, ledger = self.guest, self.guest.ledger
        between_rounds = ledger is not None and ledger.live is None and guest.in_game
        if self._auto and ledger and between_rounds and guest.arrived and self._readied != (guest.status, ledger.cue):
            self._readied = guest.status, ledger.cue
            guest.ask(Ready())

    def _drive_bot(self) -> None:
        guest = self.guest
        turn = guest.turn() if self._auto or guest.has_stand_in else None
        if turn and guest.ledger and guest.status:
            pace = 0 if self._auto else guest.status.settings.pace
            self._bots.consider(guest.ledger.log.game, turn, self._auto or STAND_IN, pace)
        else:
            self._bots.rest()

    def _play_for_bot(self, cue: bytes, move: Move) -> None:
        turn = self.guest.turn()
        if turn and turn[0] == cue:
            self.guest.play([move], by_bot=True)
        self.flush()

    def _fail(self, error: SaveError) -> None:
        self._unsaved.clear()
        self.guest.end(Ending("failed", str(error)))
        self.stop()
        self._on_change(self.guest.drain().events)
