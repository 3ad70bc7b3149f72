"""Rummy for the people on your network. The names here are the interface for bot authors: see docs/bots.md."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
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


def __getattr__(name: str) -> object:
    """Load on first use, so that a command pays only for what it needs."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(".bots" if name in ("Bot", "make_bot") else ".rules", __name__), name)
