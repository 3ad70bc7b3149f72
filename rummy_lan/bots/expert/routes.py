"""The routes by which a hand could go out, and how likely each is.

A route is some melds and lay-offs, with as many cards as going out takes. The hand holds some of those cards and needs
the rest. Routes that use the same held cards are counted as one.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from math import prod
from operator import itemgetter

from ...rules import Meld, Round, Rules
from ...rules.cards import Mask, cards_in
from ...rules.melds import MeldBook, melds_under

Routes = dict[Mask, tuple[float, Mask]]
"""From the held cards that are used, to the chance of getting the others and every card that could be one of them."""

MOST_NEEDED = 5
_MOST_NEEDED_IN_A_MELD = 2
_NOTHING: Routes = {0: (1.0, 0)}
# Any longer meld splits into melds of three, four and five. This is the one to split off from so many cards.
_SPLITS = {6: (3,), 7: (3,), 8: (3, 4), 9: (3, 4), 10: (3, 5), 11: (3,)}


class Outlook:
    """The routes for the player to move, who has drawn and will keep all but one card.

    `by_need[n]` lists the routes that need n more cards. `ready` lists the held melds and lay-offs.
    """

    def __init__(self, round_: Round, coming: Sequence[float]) -> None:
        self._hand = hand = round_.known[round_.turn]
        self._chances = chances = list(coming)
        for card in cards_in(hand):
            chances[card] = 1.0
        kept = hand.bit_count() - 1
        self.ready: list[Mask] = []
        self._melded = {0: _NOTHING, 1: {}, 2: {}} | {size: self._melds(round_.rules, size) for size in (3, 4, 5)}
        lay_offs = self._lay_offs(round_, kept)
        # With two or five cards, the card drawn may finish a meld of three and leave nothing to discard.
        sizes = (kept, kept + 1) if kept in (2, 5) and not round_.rules.discard_to_go_out else (kept,)
        self.by_need: list[list[tuple[Mask, float, Mask]]] = [[] for _ in range(MOST_NEEDED + 1)]
        self._everything: list[tuple[Mask, float]] = []
        for size in sizes:
            routes: Routes = {}
            for count, laid_off in enumerate(lay_offs if size == kept else lay_offs[:1]):
                if laid_off:
                    _join(laid_off, self._in_melds(size - count), size, routes)
            for used, (chance, needed) in routes.items():
                self.by_need[max(size - used.bit_count(), 1)].append((used, chance, needed))
                self._everything.append((used, chance))

    def promise_without(self, card: int) -> float:
        """The summed chances of all routes that do without this card: a rough measure of how soon the hand is out."""
        gone = 1 << card
        return sum([chance for used, chance in self._everything if not used & gone], 1e-6)

    @property
    def threes(self) -> Routes:
        """The routes to a single meld of three."""
        return self._melded[3]

    def _melds(self, rules: Rules, size: int) -> Routes:
        hand, chances, least = self._hand, self._chances, size - _MOST_NEEDED_IN_A_MELD
        routes: Routes = {}
        for mask, pick in _melds_of_size(rules, size):
            used = mask & hand
            if used.bit_count() >= least and (chance := prod(pick(chances))):
                if used == mask:
                    self.ready.append(mask)
                so_far, needed = routes.get(used, (0.0, 0))
                routes[used] = so_far + chance, needed | mask ^ used
        return routes

    def _in_melds(self, size: int) -> Routes:
        if size not in self._melded:
            routes: Routes = {}
            for part in _SPLITS[size]:
                share = 0.5 if size == 2 * part else 1.0  # equal halves meet in both orders
                _join(self._melded[part], self._in_melds(size - part), size, routes, share)
            self._melded[size] = routes
        return self._melded[size]

    def _lay_offs(self, round_: Round, most: int) -> list[Routes]:
        """The routes to each number of lay-offs."""
        by_count: list[Routes] = [_NOTHING, *({} for _ in range(most))]
        book = melds_under(round_.rules)
        for meld in round_.melds:
            for first in cards_in(meld.fits):
                before, by_count = by_count, [dict(routes) for routes in by_count]
                for length, chain in enumerate(self._chains(book, meld, first), 1):
                    for count in range(length, most + 1):
                        if before[count - length]:
                            _join(chain, before[count - length], count, by_count[count], most_needed=3)
        return by_count

    def _chains(self, book: MeldBook, meld: Meld, card: int) -> Iterator[Routes]:
        """Laying off `card`, then the card beyond it too, and so on."""
        cards, chance = 0, 1.0
        while True:
            cards, chance = cards | 1 << card, chance * self._chances[card]
            needed = cards & ~self._hand
            if not chance or needed.bit_count() > _MOST_NEEDED_IN_A_MELD:
                return
            if not needed:
                self.ready.append(cards)
            yield {cards ^ needed: (chance, needed)}
            beyond = book[meld.mask | cards].fits & ~meld.fits
            if not beyond:
                return
            card = beyond.bit_length() - 1


def _join(
    first: Routes, second: Routes, size: int, into: Routes, share: float = 1.0, most_needed: int = MOST_NEEDED
) -> None:
    """Add every pairing that uses no held card twice. Together they make `size` cards."""
    least, others = size - most_needed, second.items()
    for used, (chance, needed) in first.items():
        chance *= share
        for other, (other_chance, other_needed) in others:
            if not used & other and (both := used | other).bit_count() >= least:
                if both in into:
                    so_far, needed_so_far = into[both]
                    into[both] = so_far + chance * other_chance, needed_so_far | needed | other_needed
                else:
                    into[both] = chance * other_chance, needed | other_needed


@cache
def _melds_of_size(rules: Rules, size: int) -> "tuple[tuple[Mask, itemgetter[tuple[int, ...]]], ...]":
    melds = melds_under(rules).values()
    return tuple((meld.mask, itemgetter(*map(int, meld.cards))) for meld in melds if len(meld.cards) == size)
