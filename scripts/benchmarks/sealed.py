"""The sealed deal.

Four people in four processes on loopback, one of them the host, play as the casual bot would, after a round to warm up.
A deal runs from the last "ready" until all four can see their hands. A draw runs from `Session.play` until the player
sees the card. An audit runs from the round's last move until all four have its verdict.
"""

from .player import Marks, four_players, marks_of
from .processes import ports
from .report import Figure, Target, print_figures, print_method


def run(quick: bool) -> None:
    with four_players(next(ports), 2 if quick else 7, "casual", sealed_host=True) as players:
        marks = marks_of(players)
    print_figures(
        [
            Figure("A deal", _between(marks, "ready", "dealt"), "ms", Target(250)),
            Figure("A draw", _between(marks, "drew blind", "drew"), "ms", Target(10)),
            Figure("A round's audit", _between(marks, "last played", "audited"), "ms", Target(100)),
        ]
    )
    print_method(__doc__)


def _between(marks: list[Marks], start: str, end: str) -> list[float]:
    """For each round or move: from the last machine's `start` to the last machine's `end`."""

    def latest(kind: str, number: str) -> float:
        return max(each[kind][number] for each in marks if number in each.get(kind, {}))

    numbers = {number for each in marks for number in each.get(start, {})}
    return [latest(end, number) - latest(start, number) for number in numbers]
