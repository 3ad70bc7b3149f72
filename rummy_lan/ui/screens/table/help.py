"""Every key, on one sheet."""

from itertools import zip_longest

from ..text import Line, padded
from ..widgets import paragraph

_CARDS = (
    ("d  t", "draw; take the upcard"),
    ("← →", "move along your hand"),
    ("Space", "select the card"),
    ("1 … 0 -", "select by place"),
    ("Enter", "play the selection"),
    ("m  l", "meld; lay off"),
    ("x", "discard"),
    ("o", "go out"),
    ("Esc", "clear the selection"),
    ("s", "sort another way"),
    ("<  >", "move the card"),
    ("h  u", "hint; undo (solo)"),
)
_TABLE = (
    ("r", "this table's rules"),
    ("=  g", "scores; all news"),
    ("v", "check words"),
    ("c  i", "chat; invite"),
    ("p", "pause, or go on"),
    ("a  b", "away; back"),
    ("j", "ask for a seat"),
    ("T", "take over as host"),
    ("k  l", "kick; lock (lobby)"),
    ("e  n", "settings; new game"),
    ("Tab  :", "menu; type a command"),
    ("q", "quit"),
)
_ADVICE = (
    "A turn: draw or take, lay any melds, then discard. Be the first to have no cards. With nothing selected, "
    "m, l and x select for you; press again to play.\n"
    "Mouse: click cards, piles, melds and keys, or drag a card to where it should go. "
    "Hold Shift to select text.\n"
    ":help lists the typed commands."
)


def help_lines(width: int) -> list[Line]:
    width = min(width, 72)
    rows: list[Line] = [
        [(padded(a, 8), "accent"), (padded(b, width // 2 - 8), "plain"), (padded(c, 8), "accent"), (d, "plain")]
        for (a, b), (c, d) in zip_longest(_CARDS, _TABLE, fillvalue=("", ""))
    ]
    return [*rows, [], *paragraph(_ADVICE, width, "faint")]
