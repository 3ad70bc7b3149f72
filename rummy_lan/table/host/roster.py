"""Who belongs to a table, and who is connected to it now."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from ..ledger.log import Log
from ..protocol import limits
from ..saves import Member
from ..text import told_apart
from ..token_bucket import TokenBucket


@dataclass(eq=False, slots=True)
class Connection:
    """One connection. It has a `member` once its hello has been accepted."""

    connection: bytes
    curve_key: bytes
    heard: float
    local: bool = False
    member: Member | None = None
    playing: bool = False  # a seated person can also come only to watch
    messages: TokenBucket = field(default_factory=lambda: TokenBucket(limits.MESSAGE_BURST, limits.MESSAGES_A_SECOND))
    chat: TokenBucket = field(default_factory=lambda: TokenBucket(limits.CHAT_BURST, limits.CHATS_A_SECOND))
    warned: float = float("-inf")
    # What it has been sent.
    log: Log | None = None
    entries_sent: int = 0
    catching_up: bool = False
    room_sent: int = 0
    told: tuple[bytes, int] = (b"", 0)


class Roster:
    def __init__(self, members: Iterable[Member], now: float) -> None:
        self.members = {member.key: member for member in members}
        self.visitors: dict[bytes, Connection] = {}  # by connection
        self.connected: dict[bytes, Connection] = {}  # by key
        self.absent_since = dict.fromkeys(self.members, now)
        self.departed: set[bytes] = set()  # absent by choice
        self.ready: set[bytes] = set()  # for the next deal
        self.resting: set[bytes] = set()  # have finished a game here, and not asked for another

    def is_present(self, key: bytes) -> bool:
        """Connected, and as a player."""
        return key in self.connected and self.connected[key].playing

    def holds_seat(self, key: bytes) -> bool:
        """Has neither left nor been put out."""
        return key in self.members and self.members[key].playing

    def players(self) -> list[Member]:
        """Those here to play, the longest seated first."""
        return [member for member in self.members.values() if self.is_present(member.key)]

    def admit(
        self, visitor: Connection, key: bytes, name: str, seated: Collection[bytes], other_names: Iterable[str]
    ) -> Member:
        """`seated` are the keys in the game in progress, and `other_names` the names in it."""
        member = self.members.get(key)
        if member is None:
            self._make_room(seated)
            member = self.members[key] = Member(key, visitor.curve_key, name)
        if key not in seated:
            here = [other.member.name for other in self.connected.values() if other.member]
            member.name = told_apart(name, [*here, *other_names])
            if visitor.heard - self.absent_since.get(key, visitor.heard) > limits.GRACE:
                member.playing = False  # so they go to the back of the queue
        member.curve_key, visitor.member = visitor.curve_key, member
        self.connected[key] = visitor
        self.departed.discard(key)
        return member

    def set_playing(self, visitor: Connection, member: Member, playing: bool) -> None:
        if playing and not member.playing:
            self.members[member.key] = self.members.pop(member.key)
        visitor.playing = member.playing = playing

    def drop(self, visitor: Connection, now: float) -> None:
        del self.visitors[visitor.connection]
        if visitor.member:
            del self.connected[visitor.member.key]
            if visitor.playing or visitor.member.key not in self.absent_since:
                self.absent_since[visitor.member.key] = now

    def forget(self, keys: Iterable[bytes]) -> None:
        for key in list(keys):
            del self.members[key]
            self.absent_since.pop(key, None)
            self.resting.discard(key)
            self.departed.discard(key)

    def strays(self, seated: Collection[bytes]) -> list[bytes]:
        """Members who are neither here nor in the game."""
        return [key for key in self.members if key not in self.connected and key not in seated]

    def _make_room(self, seated: Collection[bytes]) -> None:
        if len(self.members) >= limits.MAX_REMEMBERED_GUESTS:
            self.forget(self.strays(seated)[:1])
