"""The expert's move with its reason, for hints and for replay."""

from msgspec import Struct

from ..rules import TAKE, Move, View, way_out
from .expert.neural_net import fitted
from .expert.player import Judge, best, options, sure_way_out
from .expert.reasons import reason_for, reason_for_going_out

_MATTERS = 3.0  # on the scale of WinChance.worth, which is roughly points


class Advice(Struct, frozen=True):
    move: Move
    reason: str

    def __str__(self) -> str:
        return f"{self.move}: {self.reason}"


def advise(view: View) -> Advice:
    """What the expert would do now. It must be the view's turn."""
    if moves := sure_way_out(view):
        return Advice(moves[0], reason_for_going_out(view, moves))
    moves = best(options(view)).moves
    return Advice(moves[0], reason_for(view, moves))


def second_guess(view: View, move: Move) -> Advice | None:
    """The expert's advice, where it is clearly better than the legal `move`."""
    if sure_way_out(view):
        after = view.play(move)
        return None if after.round.ending == "out" or way_out(after) else advise(view)
    choice = best(options(view))
    if move == choice.moves[0] or choice.worth - _worth(view, move) < _MATTERS:
        return None
    return Advice(choice.moves[0], reason_for(view, choice.moves))


def _worth(view: View, move: Move) -> float:
    """Of the move, if the rest of the turn is played as the expert would."""
    if move.kind == "discard":
        return Judge(view.round, fitted()).discarding(move.cards[0]).worth
    if move.kind == "draw" and view.round.stock[0] is None:
        return Judge(view.round.play(TAKE), fitted()).drawing_instead().worth
    return best(options(view.play(move))).worth
