"""Styles of play to measure bots against, such as ./scripts/sparring.py:Hoarder.

The expert is fitted against Hoarder, casual and itself. The other styles are kept out of the fitting.
"""

from rummy_lan import Move, View, group_into_melds
from rummy_lan.bots.casual import Casual
from rummy_lan.bots.expert.odds import NEIGHBOURS
from rummy_lan.rules.cards import mask_of


class Hoarder(Casual):
    """Lays nothing until it can go rummy."""

    def lay(self, view: View) -> Move | None:
        return None


class Nervous(Casual):
    """Holds back for rummy, until a rival is down to three cards or the stock runs low."""

    def lay(self, view: View) -> Move | None:
        in_danger = min(view.hand_sizes) <= 3 or view.stock_size < 8 or view.round.turnovers
        return super().lay(view) if in_danger or view.round.laid_this_turn else None


class Shedder(Casual):
    """Keeps its loose points as low as it can, as in gin: takes low cards, and throws its highest."""

    def upcard_helps(self, view: View) -> bool:
        loose = group_into_melds(view.hand, view.rules)[1]
        is_low = view.upcard.points + 5 < max((card.points for card in loose), default=0)
        return is_low or super().upcard_helps(view)

    def discard(self, view: View) -> Move:
        return max((move for move in view.legal_moves() if move.kind == "discard"), key=lambda m: m.cards[0].points)


class Collector(Hoarder):
    """Holds back for rummy, and also takes any upcard that gives a lone card a partner."""

    def upcard_helps(self, view: View) -> bool:
        loose = mask_of(view.hand) & ~self.layable(view)
        lone = [card for card in view.hand if loose >> card & 1 and not NEIGHBOURS[card] & loose]
        return super().upcard_helps(view) or (len(lone) > 1 and bool(NEIGHBOURS[view.upcard] & mask_of(lone)))
