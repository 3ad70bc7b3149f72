"""What the log can say. docs/protocol.md gives the encoding."""

from typing import Annotated

from msgspec import Meta, Struct

from ...rules import DECK, Move, Result, Rules
from ...rules.moves import Kind
from ..errors import Violation
from .codec import Count, GameId, Key, Malformed, Party, SeatNumber, decode
from .limits import MAX_NAME, MAX_TABLE_NAME
from .text import clean, clean_name


class Tagged(Struct, array_like=True, forbid_unknown_fields=True, tag=str.lower):
    """A list that starts with its class's name in lower case. Logs hold these tags, so a rename must keep them."""


class Player(Struct, array_like=True, forbid_unknown_fields=True):
    """Who is in a seat: a person with a key, or a bot with a level."""

    name: str
    key: Key | None = None
    level: str = ""

    def __post_init__(self) -> None:
        self.name, self.level = clean_name(self.name), clean(self.level, MAX_NAME)


class Start(Tagged):
    version: int
    game: GameId
    host_key: Key
    table: bytes  # the table's id, which binds the log to the host's CURVE key
    host_name: str
    table_name: str
    rules: Rules
    sealed: bool
    players: list[Player]
    time: Annotated[int, Meta(ge=0, le=2**33)]

    def __post_init__(self) -> None:
        self.host_name, self.table_name = clean_name(self.host_name), clean(self.table_name, MAX_TABLE_NAME)


class TakeOver(Tagged):
    """A seated person carries the game on from its last finished round, as host of a new log."""

    game: GameId
    host_key: Key
    table: bytes


class Sit(Tagged):
    seat: SeatNumber
    player: Player


class Lend(Tagged):
    """A bot stands in for a person, or stops. `by` names whoever asked for that, if it was someone else."""

    seat: SeatNumber
    lent: bool
    by: str = ""

    def __post_init__(self) -> None:
        self.by = clean(self.by, MAX_NAME)


class Open(Tagged):
    """A deal begins: commitments are due. `kept` are the seats of people who play through the host's machine."""

    kept: Annotated[bytes, Meta(max_length=16)] = b""


class Close(Tagged):
    """No more commitments."""


class Abandon(Tagged):
    """The deal is given up, for want of a machine that it awaits."""


class Score(Tagged):
    """The round is closed. Everyone checks the result against their own audit."""

    result: Result


class Post(Tagged):
    """An act by one party. Those that the host makes have no signature but the entry's.

    The host adds the `proof` to a move by someone whose cards it keeps.
    """

    party: Party
    act: bytes
    signature: bytes = b""
    proof: bytes = b""

    def read(self) -> "Act":
        try:
            return decode(self.act, Posted).act
        except Malformed:
            raise Violation("a post that cannot be read") from None


class Keys(Tagged):
    """Position keys from several parties at once. Each proves itself, so none is signed."""

    shares: Annotated[list[tuple[Party, bytes]], Meta(min_length=1, max_length=16)]


class Entry(Struct, array_like=True, forbid_unknown_fields=True):
    index: Count
    previous: bytes
    body: "EntryBody"


EntryBody = Start | TakeOver | Sit | Lend | Open | Close | Abandon | Score | Post | Keys


class PrivateCards(Tagged, tag="told"):
    """The host's signed word to one player of the cards at some positions. It travels beside the log."""

    context: Key
    positions: Annotated[bytes, Meta(max_length=52)]
    cards: Annotated[bytes, Meta(max_length=52)]
    signature: Annotated[bytes, Meta(max_length=64)]

    def __post_init__(self) -> None:
        if len(self.positions) != len(self.cards) or max(self.positions + self.cards, default=0) >= len(DECK):
            raise ValueError("not cards at positions")


class Share(Tagged):
    """Whatever the deal awaits: a commitment, a seed, a blinded deck or position keys."""

    data: bytes


class Play(Tagged):
    kind: Kind
    cards: Annotated[bytes, Meta(max_length=13)]
    onto: Annotated[int, Meta(ge=0, le=17)]
    proof: bytes
    by_bot: bool

    def __post_init__(self) -> None:
        if max(self.cards, default=0) >= len(DECK):
            raise ValueError("not cards")

    @property
    def move(self) -> Move:
        cards = tuple(DECK[card] for card in self.cards)
        if self.kind == "meld":
            return Move.meld(cards)
        return Move(self.kind, cards, self.onto if self.kind == "layoff" else 0)


class Dispute(Tagged):
    """A player's cards do not add up. The round stops for its audit."""

    told: list[PrivateCards]


class Undo(Tagged):
    """In a solo game, the player takes back their turn."""


class NoSeed(Tagged):
    """A party has come back without the seed that it committed to, as after restoring a backup."""


class HandOver(Tagged):
    """A player who is leaving has given the host their seed for this deal."""


Act = Share | Play | Dispute | Undo | NoSeed | HandOver


class Posted(Struct, array_like=True, forbid_unknown_fields=True):
    act: Act
