"""Growth.

Each cell is the process's CPU time in milliseconds on the usual input and then on the large one: a solo game to 200 or
to 2,000 points, or that many chat lines from a stream of spectators. Short jobs show the better of two tries. A cell
is bold if the cost grew by over 2 ms, and by over 1.5 times as much as its job did. The job is the number of rounds or
lines for commands that go through them all, 4 or 40 games for `simulate`, and constant for the rest.
"""

from collections import defaultdict

from .growth_jobs import Cost, costs
from .report import number, print_method, print_table
from .rule_sets import RULE_SETS, RuleSet

_SLACK, _NOISE_MS = 1.5, 2


def run(quick: bool) -> None:
    usual, repeats = (50, 1) if quick else (200, 2)
    for rule_set in RULE_SETS:
        _print_costs(rule_set, usual, repeats)
    print_method(__doc__)
    if quick:
        print(f"This quick run used {usual} and {10 * usual} instead.")


def _print_costs(rule_set: RuleSet, usual: int, repeats: int) -> None:
    cells: dict[str, dict[str, str]] = defaultdict(dict)
    for small, large in zip([*costs(rule_set, usual, repeats)], [*costs(rule_set, 10 * usual, repeats)], strict=True):
        cells[small.what][small.where] = _cell(small, large)
    columns = [*dict.fromkeys(where for row in cells.values() for where in row)]
    rows = ([what, *(row.get(where, "") for where in columns)] for what, row in cells.items())
    print_table([rule_set.name.capitalize(), *columns], rows)


def _cell(small: Cost, large: Cost) -> str:
    job = large.job / small.job
    text = f"{number(small.ms)} → {number(large.ms)}" + (f" (job {job:.0f}×)" if job != 1 else "")
    return f"**{text}**" if large.ms > max(small.ms * job * _SLACK, small.ms + _NOISE_MS) else text
