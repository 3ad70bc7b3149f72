"""Rummy for the people on your network. The names here are the interface for bot authors: see docs/bots.md."""

from .bots import Bot, make_bot
from .rules import (
    DECK,
    RULESETS,
    Ambiguous,
    Card,
    Game,
    IllegalMove,
    Meld,
    Move,
    Result,
    Round,
    Rules,
    Step,
    Unreadable,
    View,
    group_into_melds,
    parse_cards,
    parse_move,
    way_out,
)

__all__ = [
    "DECK", "RULESETS", "Ambiguous", "Bot", "Card", "Game", "IllegalMove", "Meld", "Move", "Result", "Round", "Rules",
    "Step", "Unreadable", "View", "group_into_melds", "make_bot", "parse_cards", "parse_move", "way_out",
]  # fmt: skip
