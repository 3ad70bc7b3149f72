"""Runs a host: joins its state machine to the door, the advert, the store and its bots."""

import asyncio
import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from ..net.addresses import DEFAULT_PORT, adapters, worth_showing
from ..net.errors import PortInUse
from ..net.invite import Invite
from ..rules import Move
from ..store.games import Games
from ..table.errors import SaveError
from ..table.host.machine import LOCAL, Host
from ..table.protocol import limits
from ..table.protocol.advert import advert_of
from .bot_driver import STAND_IN, BotChoice, BotDriver
from .ticker import Ticker

if TYPE_CHECKING:
    from ..net.discovery.advertiser import Advertiser
    from ..net.transport.server import Server

_SPECTATOR_DELAY = 0.0002  # long enough for the players' copies to leave first
_LINGER_POLL = 0.02
_SPARE_PORTS = range(DEFAULT_PORT, DEFAULT_PORT + 40, 2)


class HostDriver:
    def __init__(self, host: Host, games: Games, opponent: BotChoice | None = None) -> None:
        """`opponent` plays the bots' seats in place of the charter's."""
        self.host, self.table = host, host.table
        self.on_local: Callable[[bytes], None] = lambda _: None  # a message for the host's own player
        self.on_change: Callable[[], None] = lambda: None  # the room has changed
        self.on_fault: Callable[[str, str], None] = lambda _brief, _full: None  # the full report may be empty
        self.on_failure: Callable[[SaveError], None] = lambda _: None
        self._games, self._opponent = games, opponent
        self._loop = asyncio.get_running_loop()
        self._server: Server | None = None
        self._advertiser: Advertiser | None = None
        self._interface: str | None = None
        self._bots = BotDriver(self._play_for_bot, self._hold_fault)
        self._ticker = Ticker(self._tick)
        self._spectators_due = False
        self._room: object = None
        self._faults: list[str] = []  # full reports
        self._faulty_round: object = None  # the one whose hands they would give away
        self._stopped = False
        self.table.epoch = time.time() - self._loop.time()

    def open_door(self, interface: str | None, port: int, or_any_port: bool) -> None:
        """Raises NetError."""
        from ..net.discovery.advertiser import Advertiser  # a solo game never pays for these
        from ..net.transport.server import Server

        ports = [port, *_SPARE_PORTS] if or_any_port else [port]
        for tried, candidate in enumerate(ports, 1):
            server = None
            try:
                server = Server(
                    self.table.charter.secret, candidate, interface, self.host.admits, self._take, self.flush
                )
                self._advertiser = Advertiser(candidate, interface, advert_of(self.table))
            except PortInUse:
                if server:
                    server.close()
                if tried == len(ports):
                    raise
            else:
                self._server, self._interface, self.table.charter.port = server, interface, candidate
                return

    @property
    def invites(self) -> list[Invite]:
        """One for each of this machine's addresses, the likeliest first. None in a solo game."""
        charter = self.table.charter
        if self._server is None or charter.port is None:
            return []
        token = invite_token(self.table.id, charter.code)
        return [Invite(address, charter.port, token) for address in worth_showing(adapters(self._interface))]

    @property
    def discoverable(self) -> bool:
        return self._advertiser is not None and self._advertiser.discoverable

    def receive_locally(self, data: bytes) -> None:
        """From the host's own player."""
        self._take(LOCAL, self.table.identity.curve_key, data)
        self.flush()

    def flush(self, spectators: bool = False) -> None:
        """Save, and only then send. A host that cannot save says no more."""
        if self._stopped:
            return
        saves, sends = self.host.drain(spectators)
        try:
            self._games.save(saves)
        except SaveError as error:
            self._fail(error)
            return
        if self._server and sends:  # a guest that is too far behind catches up when it next syncs
            self._server.send([send for send in sends if send[0] != LOCAL])
        for data in [data for connection, data in sends if connection == LOCAL]:
            self._loop.call_soon(self.on_local, data)
        if self.host.owes_spectators and not self._spectators_due:
            self._spectators_due = True
            self._loop.call_soon(self._flush_to_spectators)
        self._after_flush()

    async def close(self, farewell: bool = True) -> None:
        """After a finished game, stay until the guests have its last entry, or the grace period is over."""
        try:
            async with asyncio.timeout(limits.GRACE):
                while farewell and not self._stopped and self.table.owed_the_end - {self.table.identity.key}:
                    await asyncio.sleep(_LINGER_POLL)
        except TimeoutError:
            pass
        finally:
            if farewell:
                self.flush(spectators=True)
                self.host.close()
                self.flush()
            self.stop()
            if self._server:
                self._server.close()
            if self._advertiser:
                await self._advertiser.close()

    def stop(self) -> None:
        self._stopped = True
        self._ticker.stop()
        self._bots.close()

    def _take(self, connection: bytes, curve_key: bytes, data: bytes) -> None:
        """With no flush, so that messages which came together cost one write to the disk."""
        if not self._stopped:
            try:
                self.host.receive(connection, curve_key, data, self._loop.time())
            except SaveError as error:  # a game that it recalled
                self._fail(error)

    def _after_flush(self) -> None:
        table, turn = self.table, self.host.bot_turn()
        if turn and table.ledger and turn[1].seat is not None:
            is_bots_seat = table.ledger.players[turn[1].seat].key is None
            choice = (self._opponent or table.charter.bots) if is_bots_seat else STAND_IN
            self._bots.consider(table.ledger.log.game, turn, choice, table.charter.settings.pace)
        else:
            self._bots.rest()
        if self._faults and not (table.ledger and table.ledger.live is self._faulty_round):
            reports, self._faults = self._faults, []
            self.on_fault("A bot failed in that round.", "\n\n".join(reports))
        if wake_at := self.host.wake_at:
            self._ticker.no_later_than(wake_at)
        if self.host.status is not self._room:
            self._room = self.host.status
            if self._advertiser:
                self._advertiser.update(advert_of(table))
            self.on_change()

    def _hold_fault(self, brief: str, full: str) -> None:
        """The full report shows the bot's hand, so it waits for the end of the round."""
        self._faults.append(full)
        self._faulty_round = self.table.ledger and self.table.ledger.live
        self.on_fault(f"{brief} The full report follows when the round ends.", "")

    def _fail(self, error: SaveError) -> None:
        self.stop()
        self.on_failure(error)

    def _flush_to_spectators(self) -> None:
        time.sleep(_SPECTATOR_DELAY)  # the loop itself cannot wait for less than a millisecond
        self._spectators_due = False
        self.flush(spectators=True)

    def _tick(self) -> None:
        self.host.tick(self._loop.time())
        self.flush()

    def _play_for_bot(self, cue: bytes, move: Move) -> None:
        self.host.play_for_bot(cue, move, self._loop.time())
        self.flush()


def invite_token(table: bytes, code: str) -> str:
    return code.replace(" ", "-") or table.hex()
