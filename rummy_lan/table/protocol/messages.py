"""What host and guest send each other. Any of it may be lost, repeated or late: each Sync repairs the rest."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from ...rules import RULESETS, Rules
from ...rules.ruleset import MAX_SEATS, usual_target
from .codec import Count, GameId, Key, SeatNumber
from .entries import Post, PrivateCards, Tagged
from .limits import MAX_CHAT, MAX_NAME, MAX_TABLE_NAME
from .text import clean, clean_name

BUILT_IN_BOTS = ("beginner", "casual", "expert")  # bots.LEVELS, which this package may not import

Port = Annotated[int, Meta(ge=1, le=65535)]
Seconds = Annotated[float, Meta(ge=0, le=3600)]


class Settings(Struct, forbid_unknown_fields=True):
    """What the host has chosen, which everyone at the table can see."""

    name: str = ""
    rules: Rules = RULESETS["classic"]
    sealed: bool = False
    bots: str = "casual"  # a level for each bot, with commas between; the last does for the rest
    pace: Seconds = 0.7
    hints: bool = True
    turn_limit: Seconds = 0.0  # 0 for none
    wait_for: Annotated[int, Meta(ge=0, le=MAX_SEATS)] = 0  # start once this many are seated; 0 for when the host says
    target_given: bool = False  # so that it stays when the seats change

    def __post_init__(self) -> None:
        self.name, self.bots = clean(self.name, MAX_TABLE_NAME), clean(self.bots, MAX_SEATS * (MAX_NAME + 1))

    @property
    def levels(self) -> list[str]:
        return self.bots.split(",")

    def with_rules(self, preset: str | None = None, **changes: Any) -> "Settings":
        """With these rules changed, afresh from `preset` if there is one. Raises ValueError.

        A target that nobody gave follows the number of seats.
        """
        start = RULESETS[preset] if preset else self.rules
        is_default = start.has_usual_length or start.target == RULESETS[start.preset].target
        given = "target" in changes or (self.target_given and not preset) or not is_default
        rules = start.changed(**changes)
        if rules.target and not given:
            rules = rules.changed(target=usual_target(rules.seats))
        return replace(self, rules=rules, target_given=given and rules.target is not None)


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
    # With defaults, so that an older program's hello can be read, and answered with "version".
    run: bytes = b""  # random: the same on every connection of one process
    next_request: Count = 0  # the serial of its first unanswered request
    auto: bool = False  # a bot plays this person's seat
    any_table: bool = False  # of this host's, so it may answer with a Redirect


class Sync(Tagged):
    """The ping. It says what the guest has, and the host sends whatever is missing."""

    game: GameId | None
    entries: Count
    status: Count
    hand_is_whole: bool
    ladder: Count = 0  # its serial


class Submit(Tagged):
    """A post for the log. `seed` goes with a HandOver, and is for the host alone."""

    reply_to: Key
    post: Post
    seed: bytes = b""


class Offer(Tagged):
    """Entries that the host lacks: it is taking over, or was restored from a backup."""

    first: Count
    entries: list[bytes]
    held: Count  # how many the guest has in all


class Alive(Tagged):
    """The answer to a Challenge."""

    nonce: bytes


class Bye(Tagged):
    """The guest is closing. Its seat is kept."""


class Begin(Tagged):
    """Start the game or the rematch. With `afresh`, give up a solo game in progress."""

    afresh: bool = False


class Ready(Tagged):
    """For the next deal, or the next game. A `rematch` from whoever has the controls begins once all are ready."""

    rematch: bool = False


class Configure(Tagged):
    settings: Settings


class Pause(Tagged):
    paused: bool


class GoOn(Tagged):
    """Stop waiting for a machine that the deal needs. It names the entry waited at, so that it cannot act late."""

    reply_to: Key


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


class Sleep(Tagged):
    """Nobody is looking at this guest's browser, or somebody is again."""

    asleep: bool


class GiveSeat(Tagged):
    """Let the browser called `to` play from now on as the person called `name`, whose own browser is away."""

    name: str
    to: str


class Say(Tagged):
    text: str


Request = Begin | Ready | Configure | Pause | GoOn | Away | Join | Kick | Lock | Sleep | GiveSeat | Say


class Ask(Tagged):
    """A request, sent again until it is answered. The host takes them in order, and each once."""

    serial: Count
    request: Request


GuestMessage = Hello | Sync | Submit | Offer | Alive | Bye | Ask


class FromGuest(Struct, array_like=True, forbid_unknown_fields=True):
    message: GuestMessage


# From the host.


class Person(Struct, array_like=True, forbid_unknown_fields=True):
    key: Key
    name: str
    playing: bool  # has a seat, or is waiting for one
    present: bool
    ready: bool  # for the next deal; with no seat, for another game
    auto: bool = False
    kept: bool = False  # plays through the host's machine, which keeps their cards
    asleep: bool = False  # their browser is out of sight

    def __post_init__(self) -> None:
        self.name = clean_name(self.name)


