"""One person's stay at a table: all that a front end needs, whether the host is here or across the room."""

import asyncio
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from ..background import in_background
from ..bots import Advice, advise
from ..fair.keys import table_id
from ..net.addresses import DEFAULT_PORT
from ..net.errors import NetError
from ..net.invite import Invite
from ..rules import IllegalMove, Move
from ..table.errors import SaveError
from ..table.guest.events import Event, GameEnded, Notice
from ..table.guest.machine import Guest
from ..table.guest.projection import snapshot_of
from ..table.guest.snapshot import Snapshot
from ..table.ledger.record import check_words_of
from ..table.protocol.messages import Request
from ..table.saves import TableAddress
from ..table.succession import charter_to_take_over
from .errors import TableError
from .guest_driver import GuestDriver
from .host_conflict import watch_for_rivals
from .host_driver import HostDriver, invite_token
from .local_player import LocalPlayer

Listener = Callable[[Sequence[Event]], None]


class Session:
    def __init__(self, player: LocalPlayer, guest: Guest) -> None:
        """Follow this with `sit_with` or `dial`."""
        self.auto = player.auto
        self._player = player
        self._loop = asyncio.get_running_loop()
        self._rivals: asyncio.Task[None] | None = None
        self._listeners: list[Listener] = []
        self._unheard: list[Event] = []
        self._snapshot: Snapshot | None = None
        self._telling = False
        self._visit_as(guest)

    # For front ends.

    @property
    def snapshot(self) -> Snapshot:
        if self._snapshot is None:
            self._snapshot = snapshot_of(self._guest)
        return self._snapshot

    @property
    def hosting(self) -> HostDriver | None:
        """The host, if it runs on this machine."""
        return self._visiting.hosting

    def listen(self, listener: Listener) -> None:
        """The listener is called whenever the scene may have changed, with the events since; the first hears all."""
        self._listeners.append(listener)
        self._loop.call_soon(self._tell)

    def play(self, moves: Sequence[Move]) -> None:
        """Send these moves, one after another. Raises IllegalMove; the host's own refusal comes as an event."""
        self._guest.play(moves)
        self._visiting.flush()

    def ask(self, request: Request) -> None:
        self._guest.ask(request)
        self._visiting.flush()

    def undo(self) -> None:
        """Raises IllegalMove."""
        if not self.snapshot.solo:
            raise IllegalMove("A turn can be taken back only in a solo game.")
        if not self.snapshot.can_undo or self._guest.replica is None:
            raise IllegalMove("You have no turn to take back in this round.")
        self._guest.replica.undo()
        self._visiting.flush()

    async def hint(self) -> Advice:
        """Raises IllegalMove."""
        snapshot = self.snapshot
        if not snapshot.settings.hints and not snapshot.solo:
            raise IllegalMove("Hints are off at this table.")
        if not snapshot.can_move or snapshot.view is None:
            raise IllegalMove("Hints are for your own turn.")
        return await in_background(partial(advise, snapshot.view))

    @property
    def check_words(self) -> str | None:
        return check_words_of(self._guest.ledger) if self._guest.ledger else None

    @property
    def invites(self) -> list[str]:
        """Links to this table, the likeliest first. A solo game has none."""
        if self._visiting.dialer is None:
            return [str(invite) for invite in self.hosting.invites] if self.hosting else []
        place, status = self._visiting.dialer.reconnect.bookmark, self._guest.status
        token = invite_token(table_id(place.curve_key), status.code if status else "")
        return [str(Invite(place.address, place.port, token))]

    @property
    def discoverable(self) -> bool:
        """False if this machine hosts the table and cannot advertise it."""
        return self.hosting is None or self.hosting.discoverable

    def take_over(self) -> None:
        """Host the game of a host who is gone. Raises TableError."""
        ledger, dialer = self._guest.ledger, self._visiting.dialer
        if not self.snapshot.can_take_over or ledger is None or dialer is None:
            raise TableError("A player can take over only once the host has been gone for a while.")
        known = {ledger.table: dialer.reconnect.home}  # an old host has no bookmark of its own table
        bookmark_of = self._player.games.address
        charter = charter_to_take_over(
            ledger, self._guest.status, lambda id_: known.get(id_) or bookmark_of(id_), os.urandom
        )
        try:
            hosting = self._player.open_table(charter, DEFAULT_PORT, or_any_port=True)
        except NetError as error:
            raise TableError(str(error)) from None
        self._visiting.stop()
        self._visit_as(self._player.guest(resuming=ledger.log.game))
        self.sit_with(hosting)

    async def close(self) -> None:
        """Leave the table, keeping the seat. A host's table closes too. Raises SaveError if --record failed."""
        self._guest.leave()
        self._visiting.flush()
        self._visiting.stop()
        if self._rivals:
            self._rivals.cancel()
        try:
            self._write_record()
        finally:
            if self.hosting:
                await self.hosting.close()

    def notify(self, text: str) -> None:
        self._changed([Notice(text)])

    # For whoever opens the table.

    def sit_with(self, hosting: HostDriver) -> None:
        hosting.on_fault = self._report_fault
        self._visiting.link_to(hosting)
        if hosting.table.charter.port:
            self._rivals = asyncio.create_task(self._yield_to_rival(hosting))

    async def dial(self, bookmark: TableAddress, code_key: bytes = b"", wait: bool = False) -> None:
        """Raises TableError, unless told to `wait` for a host that is not there."""
        await self._visiting.dial(bookmark, code_key, self._player.interface, wait)

    @property
    def _guest(self) -> Guest:
        return self._visiting.guest

    def _visit_as(self, guest: Guest) -> None:
        self._visiting = GuestDriver(guest, self._player.games, self.auto, self._changed, self._report_fault)
        self._snapshot = None

    async def _yield_to_rival(self, hosting: HostDriver) -> None:
        old, game = await watch_for_rivals(hosting, self._player.interface)
        self._visiting.stop()
        await hosting.close(farewell=False)
        self._visit_as(self._player.guest(resuming=game))
        await self.dial(old, wait=True)
        self.notify("Someone else is hosting this game, so you join them as a guest.")

    def _changed(self, events: list[Event]) -> None:
        self._snapshot = None
        self._unheard += events
        if any(isinstance(event, GameEnded) for event in events):
            with suppress(SaveError):  # it is tried again, and reported, on closing
                self._write_record()
        self._tell()

    def _tell(self) -> None:
        if self._telling:  # a listener has acted; it hears of that once it has returned
            self._loop.call_soon(self._tell)
        elif self._listeners:
            events, self._unheard, self._telling = self._unheard, [], True
            try:
                for listener in self._listeners:
                    listener(events)
            finally:
                self._telling = False

    def _write_record(self) -> None:
        if self._player.recorder and self._guest.ledger and self._visiting.save():
            self._player.recorder.write(self._player.games, self._guest.ledger)

    def _report_fault(self, brief: str, full: str) -> None:
        if full and self._player.fault_folder:
            report = self._player.fault_folder / "bot-fault.txt"
            with suppress(OSError):
                report.write_text(full, encoding="utf-8")
                brief += f" The full report is in {report}."
        self.notify(brief)
