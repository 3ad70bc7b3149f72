"""The moves at which the expert would have played otherwise. Each is worked out once, when it is first wanted."""

from typing import NamedTuple

from ....bots import Advice, second_guess
from .rounds import Replay


class Place(NamedTuple):
    """A round's index, and how many of its moves have been made."""

    past_round: int
    move: int


class Marks:
    def __init__(self, replay: Replay) -> None:
        self._replay = replay
        self.known: dict[Place, Advice | None] = {}

    def at(self, place: Place) -> Advice | None:
        """For the move that led to this place. It can be slow, and may run on another thread."""
        if place not in self.known:
            self.known[place] = self._judge(place)
        return self.known[place]

    def _judge(self, place: Place) -> Advice | None:
        past_round = self._replay.rounds[place.past_round]
        if not place.move:
            return None
        before, step = past_round.positions[place.move - 1], past_round.steps[place.move - 1]
        if not before.knows_hand(step.seat) or past_round.outcome.players[step.seat].level == "expert":
            return None
        return second_guess(before.view(step.seat), step.move)  # the expert sees only what the mover saw
