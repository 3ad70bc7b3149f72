"""Which cards make a set or a run, and what can be added to one."""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import combinations

from msgspec import Struct

from .cards import ACE, KING, SUIT_BITS, Card, Mask, cards_in, mask_of, notation
from .ruleset import Rules
from .sentence import Cards, sentence


class Meld(Struct, frozen=True):
    """A set or a run. `fits` holds each card that could be laid off on it."""

    cards: tuple[Card, ...]
    mask: Mask
    fits: Mask

    @property
    def is_run(self) -> bool:
        return self.cards[0].suit == self.cards[1].suit

    def __str__(self) -> str:
        return notation(self.cards)


class MeldBook(dict[Mask, Meld]):
    """Every meld that one treatment of the ace allows, by its mask."""

    def __init__(self, highest_rank: int) -> None:
        shapes = {mask_of(cards): cards for cards in (*_sets(), *_runs(highest_rank))}
        fits = dict.fromkeys(shapes, 0)
        for mask, cards in shapes.items():
            for card in cards:
                if (smaller := mask ^ 1 << card) in fits:
                    fits[smaller] |= 1 << card
        super().__init__({mask: Meld(cards, mask, fits[mask]) for mask, cards in shapes.items()})
        self._within = lru_cache(1024)(self._search)

    def within(self, hand: Mask) -> tuple[Meld, ...]:
        """Every meld that these cards hold, overlapping or not."""
        found: tuple[Meld, ...] = ()
        # Only three in a row, or a suit with both its ace and its king, can be in a run.
        starts = hand & hand >> 1 & hand >> 2
        if in_runs := starts | starts << 1 | starts << 2 | hand & (hand & hand >> 12 & _ALL_ACES) * SUIT_BITS:
            for suit in _SUITS:
                if in_runs & suit:
                    found += self._within(in_runs & suit)
        spades, hearts, diamonds, clubs = hand & SUIT_BITS, hand >> 13 & SUIT_BITS, hand >> 26 & SUIT_BITS, hand >> 39
        ranks_held_thrice = spades & hearts & (diamonds | clubs) | diamonds & clubs & (spades | hearts)
        while ranks_held_thrice:
            rank_bit = ranks_held_thrice & -ranks_held_thrice
            found += self._within(hand & rank_bit * _ALL_ACES)
            ranks_held_thrice ^= rank_bit
        return found

    def _search(self, cards: Mask) -> tuple[Meld, ...]:
        """Only asked about one suit or one rank at a time, so the same few questions recur."""
        return tuple([meld for meld in self.values() if meld.mask & cards == meld.mask])


_SUITS = tuple(SUIT_BITS << 13 * suit for suit in range(4))
_ALL_ACES = mask_of(Card.of(ACE, suit) for suit in range(4))
_ACE_LOW, _ACE_HIGH, _ROUND_THE_CORNER = KING, KING + 1, 2 * KING
_book = cache(MeldBook)


def melds_under(rules: Rules) -> MeldBook:
    return _book(_ROUND_THE_CORNER if rules.round_the_corner else _ACE_HIGH if rules.ace_high else _ACE_LOW)


def in_meld_order(cards: Iterable[Card]) -> tuple[Card, ...]:
    """The order in which cards are written: a run in sequence (Q K A), anything else by suit and rank."""
    ordered = sorted(cards)
    if ordered and ordered[0].suit == ordered[-1].suit and (ordered[0].rank, ordered[-1].rank) == (ACE, KING):
        after_gap = next((i for i in range(1, len(ordered)) if ordered[i] > ordered[i - 1] + 1), 0)
        return (*ordered[after_gap:], *ordered[:after_gap])
    return tuple(ordered)


def why_not_a_meld(mask: Mask) -> str:
    """The reason for refusing cards that are not in the table's MeldBook."""
    cards = in_meld_order(cards_in(mask))
    if len(cards) < 3:
        return "A meld needs at least three cards."
    if mask in _book(_ACE_HIGH):
        return sentence("{} is not a run here: the ace is low only, as in A-2-3.", Cards(cards))
    if mask in _book(_ROUND_THE_CORNER):
        return sentence("{} is not a run here: K-A-2 does not join up.", Cards(cards))
    if len({card.suit for card in cards}) == 1:
        return sentence("{} is not a run: it has a gap.", Cards(cards))
    return sentence("{} is neither a set (one rank) nor a run (one suit, in sequence).", Cards(cards))


def _sets() -> Iterable[tuple[Card, ...]]:
    for rank in range(ACE, KING + 1):
        for size in (3, 4):
            yield from combinations([Card.of(rank, suit) for suit in range(4)], size)


def _runs(highest_rank: int) -> Iterable[tuple[Card, ...]]:
    """Ranks past the king start again at the ace. The ace-low run comes last, so it names the full suit."""
    for suit in _SUITS:
        twice_round = cards_in(suit) * 2
        for start in reversed(range(KING)):
            for end in range(start + 3, min(start + KING, highest_rank) + 1):
                yield twice_round[start:end]
