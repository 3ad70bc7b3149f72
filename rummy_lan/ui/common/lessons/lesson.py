"""What a lesson is made of: a prepared deal, the other players' moves, and the learner's steps."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from ....rules import DECK, RULESETS, Card, Move, View, parse_cards, parse_move
from .goals import Goal

RULES = RULESETS["classic"].changed(seats=3)  # the fewest players who get seven cards, as in `rummy play`
LEARNER = 0


class Task(NamedTuple):
    """`reading` comes first, one idea at a time. A `guided` task names the very keys or words to use."""

    reading: Sequence[str]
    ask: str
    goal: Goal
    guided: bool = False


@dataclass(frozen=True)
class Lesson:
    """Its texts are sentence templates, with {1} and {2} for the other players. Profiles store `name`: keep it."""

    name: str
    title: str
    hands: tuple[str, str, str]  # the learner's first
    upcard: str
    stock: str  # as many cards as get drawn
    replies: str  # the other players' moves, in order
    tasks: Sequence[Task]
    closing: Sequence[str]

    @cached_property
    def deck(self) -> tuple[Card, ...]:
        dealt = chain.from_iterable(zip(*map(parse_cards, self.hands), strict=True))
        top = (*dealt, *parse_cards(f"{self.upcard} {self.stock}"))
        return (*top, *(card for card in DECK if card not in top))

    @cached_property
    def script(self) -> tuple[Move, ...]:
        return tuple(map(parse_move, self.replies.split(",")))

    def choose(self, view: View) -> Move:
        """As a bot, for both the other players. What they do after the lesson's end is never shown."""
        made = sum(step.seat != LEARNER for step in view.history)
        legal = view.legal_moves()
        return next((move for move in self.script[made : made + 1] if move in legal), legal[0])
