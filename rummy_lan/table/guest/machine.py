"""A guest's state machine: bytes and the time go in; things to save, bytes to send and events come out.

Invariants:
- It believes nothing that its own ledger has not checked, and never rolls back.
- It posts only what its own ledger says is due, and only to the table that the log names.
- Whoever drives this saves what `drain` returns before sending it.
"""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field

from ...fair import private
from ...fair.keys import Identity, table_id
from ...rules import IllegalMove, Move, View
from ..errors import SaveError, Violation
from ..ledger.fold import DealMaker, Ledger
from ..ledger.hands import Entropy
from ..protocol import limits
from ..protocol.codec import Malformed, decode, encode
from ..protocol.entries import PrivateCards
from ..protocol.messages import (
    Bye,
    Entries,
    Farewell,
    FromGuest,
    FromHost,
    GuestMessage,
    Hello,
    Join,
    Offer,
    Parting,
    Refused,
    Request,
    Said,
    Sync,
    SyncReply,
    TableStatus,
)
from ..saves import Closed, Recall, Save, Seed
from . import changes, events
from .events import Event
from .liveness import Liveness
from .replica import Replica
from .snapshot import Ending


@dataclass(slots=True)
class Output:
    saves: list[Save] = field(default_factory=list)
    sends: list[bytes] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    durable: bool = False  # a secret is leaving, so the log that called for it must survive a power cut


