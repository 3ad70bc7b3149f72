"""One person's stay at a table: all that a front end needs, whether the host is here or across the room."""

import asyncio
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from ..bots import Advice, advise
from ..fair.keys import Identity, table_id
from ..net.addresses import DEFAULT_PORT
from ..net.errors import NetError
from ..net.invite import Invite
from ..rules import IllegalMove, Move
from ..store.games import Games
from ..table.errors import SaveError
from ..table.events import Event, GameEnded, Notice
from ..table.guest import Guest
from ..table.host import LOCAL, Host
from ..table.ledger import DealMaker
from ..table.messages import Ready, Request
from ..table.record import check_words_of
from ..table.saves import Bookmark, Save, Seed
from ..table.scene import Ending, Scene
from ..table.staging import scene_of
from ..table.succession import charter_to_take_over
from .bot_driver import STAND_IN, BotDriver
from .errors import TableError
from .hosting import Hosting, invite_token
from .recorder import Recorder
from .rivals import watch_for_rivals
from .thinking import in_background
from .ticker import Ticker

if TYPE_CHECKING:
    from .dialer import Dialer

Listener = Callable[[Sequence[Event]], None]


class Session:
    def __init__(
        self,
        identity: Identity,
        name: str,
        games: Games,
        interface: str | None = None,
        auto: str | None = None,
        recorder: Recorder | None = None,
        fault_folder: Path | None = None,
    ) -> None:
        """`auto` names a bot to play this person's seat."""
        self.auto = auto
        self.hosting: Hosting | None = None
        self._identity, self._name, self._games, self._interface = identity, name, games, interface
        self._recorder, self._fault_folder = recorder, fault_folder
        self._loop = asyncio.get_running_loop()
        self._guest = Guest(identity, name, False, games.recall)
        self._dialer: Dialer | None = None
        self._bots = BotDriver(self._play_for_bot, self._report_fault)
        self._ticker: Ticker | None = None
        self._rivals: asyncio.Task[None] | None = None
        self._listeners: list[Listener] = []
        self._unheard: list[Event] = []
        self._scene: Scene | None = None
        self._telling = False
        self._readied: object = None

    # For front ends.

    @property
    def scene(self) -> Scene:
        if self._scene is None:
            self._scene = scene_of(self._guest)
        return self._scene

    def listen(self, listener: Listener) -> None:
        """The listener is called whenever the scene may have changed, with the events since; the first hears all."""
        self._listeners.append(listener)
        self._loop.call_soon(self._tell)

    def play(self, moves: Sequence[Move]) -> None:
        """Send these moves, one after another. Raises IllegalMove; the host's own refusal comes as an event."""
        self._guest.play(moves)
        self._flush()

    def ask(self, request: Request) -> None:
        self._guest.ask(request)
        self._flush()

    def undo(self) -> None:
        """Raises IllegalMove."""
        if not self.scene.solo:
            raise IllegalMove("A turn can be taken back only in a solo game.")
        if not self.scene.can_undo or self._guest.follower is None:
            raise IllegalMove("You have no turn to take back in this round.")
        self._guest.follower.undo()
        self._flush()

    async def hint(self) -> Advice:
        """Raises IllegalMove."""
        scene = self.scene
        if not scene.settings.hints and not scene.solo:
            raise IllegalMove("Hints are off at this table.")
        if not scene.can_move or scene.view is None:
            raise IllegalMove("Hints are for your own turn.")
        return await in_background(partial(advise, scene.view))

    @property
    def check_words(self) -> str | None:
        return check_words_of(self._guest.ledger) if self._guest.ledger else None

    @property
    def invites(self) -> list[str]:
        """Links to this table, the likeliest first. A solo game has none."""
        if self._dialer is None:
            return [str(invite) for invite in self.hosting.invites] if self.hosting else []
        place, room = self._dialer.bookmark, self._guest.room
        return [
            str(Invite(place.address, place.port, invite_token(table_id(place.curve_key), room.code if room else "")))
        ]

    def take_over(self) -> None:
        """Host the game of a host who is gone. Raises TableError."""
        ledger, dialer = self._guest.ledger, self._dialer
        if not self.scene.can_take_over or ledger is None or dialer is None:
            raise TableError("A player can take over only once the host has been gone for a while.")
        old = dialer.home
        charter = charter_to_take_over(self._identity, ledger, old, self._guest.room, os.urandom)
        host = Host(self._identity, self._name, charter, self._games.recall, self._loop.time())
        hosting = Hosting(host, self._games)
        try:
            hosting.open_door(self._interface, DEFAULT_PORT, or_any_port=True)
        except NetError as error:
            hosting.stop()
            raise TableError(str(error)) from None
        dialer.close()
        self.sit_with(hosting, ledger.log.game, predecessor=old)

    async def close(self) -> None:
        """Leave the table, keeping the seat. A host's table closes too. Raises SaveError if --record failed."""
        self._guest.leave()
        self._flush()
        self._bots.close()
        if self._ticker:
            self._ticker.stop()
        if self._rivals:
            self._rivals.cancel()
        if self._dialer:
            self._dialer.close()
        try:
            if self._recorder and self._guest.ledger:
                self._recorder.write(self._games, self._guest.ledger)
        finally:
            if self.hosting:
                await self.hosting.close()

    # For whoever opens the table.

    def sit_with(
        self,
        hosting: Hosting,
        resuming: bytes | None = None,
        predecessor: Bookmark | None = None,
        prepared: DealMaker | None = None,
    ) -> None:
        """Be the host's own player, on an in-memory link."""
        guest = Guest(self._identity, self._name, True, self._games.recall, resuming, prepared=prepared)
        self._become(guest, hosting, None)

        def deliver(data: bytes) -> None:
            guest.receive(data, self._loop.time())
            self._flush()

        hosting.on_local, hosting.on_fault, hosting.on_failure = deliver, self._report_fault, self._fail
        guest.connected(hosting.table.curve_key, self._loop.time())
        self._send(guest.hello(hosting.table.curve_key))
        if hosting.invites:
            self._rivals = asyncio.create_task(self._yield_to_rival(hosting, predecessor))

    async def dial(
        self, bookmark: Bookmark, code_key: bytes, playing: bool, resuming: bytes | None, wait: bool
    ) -> None:
        """Be a guest across the network. Raises TableError, unless told to `wait` for a host that is not there."""
        from .dialer import Dialer  # a solo game never pays for ZeroMQ

        guest = Guest(self._identity, self._name, playing, self._games.recall, resuming)
        dialer = Dialer(guest, bookmark, code_key, self._interface, self._flush)
        self._become(guest, None, dialer)
        if wait:
            guest.expect_host(self._loop.time())
        else:
            await dialer.connect()
        dialer.keep_connected()
        self._ticker = Ticker(self._tick)

    def notify(self, text: str) -> None:
        self._unheard.append(Notice(text))
        self._tell()

    def _become(self, guest: Guest, hosting: Hosting | None, dialer: "Dialer | None") -> None:
        if self._ticker:
            self._ticker.stop()
        self._guest, self.hosting, self._dialer, self._scene = guest, hosting, dialer, None

    async def _yield_to_rival(self, hosting: Hosting, predecessor: Bookmark | None) -> None:
        old, game = await watch_for_rivals(hosting, predecessor, self._interface)
        self._rivals = None
        await hosting.close(farewell=False)
        self.notify("Someone else is hosting this game, so you join them as a guest.")
        await self.dial(old, b"", True, game, wait=True)

    def _tick(self) -> None:
        self._guest.tick(self._loop.time())
        self._flush(only_news=True)

    def _send(self, data: bytes) -> None:
        if self._dialer:
            self._dialer.send(data)
        elif self.hosting:
            self._loop.call_soon(self.hosting.receive, LOCAL, self._identity.curve_key, data)

    def _flush(self, only_news: bool = False) -> None:
        """Save, and only then send."""
        guest, dialer = self._guest, self._dialer
        self._ready_unasked()
        out = guest.drain()
        saves: list[Save | Bookmark] = [save for save in out.saves if dialer or isinstance(save, Seed)]
        if dialer:
            saves += dialer.unsaved or ([dialer.bookmark] if out.durable and not saves else [])
            dialer.unsaved = []
        try:
            self._games.save(saves, out.durable)
        except SaveError as error:
            self._fail(error)
            return
        for data in out.sends:
            self._send(data)
        if dialer:
            dialer.notice_state()
        self._drive_bot()
        if self._recorder and guest.ledger and any(isinstance(event, GameEnded) for event in out.events):
            with suppress(SaveError):  # it is tried again, and reported, on closing
                self._recorder.write(self._games, guest.ledger)
        if out.events or not only_news:
            self._scene = None
            self._unheard += out.events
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

    def _ready_unasked(self) -> None:
        """A bot needs no time to read the summary."""
        guest, ledger = self._guest, self._guest.ledger
        between = ledger and guest.arrived and guest.in_game and ledger.live is None
        if self.auto and between and ledger and self._readied != (guest.room, ledger.checkpoint):
            self._readied = guest.room, ledger.checkpoint
            guest.ask(Ready())

    def _drive_bot(self) -> None:
        guest = self._guest
        turn = guest.turn() if self.auto or guest.has_stand_in else None
        if turn and guest.ledger and guest.room:
            pace = 0 if self.auto else guest.room.settings.pace
            self._bots.consider(guest.ledger.log.game, turn, self.auto or STAND_IN, pace)
        else:
            self._bots.rest()

    def _play_for_bot(self, cue: bytes, move: Move) -> None:
        turn = self._guest.turn()
        if turn and turn[0] == cue:
            self._guest.play([move], by_bot=True)
        self._flush()

    def _report_fault(self, brief: str, full: str) -> None:
        if self._fault_folder:
            with suppress(OSError):
                (self._fault_folder / "bot-fault.txt").write_text(full, encoding="utf-8")
                brief += f" The full report is in {self._fault_folder / 'bot-fault.txt'}."
        self.notify(brief)

    def _fail(self, error: SaveError) -> None:
        self._guest.end(Ending("failed", str(error)))
        self._unheard += self._guest.drain().events
        self._scene = None
        self._tell()
