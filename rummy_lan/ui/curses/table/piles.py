"""The middle of the table: the stock, the upcard and the numbered melds."""

from collections.abc import Collection, Sequence

from ....rules import Meld, Round
from ..cards import CHIP, LARGE, MEDIUM, SMALL, TINY, Size, draw_back, draw_card, draw_gap, draw_spread, spread_width
from ..toolkit.canvas import Box, Canvas

LEAST_HEIGHT = SMALL.height + 2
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
    styles = [(size, gap) for size in (MEDIUM, SMALL, TINY, CHIP) if size <= largest for gap in (1, 0)]
    for size, gap in styles:
        rows = _in_rows(melds, size, box.width)
        height = len(rows) * (size.height + gap) - gap
        if height <= box.height and all(_row_width(row, size) <= box.width for row in rows):
            break
    y, number = box.y + max(box.height - height, 0) // 2, 1
    for row in rows:
        x = box.x
        for meld in row:
            marked = number in fits
            label = f"{'▸' * marked}{number}".rjust(_LABEL - 1)
            canvas.put(x, y + (size.height - 1) // 2, label, "accent" if marked else "strong")
            spread = draw_spread(canvas, x + _LABEL, y, meld.cards, size, "chosen" if marked else "card")
            canvas.button(Box(x, y, spread.right - x, size.height), f"meld {number}")
            x, number = spread.right + 1, number + 1
        y += size.height + gap


def _in_rows(melds: Sequence[Meld], size: Size, width: int) -> list[list[Meld]]:
    rows = [[melds[0]]]
    for meld in melds[1:]:
        if _row_width([*rows[-1], meld], size) <= width:
            rows[-1].append(meld)
        else:
            rows.append([meld])
    return rows


def _row_width(melds: Sequence[Meld], size: Size) -> int:
    return sum(_LABEL + spread_width(meld.cards, size) + 1 for meld in melds) - 1
