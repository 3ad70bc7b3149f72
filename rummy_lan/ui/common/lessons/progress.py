"""How far a lesson has got, as an immutable value that follows from the moves so far."""

from collections.abc import Sequence
from typing import NamedTuple

from ....rules import Move, Round, View
from .lesson import LEARNER, RULES, Lesson, Task


class Progress(NamedTuple):
    lesson: Lesson
    round: Round
    tasks_done: int = 0
    replies_made: int = 0

    @staticmethod
    def of(lesson: Lesson) -> "Progress":
        return Progress(lesson, Round.deal(RULES, lesson.deck))

    @property
    def view(self) -> View:
        return self.round.view(LEARNER)

    @property
    def task(self) -> Task | None:
        """None while the others play, and at the end."""
        tasks = self.lesson.tasks
        return tasks[self.tasks_done] if self.round.turn == LEARNER and self.tasks_done < len(tasks) else None

    @property
    def is_finished(self) -> bool:
        return self.tasks_done == len(self.lesson.tasks) and self.replies_made >= len(self.lesson.script)

    def after(self, move: Move) -> "Progress":
        """Raises IllegalMove."""
        played = self.round.play(move)
        if task := self.task:
            return self._replace(round=played, tasks_done=self.tasks_done + task.goal.is_met(played.view(LEARNER)))
        return self._replace(round=played, replies_made=self.replies_made + 1)

    def objection(self, moves: Sequence[Move]) -> str | None:
        """Why the learner should not make these moves, one after another. Raises IllegalMove."""
        progress = self
        for move in moves:
            view, task = progress.view, progress.task
            view.play(move)
            if reason := task.goal.objection(view, move) if task else "This lesson is over.":
                return reason
            progress = progress.after(move)
        return None
