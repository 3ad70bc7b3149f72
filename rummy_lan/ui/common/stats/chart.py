"""A series of numbers as a small chart of text."""

from collections.abc import Sequence

_HEIGHT = 6
_WIDEST_STEP = 4
_BLOCKS, _ASCII = " ▁▂▃▄▅▆▇█", " .:#"


def chart(values: Sequence[int], width: int, unicode: bool) -> list[str]:
    """One bar a value. The scale runs from the lowest value to the highest."""
    low, high = min(values), max(values)
    shades, axis = (_BLOCKS, "┤") if unicode else (_ASCII, "|")
    full = len(shades) - 1
    heights = [1 + round((value - low) / (high - low or 1) * (_HEIGHT * full - 1)) for value in values]
    step = max(1, min(_WIDEST_STEP, width // len(values)))
    labels = {0: low, _HEIGHT - 1: high} if high > low else {0: low}
    return [
        f"{labels.get(row, ''):>5} {axis}"
        + "".join(shades[max(0, min(full, height - row * full))] * step for height in heights).rstrip()
        for row in reversed(range(max(labels) + 1))
    ]
