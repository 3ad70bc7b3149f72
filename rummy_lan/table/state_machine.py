"""A named state, and the table of moves that may change it."""

from collections.abc import Mapping
from typing import Generic, TypeVar

State = TypeVar("State")
Trigger = TypeVar("Trigger")


class StateMachine(Generic[State, Trigger]):
    def __init__(self, moves: Mapping[State, Mapping[Trigger, State]], state: State) -> None:
        self._moves, self.state = moves, state

    def fire(self, trigger: Trigger) -> bool:
        """Make the trigger's move. Returns False, and changes nothing, if this state has none for it."""
        moves = self._moves[self.state]
        self.state = moves.get(trigger, self.state)
        return trigger in moves
