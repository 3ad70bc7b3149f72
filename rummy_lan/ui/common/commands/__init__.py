"""What a player can type, and what it does: one set of commands for every front end."""

from .catalogue import COMMANDS, Command
from .commander import Commander
from .reply import Reply

__all__ = ["COMMANDS", "Command", "Commander", "Reply"]
