"""Computer players and hints: a seat's view in, a move out."""

from .hints import Advice, advise, second_guess
from .loading import LEVELS, Bot, UnknownBot, level_named, make_bot

__all__ = ["LEVELS", "Advice", "Bot", "UnknownBot", "advise", "level_named", "make_bot", "second_guess"]
