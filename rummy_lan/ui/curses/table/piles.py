"""The middle of the table: the stock, the upcard and the numbered melds."""

from collections.abc import Collection, Sequence
from functools import lru_cache

from ....rules import Meld, Round
from ....rules.cards import RANK_LETTERS
from ..cards import (
    CHIP,
    LARGE,
    MEDIUM,
    SMALL,
    TINY,
    Size,
    draw_back,
    draw_card,
    draw_gap,
    draw_spread,
    face_of,
    spread_width,
)
from ..toolkit.canvas import Box, Canvas
from ..toolkit.palette import COLOURS, Paper

LEAST_HEIGHT = SMALL.height + 2
_BRIEF = Size(1, 1)  # for a table too full to show every card
_WHOLE_SUIT = 44  # as chips, which may reach into the margin
_LABEL = 3  # a meld's number, and the mark that a card fits it


def draw_middle(canvas: Canvas, box: Box, position: Round, size: Size, fits: Collection[int] = ()) -> None:
    """`fits` holds the numbers of melds to mark. The piles and each meld are buttons."""
    size = next((each for each in (LARGE, MEDIUM) if each <= size and each.height + 2 <= box.height), SMALL)
    piles, melds = box.split_left(2 * size.width + (5 if box.width >= 76 else 4))
    _draw_piles(canvas, piles.centred(piles.width, size.height + 2), position, size)
    canvas.button(melds, "melds")
    if position.melds:
        _draw_melds(canvas, melds, position.melds, size, fits)
    else:
        canvas.write(melds.centred(melds.width, 1), "No melds yet", "line", align=0.5)


def _draw_piles(canvas: Canvas, box: Box, position: Round, size: Size) -> None:
    x, y = box.x + 1, box.y + 1
    stock = (draw_back if position.stock else draw_gap)(canvas, x, y, size)
    x += size.width + 2
    upcard = draw_card(canvas, x, y, position.upcard, size) if position.upcard else draw_gap(canvas, x, y, size)
    for pile, name, under in ((stock, "stock", f"{len(position.stock)} left"), (upcard, "upcard", "")):
        canvas.put(pile.x + (size.width - 5) // 2, box.y, name.capitalize(), "faint")
        canvas.write(pile.row(size.height).inset(-1), under, "faint", align=0.5)
        canvas.button(pile, name)


def _draw_melds(canvas: Canvas, box: Box, melds: Sequence[Meld], largest: Size, fits: Collection[int]) -> None:
    """As large as they can all be."""
    styles = [(size, gap) for size in (MEDIUM, SMALL, TINY, CHIP, _BRIEF) if size <= largest for gap in (1, 0)]
    for size, gap in styles:
        rows = _in_rows(melds, size, box.width)
        height = len(rows) * (size.height + gap) - gap
        room = max(box.width, _WHOLE_SUIT) if size == CHIP else box.width
        if height <= box.height and all(_row_width(row, size) <= room for row in rows):
            break
    y, number = box.y + max(box.height - height, 0) // 2, 1
    for row in rows:
        x = box.x
        for meld in row:
            marked = number in fits
            label = f"{'▸' * marked}{number}".rjust(_LABEL - 1)
            canvas.put(x, y + (size.height - 1) // 2, label, "accent" if marked else "strong")
            _draw_meld(canvas, x + _LABEL, y, meld, size, "chosen" if marked else "card")
            width = _row_width([meld], size)
            canvas.button(Box(x, y, width, size.height), f"meld {number}")
            x, number = x + width + 1, number + 1
        y += size.height + gap


def _draw_meld(canvas: Canvas, x: int, y: int, meld: Meld, size: Size, paper: Paper) -> None:
    if size == _BRIEF:
        canvas.put(x, y, _in_brief(meld), COLOURS[meld.faces[0].suit] if meld.is_run else "black", paper)
    else:
        draw_spread(canvas, x, y, meld.cards, size, paper, meld.stands_for)


def _in_brief(meld: Meld) -> str:
    """A run's ends, or a set's rank and size: 5-9♥, Kx3. A star says that it has a wild card."""
    first = RANK_LETTERS[(meld.faces or meld.cards)[0].rank - 1]
    return (f"{first}-{face_of(meld.faces[-1])}" if meld.is_run else f"{first}x{len(meld.cards)}") + "*" * bool(
        meld.wilds
    )


def _in_rows(melds: Sequence[Meld], size: Size, width: int) -> list[list[Meld]]:
    rows = [[melds[0]]]
    for meld in melds[1:]:
        if _row_width([*rows[-1], meld], size) <= width:
            rows[-1].append(meld)
        else:
            rows.append([meld])
    return rows


def _row_width(melds: Sequence[Meld], size: Size) -> int:
    return sum(_LABEL + _meld_width(meld, size) + 1 for meld in melds) - 1


@lru_cache(maxsize=256)  # each frame tries every size
def _meld_width(meld: Meld, size: Size) -> int:
    return len(_in_brief(meld)) if size == _BRIEF else spread_width(meld.cards, size, meld.stands_for)
