"""The bot that a child can beat."""

import random

from ..rules import DRAW, TAKE, Move, View
from ..rules.melds import melds_under

_NOTICES_UPCARD = 0.5
_NOTICES_LAY_OFF = 0.5


class Beginner:
    """It lays the melds that it holds, but overlooks half of its other chances and discards at random."""

    def __init__(self, seed: int | None = None) -> None:
        self._chance = random.Random(seed)

    def choose(self, view: View) -> Move:
        if not view.has_drawn:
            melds = melds_under(view.rules).within(view.play(TAKE).round.known[view.turn])
            makes_a_meld = any(view.upcard in meld.cards for meld in melds)
            return TAKE if makes_a_meld and self._chance.random() < _NOTICES_UPCARD else DRAW
        moves = view.legal_moves()
        melds_to_lay, lay_offs, discards = (
            [move for move in moves if move.kind == kind] for kind in ("meld", "layoff", "discard")
        )
        if melds_to_lay:
            return max(melds_to_lay, key=lambda move: len(move.cards))
        if lay_offs and (not discards or self._chance.random() < _NOTICES_LAY_OFF):
            return self._chance.choice(lay_offs)
        return self._chance.choice(discards)
