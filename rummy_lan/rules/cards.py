"""Cards, and sets of cards as bit masks."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")

ACE, KING = 1, 13
RANK_LETTERS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
RANK_NAMES = ("ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king")
RANK_PLURALS = tuple(name + ("es" if name == "six" else "s") for name in RANK_NAMES)
SUIT_LETTERS = "SHDC"
SUIT_SYMBOLS = "♠♥♦♣"
SUIT_NAMES = ("spades", "hearts", "diamonds", "clubs")

Mask = int
"""A set of cards: bit n stands for card n."""

SUIT_BITS: Mask = (1 << 13) - 1
ALL_CARDS: Mask = (1 << 52) - 1


class Card(int):
    """One of the 52 cards, numbered 0 to 51: ace to king of spades, then hearts, diamonds and clubs."""

    __slots__ = ()

    @staticmethod
    def of(rank: int, suit: int) -> "Card":
        return DECK[suit * 13 + rank - 1]

    @property
    def rank(self) -> int:
        """1 for the ace, up to 13 for the king."""
        return self % 13 + 1

    @property
    def suit(self) -> int:
        """An index into SUIT_LETTERS."""
        return self // 13

    @property
    def points(self) -> int:
        return min(self.rank, 10)

    @property
    def name(self) -> str:
        return f"{RANK_NAMES[self.rank - 1]} of {SUIT_NAMES[self.suit]}"

    def __repr__(self) -> str:
        return RANK_LETTERS[self.rank - 1] + SUIT_LETTERS[self.suit]

    def __format__(self, spec: str) -> str:
        return format(repr(self), spec)

    def __bool__(self) -> bool:
        return True  # or the ace of spades would pass for "no card"


DECK = tuple(Card(number) for number in range(52))


def mask_of(cards: Iterable[int]) -> Mask:
    mask = 0
    for card in cards:
        mask |= 1 << card
    return mask


def picker(items: Sequence[T]) -> Callable[[Mask], tuple[T, ...]]:
    """Given an item for each card, a fast way from a mask to its cards' items: a table for each of its seven bytes."""
    tables: list[list[tuple[T, ...]]] = [[()] for _ in range(7)]
    for card, item in enumerate(items):
        tables[card // 8] += [(*lower, item) for lower in tables[card // 8]]
    t0, t1, t2, t3, t4, t5, t6 = tables

    def pick(mask: Mask) -> tuple[T, ...]:
        b0, b1, b2, b3, b4, b5, b6 = (mask & ALL_CARDS).to_bytes(7, "little")
        return t0[b0] + t1[b1] + t2[b2] + t3[b3] + t4[b4] + t5[b5] + t6[b6]

    return pick


cards_in = picker(DECK)
"""The cards of a mask, by suit and then by rank."""


def points_in(mask: Mask) -> int:
    return sum(card.points for card in cards_in(mask))


def notation(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))
