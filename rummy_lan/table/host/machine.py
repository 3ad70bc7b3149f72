"""The host's state machine: bytes and the time go in; things to save and bytes to send come out.

Invariants:
- Only the referee writes the log, and every entry passes the same ledger that the guests run.
- A connection is sent nothing about the table until its hello is accepted, and only its own seat's cards.
- Whoever drives this saves what `drain` returns before sending it.
"""

from itertools import takewhile

from ...fair import private
from ...fair.keys import is_signed
from ...rules import IllegalMove, Move, View
from ..errors import Violation
from ..protocol import limits
from ..protocol.codec import Malformed, decode, encode
from ..protocol.messages import (
    Bye,
    Farewell,
    FromGuest,
    Hello,
    Offer,
    Parting,
    Refused,
    Request,
    Say,
    Submit,
    Sync,
    SyncReply,
    TableStatus,
)
from ..saves import Member, Save, SavedTable
from ..text import clean_name
from .feed import Feed, Sends
from .requests import Denied, Requests
from .roster import Connection
from .table import Table

LOCAL = b"local"
"""The connection of the host's own player. A socket's connections never have this id: see `_visitor`."""


class Host:
    def __init__(self, table: Table) -> None:
        self.table, self._roster, self._feed = table, table.roster, Feed()
        self._controls = Requests(self.table, self._feed)
        self._saved_charter = b""
        self.owes_spectators = False  # a `drain` without spectators has left them behind
        self._room_made_at: object = None  # None once the room may have changed
        self._players_have: int | None = None  # the length of the log as last sent; None once that is not all

    def admits(self, curve_key: bytes) -> bool:
        """Whether to let this key finish a handshake at all."""
        charter = self.table.charter
        if any(member.curve_key == curve_key for member in charter.barred):
            return False
        return not charter.locked or any(member.curve_key in (curve_key, b"") for member in charter.members)

    def receive(self, connection: bytes, curve_key: bytes, data: bytes, now: float) -> None:
        """`curve_key` is the key that the transport has authenticated."""
        visitor = self._visitor(connection, curve_key, now)
        if visitor is None:
            return
        visitor.heard = now
        if not (visitor.local or visitor.messages.spend(now)):
            self._warn(visitor, "Too many messages: slow down.", now)
            return
        try:
            if len(data) > limits.MAX_MESSAGE:
                raise Malformed
            message = decode(data, FromGuest).message
        except Malformed:
            self._warn(visitor, "That message could not be read, or was too large.", now)
            return
        match message, visitor.member:
            case Hello() as hello, None:
                self._greet(visitor, hello, now)
            case Sync(), None:  # it fell silent and was dropped, and has not noticed
                self._feed.send(visitor, Farewell("forgotten"))
            case Submit() as submit, Member() as member:
                self._submit(visitor, member, submit)
            case Sync() as sync, Member() as member:
                self._sync(visitor, member, sync)
                if not self.table.is_taking_over:
                    return  # only a take-over waits on what the guests have
            case Offer() as offer, Member():
                self._pool(offer)
            case Bye(), Member() as member:
                self._roster.departed.add(member.key)
                self.table.owed_the_end.discard(member.key)
                self._drop(visitor, now)
            case request, Member() as member if isinstance(request, Request):
                self._request(visitor, member, request, now)
        self.table.advance(now)

    def tick(self, now: float) -> None:
        """Call this about twice a second, and at `wake_at`."""
        silent = [v for v in self._roster.visitors.values() if not v.local and now - v.heard > limits.SILENT_AFTER]
        for visitor in silent:
            self._drop(visitor, now)
        if any(visitor.playing for visitor in silent):
            self.table.notice_silence(now)
        self.table.advance(now)

    @property
    def wake_at(self) -> float | None:
        return self.table.sequencer.wake_at if self.table.sequencer else None

    @property
    def status(self) -> TableStatus | None:
        return self._feed.status

    def bot_turn(self) -> tuple[bytes, View] | None:
        """The cue and the view of a move that the host owes for a bot or a stand-in."""
        sequencer = self.table.sequencer
        view = sequencer.bot_view() if sequencer and not self.table.hold else None
        return (sequencer.ledger.cue, view) if sequencer and view else None

    def play_for_bot(self, cue: bytes, move: Move, now: float) -> None:
        """Does nothing if the game has moved on since `cue`."""
        sequencer = self.table.sequencer
        if sequencer and sequencer.ledger.cue == cue and not self.table.hold:
            sequencer.play_for_bot(move)
            self.table.advance(now)

    def close(self) -> None:
        self._feed.broadcast(self._roster.connected.values(), Farewell("closed"))

    def drain(self, spectators: bool = True) -> tuple[list[Save], Sends]:
        """What to save, then what to send. Spectators can be left for a moment, so as not to delay the players."""
        table, feed = self.table, self._feed
        table.save_log()
        milestone = table.hold, table.ledger, table.ledger and table.ledger.live
        if milestone != self._room_made_at:
            self._room_made_at, self._players_have = milestone, None
            feed.publish(table.status())
            self._save_charter()
        length = len(table.ledger.log) if table.ledger else 0
        if length != self._players_have:
            players, self._players_have = self._first_served(), length
            self._update(players)
            self.owes_spectators = len(self._roster.connected) > len(players)
        if spectators and self.owes_spectators:
            self.owes_spectators = False
            feed.update(self._roster.connected.values())
        saves, sends = table.saves[:], feed.sends
        table.saves.clear()
        feed.sends = []
        return saves, sends

    def _first_served(self) -> list[Connection]:
        """The other players, then the host's own."""
        own, connected = self.table.identity.key, self._roster.connected
        return [connected[key] for key in (*(key for key in self.table.seated if key != own), own) if key in connected]

    def _update(self, visitors: list[Connection]) -> None:
        self._feed.update(visitors)
        if sequencer := self.table.sequencer:
            for visitor in visitors:
                self._feed.tell_cards(visitor, sequencer)

    def _save_charter(self) -> None:
        charter = self.table.charter
        charter.members = list(self._roster.members.values())
        packed = encode(charter)
        if packed != self._saved_charter and not self.table.is_taking_over:
            self._saved_charter = packed
            self.table.saves.append(decode(packed, SavedTable))  # a copy, as it is now

    def _visitor(self, connection: bytes, curve_key: bytes, now: float) -> Connection | None:
        visitors = self._roster.visitors
        if connection not in visitors and len(visitors) < 2 * limits.MAX_GUESTS:
            local = connection == LOCAL and curve_key == self.table.identity.curve_key
            if local or connection != LOCAL:
                visitors[connection] = Connection(connection, curve_key, now, local)
        visitor = visitors.get(connection)
        return visitor if visitor and visitor.curve_key == curve_key else None

    def _warn(self, visitor: Connection, reason: str, now: float) -> None:
        if now - visitor.warned >= 1:
            visitor.warned = now
            self._feed.send(visitor, Refused(reason))

    def _drop(self, visitor: Connection, now: float) -> None:
        self._roster.drop(visitor, now)
        self._room_made_at = None

    def _greet(self, visitor: Connection, hello: Hello, now: float) -> None:
        table, roster = self.table, self._roster
        if why := self._why_not_admit(visitor, hello):
            self._feed.send(visitor, Farewell(why))
            return
        if earlier := roster.connected.get(hello.key):
            self._feed.send(earlier, Farewell("elsewhere"))
            roster.drop(earlier, now)
        if table.charter.headless and hello.playing and hello.resuming:
            table.take_up_again(hello.resuming, hello.key, now)
        names = table.ledger.names if table.ledger else ()
        member = roster.admit(visitor, hello.key, clean_name(hello.name), table.seated, names)
        if hello.playing or hello.key not in table.seated:
            roster.set_playing(visitor, member, hello.playing)
        if hello.resuming is None:
            roster.resting.discard(hello.key)
        self._room_made_at = None

    def _why_not_admit(self, visitor: Connection, hello: Hello) -> Parting | None:
        table, charter = self.table, self.table.charter
        ends = table.curve_key, visitor.curve_key
        if hello.version != limits.PROTOCOL_VERSION:
            return "version"
        if not is_signed(hello.key, hello.signature, "hello", *ends):
            return "code"
        if any(member.key == hello.key for member in charter.barred):
            return "kicked"
        if visitor.local or hello.key in table.seated:
            return None
        if hello.key not in self._roster.members:
            if charter.code and not private.is_ticket(hello.ticket, charter.code_key, *ends):
                return "code"
            if charter.locked:
                return "locked"
        full = len(self._roster.connected) >= limits.MAX_GUESTS and hello.key not in self._roster.connected
        return "full" if full else None

    def _request(self, visitor: Connection, member: Member, request: Request, now: float) -> None:
        if not isinstance(request, Say):
            self._room_made_at = None
        try:
            self._controls.handle(visitor, member, request, now)
        except Denied as denial:
            self._feed.send(visitor, Refused(str(denial)))

    def _submit(self, visitor: Connection, member: Member, submit: Submit) -> None:
        table, sequencer = self.table, self.table.sequencer
        if sequencer is None or submit.cue != sequencer.ledger.cue:
            return  # a repeat, or late: the guest will see what came instead
        if sequencer.ledger.seat_of(member.key) != submit.post.party:
            self._feed.send(visitor, Refused("That is not your seat.", submit.cue))
            return
        try:
            if sequencer.submit(submit.post, held=table.hold is not None):
                visitor.messages.refund()
        except (IllegalMove, Violation) as refusal:
            reason = refusal.__cause__ or refusal
            words = str(reason) if isinstance(reason, IllegalMove) else f"The host refused {reason}."
            self._feed.send(visitor, Refused(words, submit.cue))

    def _sync(self, visitor: Connection, member: Member, sync: Sync) -> None:
        table = self.table
        log, current = table.log_of(sync.game), table.ledger.log if table.ledger else None
        length, head = (len(log), log.head) if log else (0, b"")
        self._feed.send(
            visitor, SyncReply(sync.game, sync.entries, length, head, in_progress=log is current is not None)
        )
        if log and (log is current or sync.entries < len(log)):
            visitor.log, visitor.entries_sent = log, sync.entries
        else:
            table.owed_the_end.discard(member.key)
            visitor.log, visitor.entries_sent = current, 0
        visitor.catching_up, visitor.room_sent = False, sync.status
        if not sync.hand_is_whole:
            visitor.told = b"", 0
        self._update([visitor])

    def _pool(self, offer: Offer) -> None:
        ledger = self.table.ledger
        if ledger and self.table.is_taking_over and offer.first <= len(ledger.log):
            try:
                for raw in takewhile(ledger.log.is_by_host, offer.entries[len(ledger.log) - offer.first :]):
                    next(ledger.follow([raw]))
            except Violation:
                pass  # all that the old host did sign has been kept
