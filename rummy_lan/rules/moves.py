"""The five kinds of move, and their notation."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from .cards import Card
from .melds import in_meld_order

Kind = Literal["draw", "take", "meld", "layoff", "discard"]


class Move(Struct, frozen=True):
    """`onto` is the number, from 1, of the meld that a lay-off adds to."""

    kind: Kind
    cards: tuple[Card, ...] = ()
    onto: int = 0

    @staticmethod
    def meld(cards: Iterable[Card]) -> "Move":
        return Move("meld", in_meld_order(cards))

    @staticmethod
    def layoff(card: Card, onto: int) -> "Move":
        return Move("layoff", (card,), onto)

    @staticmethod
    def discard(card: Card) -> "Move":
        return Move("discard", (card,))

    def __repr__(self) -> str:
        words = [self.kind, *map(str, self.cards)]
        return " ".join([*words, str(self.onto)] if self.kind == "layoff" else words)


DRAW = Move("draw")
TAKE = Move("take")


class Step(Struct, frozen=True):
    """One move as the whole table saw it. `taken` is the upcard, if the move took it."""

    seat: int
    move: Move
    taken: Card | None = None
