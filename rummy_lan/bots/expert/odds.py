"""Where the cards that a seat does not hold probably are, and how likely each is to come its way."""

from functools import cache
from math import comb

from ...rules import DECK, Card, Round
from ...rules.cards import ALL_CARDS, Mask, cards_in, mask_of

_DRAWS = 0.75  # the share of turns that start at the stock
_PASSED_ON = 0.55  # the chance that a card drawn by the seat before is thrown in time
_KEPT_FOR_A_REASON = 2.5  # how much likelier a card is to be in a hand known to hold its neighbour
_THROWN_FOR_A_REASON = 0.5  # the same, for a hand that has thrown its neighbour
_FARTHEST = 60


def _near(card: Card, other: Card) -> bool:
    return card != other and (card.rank == other.rank or (card.suit == other.suit and abs(card - other) == 1))


NEIGHBOURS = tuple(mask_of(other for other in DECK if _near(card, other)) for card in DECK)


def neighbours_of(cards: Mask) -> Mask:
    found = 0
    for card in cards_in(cards):
        found |= NEIGHBOURS[card]
    return found


class Odds:
    """For the player to move, in a round as that player knows it. Each list is indexed by card.

    `coming` is the chance of being offered the card, with later turns counting for less; `soon` is the chance of
    that next turn, where the card's place is known. `with_next` is the chance that the next player holds it, and
    `with_rival` that any one rival does or soon will.
    """

    def __init__(self, round_: Round) -> None:
        seats, me, known = len(round_.known), round_.turn, round_.known
        self.rivals = rivals = [(me + offset) % seats for offset in range(1, seats)]
        self.hidden = hidden = [size - cards.bit_count() for size, cards in zip(round_.hand_sizes, known, strict=True)]
        self.unseen = ALL_CARDS & ~round_.seen & ~sum(known)
        self.thrown, self.takes, turns = [0] * seats, [0] * seats, 0
        for step in round_.history:
            if step.move.kind == "discard":
                self.thrown[step.seat] |= 1 << step.move.cards[0]
                turns += 1
            elif step.taken is not None:
                self.takes[step.seat] += 1
        self.turns_each = turns / seats
        self.coming, self.soon, self.with_next, self.with_rival = ([0.0] * 52 for _ in range(4))
        self._place_unseen(round_, sum(hidden[seat] for seat in rivals))
        self._place_stock_and_pile(round_)
        for seat in rivals:
            for card in cards_in(known[seat]):
                self.coming[card] = 0.08 if seat == rivals[-1] else 0.01
                self.with_next[card] = seat == rivals[0]
                self.with_rival[card] = 1.0

    def _place_unseen(self, round_: Round, in_hands: int) -> None:
        depths, stock = reach(len(round_.known)), 0 if round_.turnovers else len(round_.stock)
        following, previous = self.rivals[0], self.rivals[-1]
        from_stock = sum(depths[:stock])
        from_previous = self.hidden[previous] * (0.06 + 0.34 * 0.8**self.turns_each)  # old cards are keepers
        recycled = depths[len(round_.stock) + len(round_.discards)] * 0.3 * _turns_over_again(round_)
        suspect = neighbours_of(sum(round_.known[seat] for seat in self.rivals))
        for cards, bias in ((self.unseen & ~suspect, 1.0), (self.unseen & suspect, _KEPT_FOR_A_REASON)):
            places = stock + in_hands * bias or 1
            coming = (from_stock + from_previous) / places + recycled
            with_next = self.hidden[following] / places
            for card in cards_in(cards):
                self.coming[card], self.with_next[card], self.with_rival[card] = coming, with_next, 0.3
        liked = self.unseen & neighbours_of(round_.known[following])
        spurned = self.unseen & neighbours_of(self.thrown[following]) & ~liked
        for cards, bias in ((liked, _KEPT_FOR_A_REASON), (spurned, _THROWN_FOR_A_REASON)):
            for card in cards_in(cards):
                self.with_next[card] = min(self.with_next[card] * bias, 1.0)

    def _place_stock_and_pile(self, round_: Round) -> None:
        """The pile is turned over unshuffled, so every card in it has a known place in the queue."""
        queue = round_.stock + round_.discards if _turns_over_again(round_) else round_.stock
        seats = len(round_.known)
        for card, chance, soon in zip(queue, reach(seats), reach(seats, 1), strict=False):
            if card is not None:
                self.coming[card], self.soon[card] = chance, soon
                self.with_rival[card] = min(chance, 0.3)


def _turns_over_again(round_: Round) -> bool:
    return round_.turnovers != round_.rules.turnovers


@cache
def reach(seats: int, turns: int = 99) -> tuple[float, ...]:
    """For each depth in the stock, the chance that a player who has just moved is offered that card in time."""
    patience = 0.88 if seats == 2 else 0.82
    offered = {seats - 1: 1.0, seats - 2: _PASSED_ON}
    return tuple(
        sum(
            comb(turn, depth) * _DRAWS ** (depth + 1) * (1 - _DRAWS) ** (turn - depth)
            * offered.get(turn % seats, 0.0) * patience ** (turn // seats)
            for turn in range(depth, min(2 * depth + 12, turns * seats))
        )
        for depth in range(_FARTHEST)
    )  # fmt: skip