class Hold(Struct, array_like=True, forbid_unknown_fields=True):
    """Why no clock is running: someone asked, the host seems cut off, or the game waits for people to return."""

    why: Literal["asked", "cut off", "resumed", "taking over"]
    by: str = ""

    def __post_init__(self) -> None:
        self.by = clean(self.by, MAX_NAME)


class StandInWarning(Struct, array_like=True, forbid_unknown_fields=True):
    """A bot will soon be given this seat, unless its person answers."""

    seat: SeatNumber
    by: str

    def __post_init__(self) -> None:
        self.by = clean(self.by, MAX_NAME)


class Wait(Struct, array_like=True, forbid_unknown_fields=True):
    """The deal cannot go on without these seats' machines."""

    seats: tuple[SeatNumber, ...]
    may_go_on: bool


class TableBrief(Struct, array_like=True, forbid_unknown_fields=True):
    """One of the tables of a host that runs several."""

    number: Count
    name: str
    curve_key: Key
    port: Port
    in_game: bool
    people: list[str]
    free_seats: Count
    locked: bool

    def __post_init__(self) -> None:
        self.name, self.people = clean(self.name, MAX_TABLE_NAME), [clean_name(name) for name in self.people]


class TableStatus(Tagged, tag="status"):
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
    warnings: tuple[StandInWarning, ...] = ()
    wait: Wait | None = None
    web_port: Annotated[int, Meta(ge=0, le=65535)] = 0  # 0 while it is closed
    tables: tuple[TableBrief, ...] = ()  # all of this host's, if it has several
    code_key: bytes = b""  # which opens those, if they are private
    deal_waited: Count = 0  # whole seconds, while the next round waits for people to be ready

    def __post_init__(self) -> None:
        self.host_name, self.code = clean_name(self.host_name), clean(self.code, MAX_TABLE_NAME)


class Standing(Struct, array_like=True, forbid_unknown_fields=True):
    """A person on the ladder. `last_game` moved them from `rating_before`."""

    key: Key
    name: str
    place: Count
    rating: int
    games: Count
    wins: Count
    last_game: GameId
    rating_before: int

    def __post_init__(self) -> None:
        self.name = clean(self.name, MAX_TABLE_NAME)  # a namesake has the start of their key after it


class Ladder(Tagged):
    """The standings that an always-on host keeps, the best first. `rows` may leave some of the `people` out."""

    serial: Count
    games: Count
    people: Count
    rows: list[Standing]

    def moved_by(self, game: bytes) -> tuple[Standing, ...]:
        return tuple(row for row in self.rows if row.last_game == game)


class Entries(Tagged):
    game: GameId
    first: Count
    entries: list[bytes]
    more: bool


class Next(Tagged):
    """New entries for a guest that is up to date, each without the index and previous hash that it can supply."""

    first: Count
    after: bytes  # the start of the previous hash, which tells a late message of another game from a forgery
    tails: list[bytes]


class SyncReply(Tagged, tag="synced"):
    """The answer to a Sync: the host's log of that game, if it has one, against the length that was `claimed`."""

    game: GameId | None
    claimed: Count
    entries: Count
    head: bytes
    in_progress: bool


class Refused(Tagged):
    """A post was refused, or with no `reply_to` a message that could not be taken at all."""

    reason: str
    reply_to: bytes = b""

    def __post_init__(self) -> None:
        self.reason = clean(self.reason, MAX_CHAT)


class Answer(Tagged):
    """A request has been carried out, unless there is a `refusal`."""

    serial: Count
    refusal: str

    def __post_init__(self) -> None:
        self.refusal = clean(self.refusal, MAX_CHAT)


class Challenge(Tagged):
    """Another connection has come with this one's key, and gets its place unless this one answers."""

    nonce: Annotated[bytes, Meta(max_length=16)]


class Said(Tagged):
    key: Key
    name: str
    text: str

    def __post_init__(self) -> None:
        self.name, self.text = clean_name(self.name), clean(self.text, MAX_CHAT)


class Given(Tagged):
    """The host has agreed to a GiveSeat."""

    seat: Person
    to: Person
    by: str

    def __post_init__(self) -> None:
        self.by = clean_name(self.by)


Parting = Literal["closed", "kicked", "locked", "full", "code", "version", "duplicate", "forgotten", "moved"]


class Redirect(Tagged):
    """The answer to a hello for any table: say it again at this one, on the same machine."""

    curve_key: Key
    port: Port
    code_key: bytes


class Farewell(Tagged):
    why: Parting


HostMessage = (
    TableStatus | Ladder | Entries | Next | PrivateCards | SyncReply | Refused | Answer | Challenge | Said
    | Given | Redirect | Farewell
)  # fmt: skip


class FromHost(Struct, array_like=True, forbid_unknown_fields=True):
    message: HostMessage
