"""Cards, and sets of cards as bit masks."""

from collections.abc import Iterable
from functools import cache

ACE, KING = 1, 13
RANK_LETTERS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
RANK_NAMES = ("ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king")
SUIT_LETTERS = "SHDC"
SUIT_SYMBOLS = "♠♥♦♣"
SUIT_NAMES = ("spades", "hearts", "diamonds", "clubs")

Mask = int
"""A set of cards: bit n stands for card n."""

SUIT_BITS: Mask = (1 << 13) - 1
SPADES, HEARTS, DIAMONDS, CLUBS = (SUIT_BITS << 13 * suit for suit in range(4))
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


def cards_in(mask: Mask) -> tuple[Card, ...]:
    """The cards of a mask, by suit and then by rank."""
    return (
        _in_one_suit(mask & SPADES)
        + _in_one_suit(mask & HEARTS)
        + _in_one_suit(mask & DIAMONDS)
        + _in_one_suit(mask & CLUBS)
    )


@cache
def _in_one_suit(mask: Mask) -> tuple[Card, ...]:
    return tuple(card for card in DECK if mask >> card & 1)


def points_in(mask: Mask) -> int:
    return sum(card.points for card in cards_in(mask))


def notation(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))
