"""An example bot: rummy simulate ./examples/thrifty.py:Thrifty"""

from rummy_lan import Move, View, group_into_melds, parse_move, way_out


class Thrifty:
    def choose(self, view: View) -> Move:
        if moves := way_out(view):
            return moves[0]
        if not view.has_drawn:
            melds, _ = group_into_melds([*view.hand, view.upcard], view.rules)
            return parse_move("take" if any(view.upcard in meld.cards for meld in melds) else "draw")
        lays = [move for move in view.legal_moves() if move.kind != "discard"]
        return max(lays or view.legal_moves(), key=lambda move: sum(card.points for card in move.cards))
