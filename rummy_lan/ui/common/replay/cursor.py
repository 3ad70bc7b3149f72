"""Where a viewer is in a story, and the ways to move. The console and the full screen share it."""

from functools import partial

from ....background import in_background
from ....bots import Advice
from .marks import Marks, Place
from .story import Chapter, Story


class Cursor:
    """The story must have a chapter. A method that moves returns whether it could."""

    def __init__(self, story: Story) -> None:
        self.story, self.marks = story, Marks(story)
        self.only_mine = False  # whose marks a jump stops at
        self.places = [
            Place(number, move)
            for number, chapter in enumerate(story.chapters)
            for move in range(len(chapter.steps) + 1)
        ]
        self._index = 0

    @property
    def place(self) -> Place:
        return self.places[self._index]

    @property
    def chapter(self) -> Chapter:
        return self.story.chapters[self.place.chapter]

    @property
    def is_at_end(self) -> bool:
        return self._index == len(self.places) - 1

    def step(self, moves: int) -> bool:
        before, self._index = self._index, min(max(self._index + moves, 0), len(self.places) - 1)
        return self._index != before

    def go(self, place: Place) -> bool:
        return place in self.places and self.step(self.places.index(place) - self._index)

    def next_round(self) -> bool:
        """In the last round, to its end."""
        return self.go(Place(self.place.chapter + 1, 0)) or self.step(len(self.places))

    def previous_round(self) -> bool:
        """To this round's deal, or from there to the one before."""
        return self.go(Place(self.place.chapter - (self.place.move == 0), 0))

    def to_result(self) -> bool:
        return self.go(Place(self.place.chapter, len(self.chapter.steps)))

    def possible_mark(self, forwards: bool) -> Place | None:
        """The nearest place in that direction that is marked, or that the expert has yet to judge."""
        known = self.marks.known
        for index in range(self._index + 1, len(self.places)) if forwards else reversed(range(self._index)):
            place = self.places[index]
            if known.get(place, True) and (not self.only_mine or self._is_my_move(place)):
                return place
        return None

    async def judge(self, place: Place) -> Advice | None:
        if place not in self.marks.known:
            await in_background(partial(self.marks.at, place))
        return self.marks.known[place]

    def toggle_whose_marks(self) -> str:
        """Returns what to say."""
        if all(chapter.outcome.seat_of(self.story.me) is None for chapter in self.story.chapters):
            return "You had no seat in this game, so jumps go to every mark."
        self.only_mine = not self.only_mine
        return f"Jumps now go to {'your marks only' if self.only_mine else 'every mark, whoever moved'}."

    def _is_my_move(self, place: Place) -> bool:
        chapter = self.story.chapters[place.chapter]
        return place.move > 0 and chapter.steps[place.move - 1].seat == chapter.outcome.seat_of(self.story.me)
