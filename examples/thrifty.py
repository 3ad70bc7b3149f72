"""An example bot: rummy simulate ./examples/thrifty.py:Thrifty"""

from rummy_lan import Card, Move, View, group_into_melds, parse_move, way_out


def friends(card: Card, view: View) -> int:
    return sum(held.rank == card.rank or (held.suit == card.suit and abs(held - card) == 1) for held in view.hand)


class Thrifty:
    def choose(self, view: View) -> Move:
        if moves := way_out(view):
            return moves[0]
        if not view.has_drawn:
            melds, _ = group_into_melds([*view.hand, view.upcard], view.rules)
            return parse_move("take" if any(view.upcard in meld.cards for meld in melds) else "draw")
        if lays := [move for move in view.legal_moves() if move.kind != "discard"]:
            return max(lays, key=lambda move: len(move.cards))
        return min(view.legal_moves(), key=lambda move: (friends(move.cards[0], view), -move.cards[0].points))
