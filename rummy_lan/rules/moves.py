"""The kinds of move, and their notation."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from .cards import Card, StandsFor, face_of, notation
from .melds import in_meld_order

Kind = Literal["draw", "take", "meld", "layoff", "swap", "discard"]


class Move(Struct, frozen=True, gc=False):
    """`onto` is the number, from 1, of the meld that a lay-off or a swap goes to.

    Twins are the same card to a player, so moves are equal if they are written alike. The round picks the twin.
    """

    kind: Kind
    cards: tuple[Card, ...] = ()
    onto: int = 0
    stands_for: StandsFor = ()

    @staticmethod
    def meld(cards: Iterable[Card], stands_for: StandsFor = ()) -> "Move":
        if not any(stands_for):
            return Move("meld", in_meld_order(cards))
        meant = list(zip(cards, stands_for, strict=True))
        order = in_meld_order(face or card for card, face in meant)
        meant.sort(key=lambda pair: order.index(pair[1] or pair[0]))
        return Move("meld", tuple(card for card, _ in meant), 0, tuple(face for _, face in meant))

    @staticmethod
    def layoff(card: Card, onto: int, stands_for: Card | None = None) -> "Move":
        return Move("layoff", (card,), onto, (stands_for,) if stands_for else ())

    @staticmethod
    def swap(card: Card, onto: int) -> "Move":
        return Move("swap", (card,), onto)

    @staticmethod
    def discard(card: Card) -> "Move":
        return Move("discard", (card,))

    def __repr__(self) -> str:
        onto = f" {self.onto}" if self.kind in ("layoff", "swap") else ""
        return f"{self.kind} {notation(self.cards, self.stands_for)}".rstrip() + onto

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Move) and self.kind == other.kind and self._as_written() == other._as_written()

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self._as_written())

    def _as_written(self) -> tuple[object, ...]:
        return self.kind, self.onto, self.stands_for, *map(face_of, self.cards)


DRAW = Move("draw")
TAKE = Move("take")


class Step(Struct, frozen=True, gc=False):
    """One move as the whole table saw it. `taken` is the upcard, if the move took it.

    `freed` is the wild card that a swap took from the table.
    """

    seat: int
    move: Move
    taken: Card | None = None
    freed: Card | None = None
