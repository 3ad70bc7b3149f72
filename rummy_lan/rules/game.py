"""A game: the score sheet of its rounds, who deals next, and when it ends."""

from msgspec import Struct

from .round import Result
from .ruleset import MOST_SCORELESS_ROUNDS, Rules


class Game(Struct, frozen=True):
    rules: Rules
    results: tuple[Result, ...]
    totals: tuple[int, ...]
    over: bool = False

    @staticmethod
    def start(rules: Rules) -> "Game":
        return Game(rules, (), (0,) * rules.seats)

    def after(self, result: Result) -> "Game":
        rules, results = self.rules, (*self.results, result)
        totals = tuple(total + result.points * (seat == result.winner) for seat, total in enumerate(self.totals))
        scored = [past.winner is not None for past in results]
        over = (
            (rules.target is not None and max(totals) >= rules.target)
            or sum(scored) == rules.rounds
            or (len(results) >= MOST_SCORELESS_ROUNDS and not any(scored[-MOST_SCORELESS_ROUNDS:]))
        )
        return Game(rules, results, totals, over)

    @property
    def dealer(self) -> int:
        """Who deals the next round."""
        return (len(self.results) - 1) % self.rules.seats

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats with the highest total, once the game is over."""
        return tuple(seat for seat, total in enumerate(self.totals) if self.over and total == max(self.totals))
