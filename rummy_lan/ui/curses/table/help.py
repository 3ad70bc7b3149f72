"""Every key, on one sheet."""

from collections.abc import Container
from itertools import zip_longest

from ..toolkit.text import Line, padded
from ..toolkit.widgets import paragraph

# Each key, what it does, and the command behind it, if that is not one of the moves.
_CARDS = (
    ("d", "draw from the stock", ""), ("t", "take the upcard", ""), ("← →", "move along your hand", ""),
    ("Space", "select the card", ""), ("1…9 0 -", "select by its place", ""), ("Enter", "play the selection", ""),
    ("m", "meld", ""), ("l", "lay off", ""), ("w", "swap for a wild card", "swap"),
    ("x", "discard", ""), ("o", "go out", ""),
    ("Esc", "clear the selection", ""), ("s", "sort another way", "sort"), ("< >", "move the card", ""),
    ("h", "hint", "hint"), ("u", "undo, in a solo game", "undo"), ("n", "new solo game", "restart"),
)  # fmt: skip
_TABLE = (
    ("r", "this table's rules", "rules"), ("=", "score sheet", "sheet"), ("g", "all that has happened", ""),
    ("v", "check words", "check"), ("c", "chat", "say"), ("i", "invite", "invite"), ("p", "pause, or go on", "pause"),
    ("a", "let a bot play for you", "away"), ("b", "back to your seat", "back"), ("j", "ask for a seat", "sit"),
    ("T", "take over as host", "take over"), ("k l", "remove a player; lock", "kick"), ("e", "settings", "set"),
    ("Tab", "menu of commands", ""), (":", "type a command (:help)", ""), ("q", "quit", "quit"),
)  # fmt: skip
_COLUMNS = _CARDS, _TABLE
_ADVICE = (
    "A turn: draw or take, lay any melds, then discard. Be first to go out.\n"
    "With no card selected, m, l and x select for you. Press again to play.\n"
    "Click or drag cards, piles and melds. Hold Shift to select text."
)


def help_lines(offered: Container[str], width: int) -> list[Line]:
    """The keys for a command that is not `offered` are left out."""
    width = min(width, 72)
    left, right = ([(key, does) for key, does, name in keys if not name or name in offered] for keys in _COLUMNS)
    rows: list[Line] = [
        [(padded(a, 9), "accent"), (padded(b, width // 2 - 8), "plain"), (padded(c, 5), "accent"), (d, "plain")]
        for (a, b), (c, d) in zip_longest(left, right, fillvalue=("", ""))
    ]
    return [*rows, [], *paragraph(_ADVICE, width, "faint")]
