"""Figures, their targets, and the Markdown tables that show them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import floor, log10
from statistics import median, quantiles

Samples = Sequence[float]


@dataclass(frozen=True)
class Target:
    limit: float
    at_least: bool = False

    def cells(self, samples: Samples, unit: str) -> list[str]:
        """The target, and whether the median meets it."""
        met = median(samples) >= self.limit if self.at_least else median(samples) <= self.limit
        return [f"{'≥' if self.at_least else '≤'} {self.limit:g}{unit}", "met" if met else "**missed**"]


@dataclass(frozen=True)
class Figure:
    what: str
    samples: Samples
    unit: str
    target: Target | None = None


@dataclass(frozen=True)
class Comparison:
    """The two sides' samples were taken in turns, so each pair gives one ratio."""

    what: str
    ours: Samples
    theirs: Samples
    unit: str
    target: Target | None = None
    mode: str = ""


def print_figures(figures: Iterable[Figure]) -> None:
    rows = []
    for each in figures:
        unit = f" {each.unit}"
        verdict = each.target.cells(each.samples, unit) if each.target else ["", ""]
        rows.append([each.what, spread(each.samples, unit), *verdict])
    print_table(["What", "Measured", "Target", ""], rows)


def print_comparisons(peer: str, comparisons: Iterable[Comparison]) -> None:
    rows = []
    for each in comparisons:
        unit, ratios = f" {each.unit}", [ours / theirs for ours, theirs in zip(each.ours, each.theirs, strict=True)]
        theirs = spread(each.theirs, unit) + (f", {each.mode}" if each.mode else "")
        verdict = each.target.cells(ratios, "×") if each.target else ["", ""]
        rows.append([each.what, spread(each.ours, unit), theirs, spread(ratios, "×"), *verdict])
    print_table(["What", "Rummy", peer, "Ratio", "Target", ""], rows)


def print_table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print("", *(f"| {' | '.join(cells)} |" for cells in (heads, ["---"] * len(heads), *rows)), sep="\n", flush=True)


def print_method(text: str | None) -> None:
    """A section's docstring, after its first line, is its method."""
    print("\n" + (text or "").partition("\n")[2].strip(), flush=True)


def spread(samples: Samples, unit: str) -> str:
    middle = number(median(samples)) + unit
    return f"{middle} ({number(min(samples))}–{number(max(samples))})" if len(samples) > 1 else middle


def number(value: float) -> str:
    """Three significant digits, and at most two decimals."""
    decimals = 2 - floor(log10(abs(value))) if value else 0
    return f"{round(value, decimals):,.{min(max(decimals, 0), 2)}f}"


def percentile(samples: Samples, rank: int) -> float:
    return quantiles(samples, n=100, method="inclusive")[rank - 1]
