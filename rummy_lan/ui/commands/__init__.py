"""What a player can type, and what it does: one set of commands for every front end."""

from .commander import Commander
from .reply import Reply
from .table import COMMANDS, Command, in_company

__all__ = ["COMMANDS", "Command", "Commander", "Reply", "in_company"]
