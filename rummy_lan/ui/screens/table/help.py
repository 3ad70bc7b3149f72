"""Every key, on one sheet."""

from ..text import Line, padded
from ..widgets import paragraph

_CARDS = {
    "d": "draw from the stock", "t": "take the upcard", "← →": "move along your hand", "Space": "select the card",
    "1…9 0 -": "select by its place", "Enter": "play the selection", "m": "meld", "l": "lay off", "x": "discard",
    "o": "go out", "Esc": "clear the selection", "s": "sort another way", "< >": "move the card", "h": "hint",
    "u": "undo, in a solo game", "n": "new solo game",
}  # fmt: skip
_TABLE = {
    "r": "this table's rules", "=": "score sheet", "g": "all that has happened", "v": "check words", "c": "chat",
    "i": "invite", "p": "pause, or go on", "a": "away: a bot plays for you", "b": "back to your seat",
    "j": "ask for a seat", "T": "take over as host", "k l": "kick, lock (in the lobby)", "e": "settings",
    "Tab": "menu of commands", ":": "type a command (:help)", "q": "quit",
}  # fmt: skip
_ADVICE = (
    "A turn: draw or take, lay any melds, then discard. Be first to go out.\n"
    "With no card selected, m, l and x select for you. Press again to play.\n"
    "Click or drag cards, piles and melds. Hold Shift to select text."
)


def help_lines(width: int) -> list[Line]:
    width = min(width, 72)
    rows: list[Line] = [
        [(padded(a, 9), "accent"), (padded(b, width // 2 - 10), "plain"), (padded(c, 5), "accent"), (d, "plain")]
        for (a, b), (c, d) in zip(_CARDS.items(), _TABLE.items(), strict=True)
    ]
    return [*rows, [], *paragraph(_ADVICE, width, "faint")]
