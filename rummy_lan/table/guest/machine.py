"""A guest's state machine: bytes and the time go in; things to save, bytes to send and events come out.

Invariants:
- It believes nothing that its own ledger has not checked, and never rolls a log back.
- It posts only what its own ledger says is due, and only to the table that the log names.
- Whoever drives this saves what `drain` returns before sending it.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from ...fair import private
from ...fair.keys import Identity, table_id
from ...rules import IllegalMove, Move, View
from ..errors import SaveError, Violation
from ..hands import Entropy
from ..ledger.fold import DealMaker, Ledger
from ..protocol import limits
from ..protocol.codec import Malformed, decode, encode
from ..protocol.entries import PrivateCards
from ..protocol.messages import (
    Alive,
    Answer,
    Ask,
    Away,
    Bye,
    Challenge,
    Entries,
    Farewell,
    FromGuest,
    FromHost,
    Given,
    GuestMessage,
    Hello,
    HostMessage,
    Join,
    Ladder,
    Next,
    Offer,
    Parting,
    Redirect,
    Refused,
    Request,
    Said,
    Standing,
    Sync,
    SyncReply,
    TableStatus,
)
from ..saves import Closed, Recall, Reopened, Save, Seed
from . import changes, events
from .events import Event
from .replica import Replica
from .snapshot import Ending
from .states import Liveness, State

_REQUESTS_REPEATED = 5  # with each ping
_ENTRIES_AUDITED_AT_ONCE = 25


class User(NamedTuple):
    """The person whom a guest acts for, and what it needs from their machine."""

    identity: Identity
    name: str
    recall: Recall
    entropy: Entropy
    auto: bool = False  # a bot plays their seat
    local: bool = False  # the host runs in this process, and saves the log for both
    prepared: DealMaker | None = None  # a lesson's deal


@dataclass(slots=True)
class Output:
    saves: list[Save] = field(default_factory=list)
    sends: list[bytes] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    durable: bool = False  # a secret is leaving, so the log that called for it must survive a power cut


class Guest:
    def __init__(self, user: User, playing: bool, resuming: bytes | None, now: float, any_table: bool = False) -> None:
        """With `any_table`, the host may set `redirect` instead of letting this guest in."""
        self.identity, self.name, self.playing = user.identity, user.name, playing
        self.status: TableStatus | None = None
        self.ladder: Ladder | None = None
        self.redirect: Redirect | None = None
        self._any_table = any_table
        self.replica: Replica | None = None
        self.ending: Ending | None = None
        self.liveness = Liveness(now)
        self.leaving = False  # the person has said that a bot may have their hand, so their seed may go to the host
        self.unanswered: dict[int, Request] = {}  # by serial
        self._user, self._run, self._next_request = user, user.entropy(8), 0
        self._out = Output()
        self._left_behind: Ledger | None = None  # the last table's log, until this one's has arrived
        self._rated_game: bytes | None = None  # the last whose effect on the ladder has been told
        if resuming:
            self._follow(resuming)

    @property
    def state(self) -> State:
        return self.liveness.state

    @property
    def ledger(self) -> Ledger | None:
        return self.replica.ledger if self.replica and self.replica.ledger.players else None

    @property
    def host_name(self) -> str:
        return self.ledger.host_name if self.ledger else self.status.host_name if self.status else "the host"

    @property
    def in_game(self) -> bool:
        return self.ledger is not None and not self.ledger.game.over

    @property
    def seat(self) -> int | None:
        """In the game in progress."""
        return self.replica.seat if self.replica and self.in_game else None

    @property
    def has_stand_in(self) -> bool:
        return self.ledger is not None and self.seat in self.ledger.lent

    @property
    def ladder_moves(self) -> tuple[Standing, ...]:
        """Those whom the game that has just ended has rated."""
        if self.ladder is None or self.replica is None or self.in_game:
            return ()
        return self.ladder.moved_by(self.replica.game)

    @property
    def may_take_over(self) -> bool:
        return self.state in ("gone", "closed") and self.playing and self.seat is not None

    @property
    def is_owed_an_answer(self) -> bool:
        """Whether to stay a moment before closing: a request, or the seed of someone leaving, is still on its way."""
        has_seed_to_give = self.leaving and self.replica is not None and self.replica.keeps_needed_seed
        return self.liveness.is_connected and (bool(self.unanswered) or has_seed_to_give)

    def hello(self, host_curve_key: bytes, code_key: bytes = b"", finished_game: bytes | None = None) -> bytes:
        """The first message of a connection."""
        ends = host_curve_key, self.identity.curve_key
        hello = Hello(
            limits.PROTOCOL_VERSION, self.identity.key, self.name, self.playing,
            private.ticket(code_key, *ends) if code_key else b"", self.identity.sign("hello", *ends),
            finished_game or (self.replica.game if self.replica else None),
            self._run, min(self.unanswered, default=self._next_request), self._user.auto,
            self._any_table and self.status is None,
        )  # fmt: skip
        return encode(FromGuest(hello))

    def connected(self, host_curve_key: bytes, now: float, finished_game: bytes | None = None) -> None:
        """The host has answered a hello. Pass its answer to `receive` next."""
        self.liveness.connect(table_id(host_curve_key), now)
        if finished_game and self.replica and self.replica.game != finished_game:
            self._follow(finished_game)

    def disconnected(self, now: float) -> None:
        if self.liveness.disconnect("lose", now):
            self._tell(events.HostChanged("lost", self.host_name))

    def tick(self, now: float) -> None:
        """Call this every `limits.TICK`."""
        liveness = self.liveness
        is_overdue = self.state == "connecting" and self.replica and now - liveness.heard > limits.DUPLICATE_WAIT * 2
        if liveness.is_silent(now) or is_overdue:
            self.disconnected(now)
        if liveness.ping_is_due(now):
            self._sync(now)
            self._repeat()
        if liveness.grace_runs_out(now):
            self._offer_take_over()

    def receive(self, data: bytes, now: float) -> None:
        if not self.liveness.is_connected:
            return
        try:
            message = decode(data, FromHost).message
        except Malformed:
            return
        self.liveness.heard = now
        with self._ending_on_failure():
            self._handle(message, now)

    def audit_some(self) -> None:
        """Check a little more of a long game that was shown before it was audited. Call it while that lasts."""
        if self.replica and self.replica.is_auditing:
            with self._ending_on_failure():
                self.replica.audit(_ENTRIES_AUDITED_AT_ONCE)
                if not self.replica.is_auditing:
                    self._tell(events.EarlierRoundsChecked(), *self.replica.ending())
                    self._tell_ladder_moves()

    def hand_over(self) -> None:
        """Let a bot play on at the host's machine, which is given this round's seed. The seat is kept."""
        self.leaving = True
        self.ask(Away(True))

    def play(self, moves: Sequence[Move], by_bot: bool = False) -> None:
        """Send these moves, one after another. Raises IllegalMove."""
        if self.replica is None or (not self.playing and not by_bot):
            raise IllegalMove("You are watching, not playing." if self.replica else "The game has not started.")
        if self.state != "present":
            raise IllegalMove("The table is out of reach just now. Your cards are safe.")
        if self.status and self.status.hold:
            raise IllegalMove("The table is paused.")
        if self.has_stand_in and not by_bot:
            raise IllegalMove("A bot is playing for you just now.")
        self.replica.plan(moves, by_bot)

    def ask(self, request: Request) -> None:
        """Send a request, and again until it is answered. Only a change of seat can wait for a host that is lost."""
        if isinstance(request, Join):
            self.playing, self.leaving = request.playing, not request.playing
            if self.replica and self.in_game and (self.playing or self.seat is not None):
                self._out.saves.append((Reopened if self.playing else Closed)(self.replica.game))
        elif not self.liveness.is_connected:
            self._tell(events.Refusal("The table is out of reach just now."))
            return
        self.unanswered[self._next_request] = request
        self._send(Ask(self._next_request, request))
        self._next_request += 1

    def turn(self) -> tuple[bytes, View] | None:
        """The `reply_to` and the view of a move that this machine owes, whether from its person or their stand-in."""
        replica = self.replica
        if replica is None or replica.move_pending or not self._may_post() or (self.status and self.status.hold):
            return None
        view = replica.view() if replica.is_due_to_move() else None
        return (replica.ledger.reply_to, view) if view else None

    def leave(self) -> None:
        """Close this machine's connection. The seat is kept."""
        self.say_goodbye()
        self.end(Ending("closed", ""))

    def say_goodbye(self) -> None:
        self._send(Bye())

    def end(self, ending: Ending) -> None:
        if self.liveness.fire("end"):
            self.ending = ending
            if ending.kind == "cheated" and self.replica:
                self._out.saves.append(Closed(self.replica.game))
            self._tell(events.Ended(ending))

    def drain(self) -> Output:
        out, replica = self._out, self.replica
        if replica:
            if self._may_post():
                posts = replica.posts(self.playing, self.leaving)
                out.sends += [encode(FromGuest(post)) for post in posts]
                out.durable = bool(posts) and replica.owes_share
                out.events += replica.own_cards(self.playing, by_bot=self.has_stand_in or self._user.auto)
                out.events += replica.prompt(self.turn() if self.playing and not self.has_stand_in else None)
            out.saves += replica.unsaved()
        if self._user.local:
            out.saves = [save for save in out.saves if isinstance(save, Seed)]
        out.durable |= any(isinstance(save, Seed) for save in out.saves)
        self._out = Output()
        return out

    @contextmanager
    def _ending_on_failure(self) -> Iterator[None]:
        try:
            yield
        except Violation as violation:
            self.end(Ending("cheated", f"The game has stopped: the host ({self.host_name}) sent {violation}."))
        except SaveError as error:
            self.end(Ending("failed", str(error)))

    def _handle(self, message: HostMessage, now: float) -> None:  # noqa: C901
        match message:
            case Entries():
                self._on_entries(message, now)
            case Next() if self.replica:
                self._on_next(self.replica, message, now)
            case PrivateCards() if self.replica:
                self.replica.hear(message)
            case TableStatus():
                self._on_status(message, now)
            case SyncReply():
                self._on_sync_reply(message)
            case Said(key, name, text):
                self._tell(events.Chat(key, name, text, key == self.identity.key))
            case Given(seat, to, by):
                self._tell(events.SeatGiven(seat.key, seat.name, to.name, by, to.key == self.identity.key))
            case Answer(serial, refusal):
                if self.unanswered.pop(serial, None) and refusal:
                    self._tell(events.Refusal(refusal))
            case Refused(reason, reply_to):
                if self.replica:
                    self.replica.refused(reply_to)
                self._tell(events.Refusal(reason))
            case Challenge(nonce):
                self._send(Alive(nonce))
            case Ladder() | Redirect():
                self._on_always_on(message)
            case Farewell(why):
                self._on_farewell(why, now)

    def _on_always_on(self, message: Ladder | Redirect) -> None:
        """What only an always-on host sends."""
        match message:
            case Ladder(serial) if serial > self.liveness.ladder_serial:
                self.ladder, self.liveness.ladder_serial = message, serial
                self._tell_ladder_moves()
            case Redirect() if self._any_table and self.status is None:
                self.redirect = message

    def _offer_take_over(self) -> None:
        if self.may_take_over:
            self._tell(events.HostChanged("may take over", self.host_name))

    def _may_post(self) -> bool:
        return self.state == "present" and self._is_at_its_table() and not (self.replica and self.replica.is_auditing)

    def _is_at_its_table(self) -> bool:
        """Whether this connection is to the table that the log names, and not to another with a claim to the game."""
        return self.ledger is not None and self.ledger.table == self.liveness.table

    def _tell(self, *happened: Event) -> None:
        self._out.events += happened

    def _send(self, message: GuestMessage) -> None:
        if self.liveness.is_connected:
            self._out.sends.append(encode(FromGuest(message)))

    def _sync(self, now: float) -> None:
        replica, self.liveness.pinged = self.replica, now
        game, entries = (replica.game, replica.held) if replica else (None, 0)
        hand_is_whole = replica is None or (replica.hand_is_whole and self.state == "present")
        self._send(Sync(game, entries, self.liveness.status_serial, hand_is_whole, self.liveness.ladder_serial))

    def _repeat(self) -> None:
        """Send again whatever the host has not answered."""
        for serial, request in islice(self.unanswered.items(), _REQUESTS_REPEATED):
            self._send(Ask(serial, request))
        if self.replica:
            self.replica.repeat_posts()

    def _follow(self, game: bytes) -> Replica:
        user = self._user
        self._put_game_away()
        self.replica = Replica(game, self.identity, user.recall(game), user.entropy, user.prepared)
        if self.playing and self.ledger:
            self._out.saves.append(Reopened(game))
        return self.replica

    def _put_game_away(self) -> None:
        if self.replica:
            self._out.saves += self.replica.unsaved()
        if self.ledger and self.in_game:
            if not self._is_at_its_table():
                self._left_behind = self._left_behind or self.ledger
            elif self.status and self.status.game is None:
                self._tell(events.HostChanged("set aside", self.host_name))
        self.replica = None

    def _on_status(self, status: TableStatus, now: float) -> None:
        if status.serial <= self.liveness.status_serial:
            return
        before, is_first = self.status, not self.liveness.status_serial
        self.status, self.liveness.status_serial = status, status.serial
        if before and self.state == "present":
            self._tell(*changes.of_status(before, status, self.identity.key, self.ledger))
            if before.hold and not status.hold:
                self._repeat()
        if is_first or (before and before.game != status.game):
            self._sync(now)

    def _on_sync_reply(self, reply: SyncReply) -> None:
        replica, status = self.replica, self.status
        if reply.game != (replica and replica.game) or status is None or not self.liveness.status_serial:
            return
        if replica:
            log = replica.ledger.log
            replica.compare(reply)
            is_unknown_there = not reply.entries and status.game is None and self.in_game and self._is_at_its_table()
            if reply.entries < reply.claimed and (reply.in_progress or is_unknown_there):
                self._send(Offer(reply.entries, log.piece_from(reply.entries), len(log)))
            if reply.entries > len(log) or (reply.in_progress and reply.entries < reply.claimed):
                return  # one of the two is still catching up
        if reply.in_progress:
            self._arrive()
        elif status.game is None:
            if self.in_game or not self.ledger:
                self._put_game_away()
            self._arrive()

    def _on_next(self, replica: Replica, news: Next, now: float) -> None:
        log, first = replica.ledger.log, news.first
        if 0 < first <= len(log) and log.hashes[first - 1][:4] == news.after:
            self._on_entries(Entries(replica.game, first, log.from_tails(first, news.tails), more=False), now)
        elif first > replica.held:
            self._sync(now)

    def _on_entries(self, batch: Entries, now: float) -> None:
        replica, is_new = self.replica, False
        if replica is None or replica.game != batch.game:
            if batch.first or self.status is None or batch.game != self.status.game:
                return
            replica, is_new = self._follow(batch.game), True
        happened, has_gap = list(replica.take(batch)), batch.first > replica.held
        if batch.more or is_new or has_gap or (self.ledger and self.ledger.game.over):
            self._sync(now)
        if batch.more or self._left_behind:
            self.liveness.fire("fall behind")
        if self.state != "present":
            replica.missed(happened)
        elif self.ledger:
            self._tell(*([events.GameStarted(self.ledger.names)] if is_new else []), *happened)
        if self.ledger and not batch.more and batch.first + len(batch.entries) == len(replica.ledger.log):
            self._arrive()

    def _arrive(self) -> None:
        """This guest has all that the host has."""
        replica, was_away = self.replica, self.state == "returning"
        if replica and self.status:
            replica.check_claims(self.status, is_local=self._user.local)
        if self.liveness.fire("catch up"):
            if self._left_behind and self.ledger:
                self._change_tables(self._left_behind, self.ledger)
            elif was_away and (self.ledger is None or self._is_at_its_table()):
                self._tell(events.HostChanged("back", self.host_name))
            self._left_behind = None
            self._tell(*(replica.catch_up() if replica else ()), events.Arrived())
            self._repeat()
        if replica:
            self._tell(*replica.ending())
            self._tell_ladder_moves()

    def _tell_ladder_moves(self) -> None:
        replica, rows = self.replica, self.ladder_moves
        if (
            rows
            and replica
            and self._rated_game != replica.game
            and self.state == "present"
            and not replica.is_auditing
        ):
            self._rated_game = replica.game
            self._tell(events.LadderMoved(rows))

    def _change_tables(self, old: Ledger, new: Ledger) -> None:
        if new.start.game != old.start.game:
            return  # that table has gone on to another game
        if not self.liveness.ladder_serial:
            self.ladder = None  # it was the old host's
        dropped = bool(old.audited) and old.audited[-1].head not in new.log.hashes
        is_successor = len(new.handovers) >= len(old.handovers)
        if old.log.game not in new.earlier_games:  # those are closed when the new log is saved
            self._out.saves.append(Closed(old.log.game, superseded=True))
        self._tell(events.HostChanged("taken over" if is_successor else "rejoined", new.host_name, dropped))

    def _on_farewell(self, why: Parting, now: float) -> None:
        if why == "forgotten":
            self.disconnected(now)
        elif why == "moved":
            self.liveness.disconnect("send on" if self.in_game else "lose", now)
        elif why == "closed" and self.in_game:
            self.liveness.disconnect("close", now)
            self._tell(events.HostChanged("closed", self.host_name))
            self._offer_take_over()
        else:
            if why == "kicked" and self.replica:
                self._out.saves.append(Closed(self.replica.game))
            self.end(changes.parting(why, self.name))
