"""A lesson's table: the real host and guest, on a prepared deal that lives only in memory."""

import os
from collections.abc import Sequence

from ..bots import Bot
from ..fair.keys import Identity
from ..rules import Card, Rules
from ..store.games import Games
from ..table.ledger.scripted import prepared
from ..table.protocol.messages import Settings
from ..table.saves import SavedTable
from .host_driver import HostDriver
from .local_player import LocalPlayer
from .session import Session


def open_lesson(name: str, title: str, rules: Rules, deck: Sequence[Card], opponent: Bot, pace: float) -> Session:
    """The learner has seat 0 and plays first. Its rounds have no verdict worth showing."""
    learner, deal = LocalPlayer(Identity(os.urandom(32)), name, Games(None)), prepared(deck)
    charter = SavedTable(os.urandom(32), Settings(title, rules, pace=pace, wait_for=1))
    session = Session(learner, learner.guest(prepared=deal))
    # A store of its own: a guest that found the host's copy of the game would audit it as a real shuffle.
    session.sit_with(HostDriver(learner.host(charter, deal), Games(None), opponent))
    return session