class Guest:
    def __init__(
        self,
        identity: Identity,
        name: str,
        playing: bool,
        recall: Recall,
        resuming: bytes | None = None,
        entropy: Entropy = os.urandom,
        prepared: DealMaker | None = None,
    ) -> None:
        self.identity, self.name, self.playing = identity, name, playing
        self.status: TableStatus | None = None
        self.replica: Replica | None = None
        self.ending: Ending | None = None
        self.arrived = False  # up to date with the table, on this connection
        self.contact = Liveness()
        self.may_take_over = False
        self._recall, self._entropy, self._prepared = recall, entropy, prepared
        self._out = Output()
        self._repeat_posts = False
        self._left_behind: Ledger | None = None  # the old log, until a successor's is seen to carry it on
        self._prompted = b""  # the cue of the last YourMove
        self._celebrated = b""  # the game of the last GameEnded
        self._been_at = resuming  # the game that this person has been shown so far
        if resuming:
            self._follow(resuming)

    @property
    def ledger(self) -> Ledger | None:
        return self.replica.ledger if self.replica and self.replica.ledger.players else None

    def hello(self, host_curve_key: bytes, code_key: bytes = b"") -> bytes:
        """The first message of a connection."""
        ends = host_curve_key, self.identity.curve_key
        ticket = private.ticket(code_key, *ends) if code_key else b""
        game = self.replica.game if self.replica else None
        signature = self.identity.sign("hello", *ends)
        hello = Hello(limits.PROTOCOL_VERSION, self.identity.key, self.name, self.playing, ticket, signature, game)
        return encode(FromGuest(hello))

    def connected(self, host_curve_key: bytes, now: float) -> None:
        """The host has answered a hello. Pass its answer to `receive` next."""
        self.contact.make(table_id(host_curve_key), now)
        self.arrived = False

    def disconnected(self, now: float) -> None:
        self.arrived = False
        if self.contact.lose(now):
            self._out.events.append(events.HostChanged("lost", self.host_name))

    @property
    def is_connected(self) -> bool:
        return self.contact.table is not None

    @property
    def host_name(self) -> str:
        return self.ledger.host_name if self.ledger else self.status.host_name if self.status else "the host"

    @property
    def in_game(self) -> bool:
        return self.ledger is not None and not self.ledger.game.over

    def tick(self, now: float) -> None:
        """Call this about twice a second. The host's own player, who cannot lose the host, needs only `ping`."""
        if self.ending:
            return
        if self.contact.has_gone_quiet(now):
            self.disconnected(now)
        self.ping(now)
        seated = self.in_game and self.playing and self.replica is not None and self.replica.seat is not None
        if seated and not self.may_take_over and self.contact.grace_is_over(now):
            self.may_take_over = True
            self._out.events.append(events.HostChanged("may take over", self.host_name))

    def ping(self, now: float) -> None:
        if self.contact.ping_is_due(now):
            self._sync(now)
            self._repeat_posts = True

    def receive(self, data: bytes, now: float) -> None:
        if self.ending or not self.is_connected:
            return
        try:
            message = decode(data, FromHost).message
        except Malformed:
            return
        self.contact.heard = now
        try:
            match message:
                case Entries():
                    self._on_entries(message, now)
                case PrivateCards() if self.replica:
                    self.replica.hear(message)
                case TableStatus():
                    self._on_room(message, now)
                case SyncReply():
                    self._on_beat(message)
                case Said(key, name, text):
                    self._out.events.append(events.Chat(key, name, text, key == self.identity.key))
                case Refused(reason, cue):
                    if self.replica:
                        self.replica.refused(cue)
                    self._prompted = b"" if cue else self._prompted
                    self._out.events.append(events.Refusal(reason))
                case Farewell(why):
                    self._on_farewell(why, now)
        except Violation as violation:
            self.end(Ending("cheated", f"The game has stopped: the host ({self.host_name}) sent {violation}."))
        except SaveError as error:
            self.end(Ending("failed", str(error)))

    def play(self, moves: Sequence[Move], by_bot: bool = False) -> None:
        """Send these moves, one after another. Raises IllegalMove."""
        if self.replica is None or (not self.playing and not by_bot):
            raise IllegalMove("You are watching, not playing." if self.replica else "The game has not started.")
        if not self.arrived:
            raise IllegalMove("The table is out of reach just now. Your cards are safe.")
        if self.status and self.status.hold:
            raise IllegalMove("The table is paused.")
        if self.has_stand_in and not by_bot:
            raise IllegalMove("A bot is playing for you just now.")
        self.replica.plan(moves, by_bot)

    def ask(self, request: Request) -> None:
        if not self.is_connected:
            self._out.events.append(events.Refusal("The table is out of reach just now."))
            return
        if isinstance(request, Join):
            self.playing = request.playing
        self._send(request)

    @property
    def has_stand_in(self) -> bool:
        seat, ledger = self.replica.seat if self.replica else None, self.ledger
        return seat is not None and ledger is not None and (seat in ledger.lent or ledger.plays_for(seat) != seat)

    def turn(self) -> tuple[bytes, View] | None:
        """The cue and the view of a move that this machine owes, whether from its person or their stand-in."""
        replica = self.replica
        if replica is None or replica.move_pending or not self._may_post() or (self.status and self.status.hold):
            return None
        view = replica.view() if replica.is_due_to_move() else None
        return (replica.ledger.cue, view) if view else None

    def leave(self) -> None:
        """Close this machine's connection. The seat is kept."""
        if self.is_connected:
            self._send(Bye())
        self.end(Ending("closed", ""))

    def end(self, ending: Ending) -> None:
        if self.ending is None:
            self.ending, self.contact.table = ending, None
            if ending.kind == "cheated" and self.replica:
                self._out.saves.append(Closed(self.replica.game))
            self._out.events.append(events.Ended(ending))

    def drain(self) -> Output:
        out, replica = self._out, self.replica
        if replica:
            replica.playing = self.playing
            if self._may_post():
                posts = replica.posts(self._repeat_posts)
                out.sends += [encode(FromGuest(post)) for post in posts]
                out.durable = bool(posts) and replica.owes_share
                self._repeat_posts = False
                out.events += replica.own_cards()
                self._prompt()
            out.saves[:0] = replica.unsaved()
            out.durable |= any(isinstance(save, Seed) for save in out.saves)
        self._out = Output()
        return out

    def _may_post(self) -> bool:
        return self.arrived and self._is_at_its_table(self.ledger)

    def _is_at_its_table(self, ledger: Ledger | None) -> bool:
        """Whether this connection is to the table that the log names, and not to one that would take it over."""
        return ledger is not None and ledger.table == self.contact.table

    def _prompt(self) -> None:
        turn = None if self.has_stand_in or not self.playing else self.turn()
        if turn and turn[0] != self._prompted:
            self._out.events.append(events.YourMove(turn[1]))
        self._prompted = turn[0] if turn else b""

    def _send(self, message: GuestMessage) -> None:
        self._out.sends.append(encode(FromGuest(message)))

    def _sync(self, now: float) -> None:
        replica, self.contact.pinged = self.replica, now
        game, entries = (replica.game, len(replica.ledger.log)) if replica else (None, 0)
        hand_is_whole = replica is None or (replica.hand_is_whole and self.arrived)
        self._send(Sync(game, entries, self.contact.room_serial, hand_is_whole))

    def _follow(self, game: bytes) -> Replica:
        self._put_game_away()
        self.replica = Replica(game, self.identity, self._recall(game), self._entropy, self._prepared)
        return self.replica

    def _put_game_away(self) -> None:
        if self.replica:
            self._out.saves += self.replica.unsaved()
        if self.ledger and self.in_game:
            if not self._is_at_its_table(self.ledger):
                self._left_behind = self._left_behind or self.ledger
            elif self.status and self.status.game is None:
                self._out.events.append(events.HostChanged("set aside", self.host_name))
        self.replica = None

    def _on_room(self, status: TableStatus, now: float) -> None:
        if status.serial <= self.contact.room_serial:
            return
        before, is_first = self.status, not self.contact.room_serial
        self.status, self.contact.room_serial = status, status.serial
        if before and self.arrived:
            self._out.events += changes.of_room(before, status, self.identity.key)
        if is_first or (before and before.game != status.game):
            self._sync(now)

    def _on_beat(self, beat: SyncReply) -> None:
        replica, status = self.replica, self.status
        if beat.game != (replica and replica.game) or status is None or not self.contact.room_serial:
            return
        if replica:
            log = replica.ledger.log
            if beat.in_progress and beat.entries < beat.claimed and not self._is_at_its_table(replica.ledger):
                self._send(Offer(beat.entries, log.piece_from(beat.entries)))  # a take-over is gathering the log
                return
            if beat.entries:
                replica.compare(beat)
            if beat.entries > len(log):
                return
        if beat.in_progress:
            self._arrive()
        elif status.game is None:
            if self.in_game or not self.ledger:
                self._put_game_away()
            self._arrive()

    def _on_entries(self, batch: Entries, now: float) -> None:
        replica, is_new = self.replica, False
        if replica is None or replica.game != batch.game:
            if batch.first or self.status is None or batch.game != self.status.game:
                return
            replica, is_new = self._follow(batch.game), True
        happened = list(replica.take(batch))
        if self.ledger and (batch.more or is_new or self.ledger.game.over):
            self._sync(now)
        if batch.more:
            self.arrived = False
        if not self.arrived and replica.game == self._been_at:  # of all that it missed, only the verdicts
            self._out.events += [event for event in happened if isinstance(event, events.RoundEnded)]
        if self.ledger is None or batch.more or batch.first > len(replica.ledger.log):
            return
        if self._left_behind:
            self._check_succession(self._left_behind, replica.ledger)
        elif is_new and self.arrived:
            self._out.events.append(events.GameStarted(replica.ledger.names))
        if self.arrived:
            self._out.events += happened
        self._arrive()

    def _check_succession(self, old: Ledger, new: Ledger) -> None:
        self._left_behind, self.arrived = None, False
        if old.log.game not in new.earlier_games:
            return  # the successor has gone on to another game
        if old.log.hashes[old.must_keep(self.identity.key) - 1] not in new.log.hashes:
            reason = f"{new.host_name} carried on without your last round. To play on from there, use `rummy join`."
            self.replica = None
            self.end(Ending("refused", reason))
            return
        self.contact.lost_since = None  # the host is a new one, and so is not "back"
        self._out.events.append(events.HostChanged("taken over", new.host_name))

    def _arrive(self) -> None:
        if self.ending:
            return
        if self.replica and self.status:
            self.replica.check_claims(self.status)
        if not self.arrived:
            if self.contact.lost_since is not None and self._is_at_its_table(self.ledger):
                self._out.events.append(events.HostChanged("back", self.host_name))
            self.arrived, self._repeat_posts, self.contact.lost_since, self.may_take_over = True, True, None, False
            self._prompted = b""
            self._out.events.append(events.Arrived())
        ledger = self.ledger
        self._been_at = ledger.log.game if ledger else None
        if ledger and ledger.game.over and ledger.log.game != self._celebrated:
            self._celebrated = ledger.log.game
            self._out.events.append(events.GameEnded(ledger.names, ledger.game))

    def _on_farewell(self, why: Parting, now: float) -> None:
        if why == "closed" and self.in_game:
            self.arrived = False
            self.contact.lose(now - limits.GRACE)  # it may be resumed, or be taken over with no more waiting
            self._out.events.append(events.HostChanged("closed", self.host_name))
            return
        # It may have been displaced only by a late hello of its own. A real twin keeps at it.
        if why == "forgotten" or (why == "elsewhere" and self.contact.displacements.spend(now)):
            self.disconnected(now)
            return
        if why == "kicked" and self.replica:
            self._out.saves.append(Closed(self.replica.game))
        self.end(changes.PARTINGS[why])
