"""Computer players and hints: a seat's view in, a move out."""

from .hints import Advice, advise
from .loading import LEVELS, Bot, UnknownBot, level_named, make_bot
from .mistakes import Mistake, costliest, second_guess

__all__ = [
    "LEVELS",
    "Advice",
    "Bot",
    "Mistake",
    "UnknownBot",
    "advise",
    "costliest",
    "level_named",
    "make_bot",
    "second_guess",
]
