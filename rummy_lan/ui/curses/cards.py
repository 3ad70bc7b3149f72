"""Cards drawn as cards, in three sizes, and as chips where there is room for no more."""

from collections.abc import Sequence
from typing import NamedTuple

from ...rules import Card
from ...rules.cards import SUIT_SYMBOLS
from .style import CARD_STYLE
from .toolkit.canvas import Box, Canvas
from .toolkit.palette import COLOURS, Paper

face_of = CARD_STYLE.card


class Size(NamedTuple):
    width: int
    height: int


CHIP, TINY, SMALL, MEDIUM, LARGE = Size(3, 1), Size(5, 3), Size(5, 4), Size(7, 5), Size(9, 7)

# A large card's pips, in three rows between its corners.
_PIPS = {
    1: ("", "  *", ""), 2: ("  *", "", "  *"), 3: ("  *", "  *", "  *"), 4: (" * *", "", " * *"),
    5: (" * *", "  *", " * *"), 6: (" * *", " * *", " * *"), 7: (" * *", "* * *", " * *"),
    8: ("* * *", " * *", "* * *"), 9: ("* * *", "* * *", "* * *"), 10: ("* * *", "** **", "* * *"),
    11: (" ╭─╮", " │*│", " ╰─╯"), 12: (" ╭─╮", " │*│", " ╰─╯"), 13: (" ╭─╮", " │*│", " ╰─╯"),
}  # fmt: skip


def draw_card(
    canvas: Canvas, x: int, y: int, card: Card, size: Size, paper: Paper = "card", ringed: bool = False
) -> Box:
    box, ink, suit = Box(x, y, *size), COLOURS[card.suit], SUIT_SYMBOLS[card.suit]
    canvas.frame(box, paper, "accent" if ringed else "line", double=ringed)
    inside = box.inset(1, 1)
    canvas.write(inside, face_of(card), ink)
    if size == SMALL:
        canvas.write(inside.row(1), suit, ink, align=1)
    elif size != TINY:
        canvas.write(inside.row(inside.height - 1), face_of(card), ink, align=1)
        for row, pips in enumerate(_PIPS[card.rank] if size == LARGE else (" *",), 1):
            canvas.put(x + 2, inside.y + row, pips.replace("*", suit), ink)
    return box


def draw_back(canvas: Canvas, x: int, y: int, size: Size) -> Box:
    box = Box(x, y, *size)
    canvas.frame(box, "back")
    for row in range(1, size.height - 1):
        canvas.put(x + 1, y + row, "░" * (size.width - 2), "line")
    return box


def draw_gap(canvas: Canvas, x: int, y: int, size: Size) -> Box:
    """Where a pile would be."""
    box = Box(x, y, *size)
    canvas.frame(box, "felt")
    return box


def spread_width(cards: Sequence[Card], size: Size) -> int:
    if size == CHIP:
        return sum(len(face_of(card)) + 1 for card in cards) + 1
    return sum(len(face_of(card)) + 1 for card in cards[:-1]) + size.width


def draw_spread(canvas: Canvas, x: int, y: int, cards: Sequence[Card], size: Size, paper: Paper = "card") -> Box:
    """Cards that overlap, each showing its corner."""
    box = Box(x, y, spread_width(cards, size), size.height)
    if size == CHIP and cards:
        canvas.fill(box, paper)
    for card in cards:
        if size == CHIP:
            canvas.put(x + 1, y, face_of(card), COLOURS[card.suit])
        else:
            draw_card(canvas, x, y, card, size, paper)
            if card != cards[-1]:  # half a pattern of pips would only be noise
                for row in range(2, size.height - 1):
                    canvas.put(x + 1, y + row, " " * (size.width - 2))
        x += len(face_of(card)) + 1
    return box
