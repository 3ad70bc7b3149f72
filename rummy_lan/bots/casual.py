"""The bot that follows the usual tips: meld when you can, shed high cards, take the upcard only when it helps."""

import random
from functools import cache

from ..rules import DECK, DRAW, TAKE, Card, Move, Rules, View, group_into_melds, way_out
from ..rules.cards import Mask, mask_of
from ..rules.melds import melds_under


class Casual:
    """It looks at its hand and the melds on the table, and remembers nothing."""

    def __init__(self, seed: int | None = None) -> None:
        self._chance = random.Random(seed)

    def choose(self, view: View) -> Move:
        if moves := way_out(view):
            return moves[0]
        if not view.has_drawn:
            return TAKE if self.upcard_helps(view) else DRAW
        return self.lay(view) or self.discard(view)

    def upcard_helps(self, view: View) -> bool:
        """Whether it lets more cards be laid."""
        return self.layable(view.play(TAKE)).bit_count() > self.layable(view).bit_count()

    def lay(self, view: View) -> Move | None:
        return next_lay(view)

    def discard(self, view: View) -> Move:
        """The highest card among those that are least on the way to a meld."""
        kept = self.layable(view)
        loose = mask_of(view.hand) & ~kept
        on_table = sum(meld.mask for meld in view.melds)

        def wish_to_keep(move: Move) -> tuple[int, int, int, float]:
            (card,) = move.cards
            outs = sum(
                (others & loose).bit_count() == 1 and not others & on_table
                for others in partners(view.rules).get(card.face, ())
            )
            return kept >> card & 1, min(outs, 2), -card.points, self._chance.random()

        return min((move for move in view.legal_moves() if move.kind == "discard"), key=wish_to_keep)

    def layable(self, view: View) -> Mask:
        """The cards in hand that are melded, or that could be laid off."""
        melds, loose = group_into_melds(view.hand, view.rules)
        cards = sum(meld.mask for meld in melds)
        if melds or view.round.may_lay_off:
            for meld in view.melds:
                cards |= meld.fits & mask_of(loose)
        return cards


def next_lay(view: View) -> Move | None:
    """The next step in laying all that can be laid: the best melds first, then lay-offs."""
    lays = [move for move in view.legal_moves() if move.kind != "discard"]
    if len(lays) < 2:
        return lays[0] if lays else None
    best = [meld.cards for meld in group_into_melds(view.hand, view.rules)[0]]
    return max(lays, key=lambda move: (move.cards in best, sum(card.points for card in move.cards)))


@cache
def partners(rules: Rules) -> dict[Card, tuple[Mask, ...]]:
    """For each card, the pairs of cards that make a meld with it."""
    threes = [mask for mask in melds_under(rules) if mask.bit_count() == 3]
    return {card: tuple(mask ^ 1 << card for mask in threes if mask >> card & 1) for card in DECK}
