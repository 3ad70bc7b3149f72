"""The expert's move, with its reason."""

from msgspec import Struct

from ..rules import Move, View
from .expert.player import best, options, sure_way_out
from .reasons import reason_for, reason_for_going_out


class Advice(Struct, frozen=True):
    move: Move
    reason: str

    def __str__(self) -> str:
        return f"{self.move}: {self.reason}"


def advise(view: View) -> Advice:
    """What the expert would do now. It must be the view's turn."""
    if moves := sure_way_out(view):
        return Advice(moves[0], reason_for_going_out(view.round, moves[0]))
    plan = best(options(view)).moves
    return Advice(plan[0], reason_for(view.round, plan))
