"""Divides the window among the parts of the table's screen."""

from typing import NamedTuple

from ..cards import LARGE, MEDIUM, SMALL, Size
from ..toolkit.canvas import Box
from . import piles, seats

_SIDEBAR_FROM = 120
_LEAST_BODY = seats.HEIGHT + piles.LEAST_HEIGHT + SMALL.height + 2
_WIDEST_TABLE, _TALLEST_TABLE = 132, 36


class PageLayout(NamedTuple):
    """The whole page. A narrow window has no `sidebar`, and its news follows the notes in `words`."""

    body: Box
    status: Box
    words: Box
    keys: Box
    sidebar: Box | None


class RoundLayout(NamedTuple):
    """The page's body during a round."""

    seats: Box
    middle: Box
    hand: Box
    card: Size


def page_layout(box: Box, words: int = 0, body_is_full: bool = False) -> PageLayout:
    """`words` asks for that many rows of words, if the cards can spare them."""
    rest, keys = box.split_bottom(2)
    has_sidebar = box.width >= _SIDEBAR_FROM
    usual = 2 if has_sidebar else min((2 if body_is_full else 4) + max(box.height - 25, 0) // 3, 8)
    rest, below = rest.split_bottom(min(max(usual, words), rest.height - 1 - _LEAST_BODY))
    body, status = rest.split_bottom(1)
    if not has_sidebar:
        return PageLayout(body, status, below, keys, None)
    body, sidebar = body.split_left(box.width - min(box.width * 3 // 10, 56))
    return PageLayout(body, status, below, keys, sidebar)


def round_layout(box: Box, most_cards: int) -> RoundLayout:
    """The cards are as large as lets the longest hand fit, so they keep their size all game."""
    box = box.centred(_WIDEST_TABLE, _TALLEST_TABLE)
    fitting = (size for size in (LARGE, MEDIUM) if most_cards * size.width + 3 <= box.width)
    card = next((size for size in fitting if seats.HEIGHT + 2 * size.height + 6 <= box.height), SMALL)
    spare = box.height - seats.HEIGHT - piles.LEAST_HEIGHT - card.height - 2
    margin = int(spare >= 6)
    box = box.split_top(spare >= 4)[1].split_bottom(margin)[0]
    top, rest = box.split_top(seats.HEIGHT + (spare >= 1))
    centre, hand = rest.split_bottom(card.height + 2)
    return RoundLayout(top.inset(1), centre.inset(1 + margin), hand, card)
