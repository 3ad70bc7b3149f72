"""Exit codes, and the errors that end a command."""

from enum import IntEnum


class Exit(IntEnum):
    OK = 0
    FAILED = 1  # a failed audit, a damaged record, a faulty bot
    USAGE = 2
    UNFINISHED = 3
    NO_TABLE = 4  # not found, not reached, or lost
    REFUSED = 5
    SYSTEM = 6  # a port in use, a full disk, a damaged store
    INTERRUPTED = 130


class CommandError(Exception):
    def __init__(self, message: str, exit_code: int = Exit.USAGE) -> None:
        super().__init__(message)
        self.exit_code = exit_code


class Terminated(Exception):
    """SIGTERM or a hang-up. All that was open has been closed."""
