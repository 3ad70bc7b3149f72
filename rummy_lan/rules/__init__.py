"""The rules of Rummy: pure, immutable, and unaware of networks, bots and screens."""

from .card_spelling import parse_cards
from .cards import DECK, Card
from .errors import Ambiguous, IllegalMove, MoveError, Unreadable
from .game import Game
from .melds import Meld
from .move_spelling import parse_move, read_moves
from .moves import DRAW, TAKE, Move, Step
from .planning import group_into_melds, melds_fitted, way_out
from .result import Result
from .round import Round, View
from .ruleset import RULESETS, Rules

__all__ = [
    "DECK", "DRAW", "RULESETS", "TAKE", "Ambiguous", "Card", "Game", "IllegalMove", "Meld", "Move", "MoveError",
    "Result", "Round", "Rules", "Step", "Unreadable", "View", "group_into_melds", "melds_fitted",
    "parse_cards", "parse_move", "read_moves", "way_out",
]  # fmt: skip
