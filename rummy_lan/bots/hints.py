"""The expert's move, with its reason."""

from msgspec import Struct

from ..rules import Move, View, way_out
from ..rules.cards import mask_of, points_in
from .expert import Expert


class Advice(Struct, frozen=True):
    move: Move
    reason: str

    def __str__(self) -> str:
        return f"{self.move}: {self.reason}"


def advise(view: View) -> Advice:
    """What the expert would do now. It must be the view's turn."""
    move = Expert().choose(view)
    if way_out(view):
        return Advice(move, "you can go out this turn")
    if not view.has_drawn:
        return Advice(move, f"{view.upcard} {'helps' if move.kind == 'take' else 'does not help'} your hand")
    return Advice(move, f"it sheds {points_in(mask_of(move.cards))} of your points")


def second_guess(view: View, move: Move) -> Advice | None:
    """The expert's advice, where it is clearly better than `move`."""
    return (
        advise(view)
        if way_out(view) and view.play(move).round.ending != "out" and not way_out(view.play(move))
        else None
    )
