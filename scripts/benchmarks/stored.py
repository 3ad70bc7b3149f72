"""Many stored games.

Each figure is the median time of a whole process. The two stores take turns, and the full one holds finished games
against thirty people.
"""

from . import history
from .report import Target, number, print_method, print_table


def run(quick: bool) -> None:
    rows = []
    for what, seconds in history.measure(runs=3 if quick else history.RUNS).items():
        empty, full = (each * 1000 for each in seconds)
        # "No slower", within what the start of a process varies by.
        verdict = Target(1.1).cells([full / empty], "×") if "starting" in what else Target(500).cells([full], " ms")
        rows.append([what, f"{number(empty)} ms", f"{number(full)} ms", f"{number(full / empty)}×", *verdict])
    print_table(["What", "No game", f"{history.GAMES:,} games", "Ratio", "Target", ""], rows)
    print_method(__doc__)
