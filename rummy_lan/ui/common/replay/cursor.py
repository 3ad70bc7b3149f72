"""A viewer's place in a replay, and the ways to move. The console and the full screen share it."""

from functools import partial

from ....background import in_background
from ....bots import Advice
from ..wording.card_style import CardStyle
from . import words
from .marks import Marks, Place
from .rounds import PastRound, Replay


class Cursor:
    """The replay must have a round. A method that moves returns whether it could."""

    def __init__(self, replay: Replay) -> None:
        self.replay, self.marks = replay, Marks(replay)
        self.only_mine = False  # whose marks a jump stops at
        self.places = [
            Place(number, move)
            for number, past_round in enumerate(replay.rounds)
            for move in range(len(past_round.steps) + 1)
        ]
        self._index = 0

    @property
    def place(self) -> Place:
        return self.places[self._index]

    @property
    def past_round(self) -> PastRound:
        return self.replay.rounds[self.place.past_round]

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
        return self.go(Place(self.place.past_round + 1, 0)) or self.step(len(self.places))

    def previous_round(self) -> bool:
        """To this round's deal, or from there to the one before."""
        return self.go(Place(self.place.past_round - (self.place.move == 0), 0))

    def to_result(self) -> bool:
        return self.go(Place(self.place.past_round, len(self.past_round.steps)))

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

    async def costliest_lines(self, card_style: CardStyle) -> list[str]:
        return await in_background(lambda: list(words.costliest_lines(self.replay, self.marks, card_style)))

    def toggle_whose_marks(self) -> str:
        """Returns what to say."""
        if all(past_round.outcome.seat_of(self.replay.me) is None for past_round in self.replay.rounds):
            return "You had no seat in this game, so jumps go to every mark."
        self.only_mine = not self.only_mine
        return f"Jumps now go to {'your marks only' if self.only_mine else 'every mark, whoever moved'}."

    def _is_my_move(self, place: Place) -> bool:
        past_round = self.replay.rounds[place.past_round]
        return place.move > 0 and past_round.steps[place.move - 1].seat == past_round.outcome.seat_of(self.replay.me)
