"""What people may ask of a table, apart from moves, and who may ask it."""

from msgspec.structs import replace

from ...fair import private, words
from ..ledger.hands import Entropy
from ..protocol import limits
from ..protocol.messages import (
    Away,
    Begin,
    Configure,
    Farewell,
    Hold,
    Join,
    Kick,
    Lock,
    Pause,
    Ready,
    Request,
    Said,
    Say,
    Settings,
)
from ..saves import Member, SavedTable
from ..text import clean, folded
from .feed import Feed
from .roster import Connection
from .table import Table

BUILT_IN_BOTS = ("beginner", "casual", "expert")  # bots.LEVELS, which this package may not import


class Denied(Exception):
    """A request that is refused. The message is for the person who made it."""


def set_new_code(charter: SavedTable, entropy: Entropy) -> None:
    charter.code, charter.salt = words.words_from(entropy(8), words.CODE_LENGTH), entropy(16)
    charter.code_key = private.key_from_code(charter.code, charter.salt)


class Requests:
    def __init__(self, table: Table, feed: Feed) -> None:
        self._table, self._roster, self._feed = table, table.roster, feed

    def handle(self, visitor: Connection, member: Member, request: Request, now: float) -> None:
        """Raises Denied."""
        table = self._table
        if isinstance(request, Begin | Configure | Kick | Lock) and member.key != table.controller:
            in_control = self._roster.members.get(table.controller or b"")
            raise Denied(f"Only {in_control.name if in_control else 'a seated player'} can do that.")
        match request:
            case Begin(afresh):
                self._begin(member, afresh, now)
            case Ready():
                self._roster.resting.discard(member.key)
                if table.ledger and table.ledger.live is None:
                    self._roster.ready.add(member.key)
            case Configure(settings):
                self._configure(settings)
            case Pause(paused):
                self._pause(member, paused, now)
            case Away(away, seat):
                self._lend(member, away, seat)
            case Join(playing):
                self._roster.set_playing(visitor, member, playing)
                self._roster.resting.discard(member.key)
            case Kick(name):
                self._kick(member, name, now)
            case Lock(locked):
                self._lock(locked)
            case Say(text):
                self._say(visitor, member, text, now)

    def _begin(self, member: Member, afresh: bool, now: float) -> None:
        table = self._table
        if table.is_taking_over:
            table.go_on(now)
            return
        if table.ledger and not afresh:
            raise Denied("The game has already started.")
        if table.ledger and table.seated != [member.key]:
            raise Denied("Only a solo game can be started afresh.")
        if not self._roster.players():
            raise Denied("Nobody has a seat yet.")
        table.put_away(resumable=False)
        table.begin(now)

    def _configure(self, wanted: Settings) -> None:
        charter = self._table.charter
        current = self._table.settings
        if self._table.ledger and (wanted.rules, wanted.sealed) != (current.rules, current.sealed):
            raise Denied("The rules and the deal cannot change during a game.")
        if wanted.bots != current.bots:
            if wanted.bots not in BUILT_IN_BOTS:  # a guest must never name code for the host to run
                raise Denied(f"The bots can be {', '.join(BUILT_IN_BOTS)}.")
            if self._table.ledger:
                raise Denied("The bots cannot change during a game.")
            charter.bots = wanted.bots
        if self._table.ledger:  # the charter's rules are for the next game
            wanted = replace(wanted, rules=charter.settings.rules, sealed=charter.settings.sealed)
        charter.settings = replace(wanted, wait_for=min(wanted.wait_for, wanted.rules.seats))

    def _pause(self, member: Member, paused: bool, now: float) -> None:
        table = self._table
        if table.ledger is None:
            raise Denied("No game is in progress.")
        if member.key not in table.seated and member.key != table.controller:
            raise Denied("Only the players can pause the table or go on.")
        if paused:
            if table.hold:
                raise Denied("The table is already paused.")
            table.hold = Hold("asked", member.name)
        elif table.hold is None:
            raise Denied("The table is not paused.")
        elif table.hold.why != "asked" and member.key != table.controller:
            raise Denied("The table is waiting for people to come back. Only the host can go on without them.")
        else:
            table.go_on(now)

    def _lend(self, member: Member, away: bool, seat: int | None) -> None:
        ledger = self._table.ledger
        if ledger is None or (member.key not in self._table.seated and member.key != self._table.controller):
            raise Denied("Only the players in a game can lend a seat.")
        owner = member if seat is None else self._roster.members.get(ledger.people.get(seat, b""))
        if owner is None or owner.key not in self._table.seated:
            raise Denied("No person is in that seat.")
        if not away and owner is not member:
            raise Denied(f"Only {owner.name} can take that seat back.")
        owner.away = away

    def _lock(self, locked: bool) -> None:
        charter, seated = self._table.charter, self._table.seated
        charter.locked = locked
        if locked:
            self._roster.forget(self._roster.strays(seated))
        else:  # a kick is forgiven too, once the seat has gone to another
            charter.barred = [member for member in charter.barred if member.key in seated]

    def _kick(self, kicker: Member, name: str, now: float) -> None:
        table, roster = self._table, self._roster
        around = [m for m in roster.members.values() if m.key in roster.connected or m.key in table.seated]
        member = next((m for m in around if folded(m.name) == folded(clean(name, limits.MAX_NAME))), None)
        if member is None:
            raise Denied(f"No person called {clean(name, limits.MAX_NAME)} is here.")
        if member is kicker:
            raise Denied("You cannot kick yourself. To give up your seat, leave.")
        if visitor := roster.connected.get(member.key):
            self._feed.send(visitor, Farewell("kicked"))
            roster.drop(visitor, now)
        roster.forget([member.key])
        table.charter.barred = [*table.charter.barred, member][-limits.MAX_REMEMBERED_GUESTS :]
        if table.charter.code:
            set_new_code(table.charter, table.entropy)

    def _say(self, visitor: Connection, member: Member, text: str, now: float) -> None:
        if len(text) > limits.MAX_CHAT:
            raise Denied(f"That is too long to say: the limit is {limits.MAX_CHAT} characters.")
        said = Said(member.key, member.name, text)
        if not said.text:
            raise Denied("There is nothing to say in that.")
        if not visitor.chat.spend(now):
            raise Denied("You are chatting too fast. Wait a moment and say it again.")
        self._feed.broadcast(self._roster.connected.values(), said)
