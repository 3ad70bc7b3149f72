"""What host and guest send each other. Any of it may be lost, repeated or late: each Sync repairs the rest."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from ...rules import RULESETS, Rules
from ..text import clean, clean_name
from .codec import Count, GameId, Key, SeatNumber
from .entries import Post, PrivateCards, Tagged
from .limits import MAX_CHAT, MAX_NAME, MAX_TABLE_NAME

Seconds = Annotated[float, Meta(ge=0, le=3600)]


class Settings(Struct, forbid_unknown_fields=True):
    """What the host has chosen, which everyone at the table can see."""

    name: str = ""
    rules: Rules = RULESETS["classic"]
    sealed: bool = False
    bots: str = "casual"
    pace: Seconds = 0.7
    hints: bool = True
    turn_limit: Seconds = 0.0  # 0 for none
    wait_for: Annotated[int, Meta(ge=0, le=6)] = 0  # start once this many are seated; 0 for when the host says

    def __post_init__(self) -> None:
        self.name, self.bots = clean(self.name, MAX_TABLE_NAME), clean(self.bots, MAX_NAME)


# From a guest.


class Hello(Tagged):
    """Signed over both CURVE keys, so that nobody else can replay it and be told this person's cards."""

    version: int
    key: Key
    name: str
    playing: bool
    ticket: bytes
    signature: bytes
    resuming: GameId | None


class Sync(Tagged):
    """The ping. It says what the guest has, and the host sends whatever is missing."""

    game: GameId | None
    entries: Count
    status: Count
    hand_is_whole: bool


class Submit(Tagged):
    cue: Key
    post: Post


class Offer(Tagged):
    """Entries of the old host's that the person taking over lacks."""

    first: Count
    entries: list[bytes]


class Bye(Tagged):
    """The guest is closing. Its seat is kept."""


class Begin(Tagged):
    """Start the game or the rematch. With `afresh`, give up a solo game in progress."""

    afresh: bool = False


class Ready(Tagged):
    """For the next deal, or for a rematch."""


class Configure(Tagged):
    settings: Settings


class Pause(Tagged):
    paused: bool


class Away(Tagged):
    """Lend a seat to a bot, or with `away` false take your own back. No `seat` means your own."""

    away: bool
    seat: SeatNumber | None = None


class Join(Tagged):
    """Ask for a seat, or with `playing` false give it up and watch."""

    playing: bool


class Kick(Tagged):
    name: str


class Lock(Tagged):
    locked: bool


class Say(Tagged):
    text: str


Request = Begin | Ready | Configure | Pause | Away | Join | Kick | Lock | Say
GuestMessage = Hello | Sync | Submit | Offer | Bye | Request


class FromGuest(Struct, array_like=True, forbid_unknown_fields=True):
    message: GuestMessage


# From the host.


class Person(Struct, array_like=True, forbid_unknown_fields=True):
    key: Key
    name: str
    playing: bool  # has a seat, or is waiting for one
    present: bool
    ready: bool

    def __post_init__(self) -> None:
        self.name = clean_name(self.name)


class Hold(Struct, array_like=True, forbid_unknown_fields=True):
    """Why no clock is running: someone asked, the host seems cut off, or the game waits for people to return."""

    why: Literal["asked", "cut off", "resumed", "taking over"]
    by: str = ""

    def __post_init__(self) -> None:
        self.by = clean(self.by, MAX_NAME)


class TableStatus(Tagged):
    """All about the table that is not in the log. `people` names the players and the first few watchers."""

    serial: Count
    settings: Settings
    host_name: str
    game: GameId | None  # None in the lobby
    people: list[Person]
    watchers: Count
    controller: Key | None
    hold: Hold | None
    locked: bool
    code: str  # empty at a public table

    def __post_init__(self) -> None:
        self.host_name, self.code = clean_name(self.host_name), clean(self.code, MAX_TABLE_NAME)


class Entries(Tagged):
    game: GameId
    first: Count
    entries: list[bytes]
    more: bool


class SyncReply(Tagged):
    """The answer to a Sync: the host's log of that game, if it has one, against the length that was `claimed`."""

    game: GameId | None
    claimed: Count
    entries: Count
    head: bytes
    in_progress: bool


class Refused(Tagged):
    """`cue` is set if it was a move that was refused."""

    reason: str
    cue: bytes = b""

    def __post_init__(self) -> None:
        self.reason = clean(self.reason, MAX_CHAT)


class Said(Tagged):
    key: Key
    name: str
    text: str

    def __post_init__(self) -> None:
        self.name, self.text = clean_name(self.name), clean(self.text, MAX_CHAT)


Parting = Literal["closed", "kicked", "locked", "full", "code", "version", "elsewhere", "forgotten"]


class Farewell(Tagged):
    why: Parting


HostMessage = TableStatus | Entries | PrivateCards | SyncReply | Refused | Said | Farewell


class FromHost(Struct, array_like=True, forbid_unknown_fields=True):
    message: HostMessage
