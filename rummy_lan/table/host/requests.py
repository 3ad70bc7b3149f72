"""What people may ask of a table, apart from moves, and who may ask it."""

from collections import deque
from dataclasses import dataclass, field

from ..browser_seats import seats_to_give
from ..protocol import limits
from ..protocol.messages import (
    BUILT_IN_BOTS,
    Answer,
    Ask,
    Away,
    Begin,
    Configure,
    Given,
    GiveSeat,
    GoOn,
    Join,
    Kick,
    Lock,
    Pause,
    Ready,
    Request,
    Said,
    Say,
    Settings,
    Sleep,
)
from ..protocol.text import clean, names_meant
from ..saves import Member
from .connections import Connections
from .feed import Feed
from .roster import Connection
from .table import Table


class _Denied(Exception):
    """A request that is refused. The message is for the person who made it."""


@dataclass(slots=True)
class _Progress:
    """How far one process's requests have got. It outlives a connection, so that none is carried out twice."""

    run: bytes
    next: int
    refused: deque[Answer] = field(default_factory=lambda: deque(maxlen=8))


class Requests:
    def __init__(self, table: Table, connections: Connections, feed: Feed) -> None:
        self._table, self._roster, self._connections, self._feed = table, table.roster, connections, feed
        self._progress: dict[bytes, _Progress] = {}

    def handle(self, connection: Connection, ask: Ask, now: float) -> None:
        """One that comes early is passed over: its guest sends it again, after those before it."""
        progress = self._progress_of(connection)
        if ask.serial == progress.next:
            progress.next += 1
            try:
                self._carry_out(connection, self._roster.members[connection.key], ask.request, now)
            except _Denied as denial:
                progress.refused.append(Answer(ask.serial, str(denial)))
        if ask.serial < progress.next:
            refusal = next((answer for answer in progress.refused if answer.serial == ask.serial), None)
            self._feed.send(connection, refusal or Answer(ask.serial, ""))

    def _progress_of(self, connection: Connection) -> _Progress:
        progress = self._progress.get(connection.key)
        if progress is None or progress.run != connection.run:
            self._progress = {key: each for key, each in self._progress.items() if key in self._roster.members}
            progress = self._progress[connection.key] = _Progress(connection.run, 0)
        progress.next = max(progress.next, connection.next_request)  # another table may have answered some
        return progress

    def _carry_out(self, connection: Connection, member: Member, request: Request, now: float) -> None:
        table, roster = self._table, self._roster
        if isinstance(request, Begin | Configure | GiveSeat | GoOn | Kick | Lock):
            self._require_controls(member)
        match request:
            case Begin(afresh):
                self._begin(member, afresh, now)
            case Ready(rematch):
                roster.agree_to_play(member.key, ready=table.ledger.live is None if table.ledger else rematch)
            case Configure(settings):
                self._configure(settings)
            case Pause(paused):
                self._pause(member, paused, now)
            case GoOn(reply_to):
                self._go_on(member, reply_to)
            case Away(away, seat):
                self._lend(member, away, seat, now)
            case Join(playing):
                roster.set_playing(member.key, playing)
                roster.agree_to_play(member.key)
            case Kick(name):
                self._kick(member, name, now)
            case Lock(locked):
                (table.access.lock if locked else table.access.unlock)(table.seated)
            case Sleep(asleep):
                connection.asleep = asleep
            case GiveSeat(name, to):
                self._give_seat(member, name, to)
            case Say(text):
                self._say(connection, member, text, now)

    def _require_controls(self, member: Member) -> None:
        if member.key != self._table.controller:
            in_control = self._roster.members.get(self._table.controller or b"")
            raise _Denied(f"Only {in_control.name if in_control else 'a seated player'} can do that.")

    def _begin(self, member: Member, afresh: bool, now: float) -> None:
        table = self._table
        if table.state == "taking over":
            table.go_on(now)
            return
        if table.ledger and not afresh:
            raise _Denied("The game has already started.")
        if table.ledger and table.seated != [member.key]:
            raise _Denied("Only a solo game can be started afresh.")
        self._roster.agree_to_play(member.key)
        if not any(self._roster.wants_a_game(player.key) for player in self._roster.players()):
            raise _Denied("Nobody has a seat yet.")
        table.put_away(resumable=False)
        table.begin(now)

    def _configure(self, wanted: Settings) -> None:
        table, current = self._table, self._table.settings
        if table.ledger and (wanted.rules, wanted.sealed) != (current.rules, current.sealed):
            raise _Denied("The rules and the deal cannot change during a game.")
        if wanted.bots != current.bots:
            if not set(wanted.levels) <= set(BUILT_IN_BOTS):  # a guest must never name code for the host to run
                raise _Denied(f"The bots can be {', '.join(BUILT_IN_BOTS)}.")
            if table.ledger:
                raise _Denied("The bots cannot change during a game.")
        table.configure(wanted)

    def _pause(self, member: Member, paused: bool, now: float) -> None:
        table = self._table
        if table.state == "lobby":
            raise _Denied("No game is in progress.")
        if member.key not in table.seated and member.key != table.controller:
            raise _Denied("Only the players can pause the table or go on.")
        if paused:
            if not table.pause(by=member.name):
                raise _Denied("The table is already paused.")
        elif table.state == "playing":
            raise _Denied("The table is not paused.")
        elif table.state != "paused" and member.key != table.controller:
            raise _Denied("The table is waiting for people to come back. Only the host can go on without them.")
        else:
            table.go_on(now)

    def _go_on(self, member: Member, reply_to: bytes) -> None:
        sequencer = self._table.sequencer if self._table.state == "playing" else None
        wait = sequencer.waiting.wait() if sequencer and sequencer.ledger.reply_to == reply_to else None
        if sequencer is None or wait is None:
            raise _Denied("The table is no longer waiting for them.")
        if not wait.may_go_on:
            raise _Denied(f"They get {limits.GRACE:g} seconds to come back first.")
        sequencer.go_on(by=member.name)

    def _lend(self, member: Member, away: bool, seat: int | None, now: float) -> None:
        sequencer = self._table.sequencer
        if sequencer is None:
            raise _Denied("No game is in progress.")
        owner = member if seat is None else self._roster.members.get(sequencer.ledger.people.get(seat, b""))
        if owner is None or owner.key not in self._table.seated:
            raise _Denied("You have no seat in this game." if seat is None else "No person is in that seat.")
        if owner is member:
            sequencer.seating.answer_warning(member.key)
            self._roster.set_away(member.key, away)
        elif not away:
            raise _Denied(f"Only {owner.name} can take that seat back.")
        else:
            self._require_controls(member)
            if seat in sequencer.ledger.lent:
                raise _Denied(f"A bot is already playing for {owner.name}.")
            if not (self._roster.is_present(owner.key) or sequencer.ledger.host_has_cards(seat or 0)):
                raise _Denied(
                    f"No bot can play for {owner.name}: only their computer can see their cards, and it is away."
                )
            sequencer.seating.warn(owner.key, member.name, now)

    def _kick(self, kicker: Member, name: str, now: float) -> None:
        table, roster, name = self._table, self._roster, clean(name, limits.MAX_NAME)
        around = [m for m in roster.members.values() if m.key in roster.connected or m.key in table.seated]
        member = next((m for m in around if [m.name] == names_meant(name, [each.name for each in around])), None)
        if member is None:
            raise _Denied(f"No person called {name} is here.")
        if member is kicker:
            raise _Denied("You cannot remove yourself. To give up your seat, leave.")
        if connection := roster.connected.get(member.key):
            self._connections.close(connection, now, "kicked")
        table.access.bar(member)

    def _give_seat(self, giver: Member, name: str, to: str) -> None:
        """Whoever serves the browsers does the rest, on hearing of it."""
        table = self._table
        pairs = seats_to_give(self._feed.status.people, table.seated, table.identity.key)
        pair = next((pair for pair in pairs if (pair[0].name, pair[1].name) == (name, to)), None)
        if pair is None:
            raise _Denied("Only the seat of a browser that is away can be given, and only to a browser with no seat.")
        self._feed.broadcast(self._roster.connected.values(), Given(*pair, giver.name))

    def _say(self, connection: Connection, member: Member, text: str, now: float) -> None:
        if len(text) > limits.MAX_CHAT:
            raise _Denied(f"That is too long to say: the limit is {limits.MAX_CHAT} characters.")
        said = Said(member.key, member.name, text)
        if not said.text:
            raise _Denied("There is nothing to say in that.")
        if not connection.chat.spend(now):
            raise _Denied("You are chatting too fast. Wait a moment and say it again.")
        self._feed.broadcast(self._roster.connected.values(), said)
