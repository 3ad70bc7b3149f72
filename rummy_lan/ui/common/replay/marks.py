"""The moves at which the expert would have played otherwise. Each is worked out once, when it is first wanted."""

from typing import NamedTuple

from ....bots import Advice, second_guess
from .story import Story


class Place(NamedTuple):
    """A chapter's index, and how many of its moves have been made."""

    chapter: int
    move: int


class Marks:
    def __init__(self, story: Story) -> None:
        self._story = story
        self.known: dict[Place, Advice | None] = {}

    def at(self, place: Place) -> Advice | None:
        """For the move that led to this place. It can be slow, and may run on another thread."""
        if place not in self.known:
            self.known[place] = self._judge(place)
        return self.known[place]

    def _judge(self, place: Place) -> Advice | None:
        chapter = self._story.chapters[place.chapter]
        if not place.move:
            return None
        before, step = chapter.positions[place.move - 1], chapter.steps[place.move - 1]
        if not before.knows_hand(step.seat) or chapter.outcome.players[step.seat].level == "expert":
            return None
        return second_guess(before.view(step.seat), step.move)  # the expert sees only what the mover saw
