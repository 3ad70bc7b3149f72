"""Shares a window out among the parts of the table."""

from typing import NamedTuple

from ..cards import LARGE, MEDIUM, SMALL, Size
from ..toolkit.canvas import Box
from . import middle, seats

_SIDEBAR_FROM = 120
_LEAST_FELT = seats.HEIGHT + middle.LEAST_HEIGHT + SMALL.height + 2
_WIDEST_TABLE, _TALLEST_TABLE = 132, 36


class Frame(NamedTuple):
    """What lies around the felt. A narrow window has no `sidebar`, and its news follows the notes in `words`."""

    felt: Box
    status: Box
    words: Box
    keys: Box
    sidebar: Box | None


class Felt(NamedTuple):
    seats: Box
    middle: Box
    hand: Box
    card: Size


def frame_of(box: Box, words: int = 0, felt_is_full: bool = False) -> Frame:
    """`words` asks for that many rows of words, if the felt can spare them."""
    rest, keys = box.split_bottom(2)
    has_sidebar = box.width >= _SIDEBAR_FROM
    usual = 2 if has_sidebar else min((2 if felt_is_full else 4) + max(box.height - 25, 0) // 3, 8)
    rest, below = rest.split_bottom(min(max(usual, words), rest.height - 1 - _LEAST_FELT))
    felt, status = rest.split_bottom(1)
    if not has_sidebar:
        return Frame(felt, status, below, keys, None)
    felt, sidebar = felt.split_left(box.width - min(box.width * 3 // 10, 56))
    return Frame(felt, status, below, keys, sidebar)


def felt_of(box: Box, most_cards: int) -> Felt:
    """The cards are as large as lets the longest hand fit, so they keep their size all game."""
    box = box.centred(_WIDEST_TABLE, _TALLEST_TABLE)
    fitting = (size for size in (LARGE, MEDIUM) if most_cards * size.width + 3 <= box.width)
    card = next((size for size in fitting if seats.HEIGHT + 2 * size.height + 6 <= box.height), SMALL)
    spare = box.height - seats.HEIGHT - middle.LEAST_HEIGHT - card.height - 2
    margin = int(spare >= 6)
    box = box.split_top(spare >= 4)[1].split_bottom(margin)[0]
    top, rest = box.split_top(seats.HEIGHT + (spare >= 1))
    centre, hand = rest.split_bottom(card.height + 2)
    return Felt(top.inset(1), centre.inset(1 + margin), hand, card)
