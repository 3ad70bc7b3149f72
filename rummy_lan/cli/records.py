"""Finds the record that a command is about: a file, or a game in a profile."""

from pathlib import Path

from ..store.profiles import Profiles
from ..table.errors import BadRecord
from ..table.record import MAX_RECORD
from .errors import CommandError, Exit


def read_record_file(path: Path) -> bytes:
    try:
        with path.expanduser().open("rb") as file:
            data = file.read(MAX_RECORD + 1)
    except OSError as error:
        raise CommandError(f"Cannot read {path}: {error.strerror}.") from None
    if len(data) > MAX_RECORD:
        raise BadRecord(f"That is too large to be a Rummy record: the limit is {MAX_RECORD >> 20} MB.")
    return data


def last_record(name: str | None) -> bytes:
    profile = Profiles().find(name)
    last = profile.games.summaries(limit=1) if profile else []
    record = profile.games.record(last[0].game) if profile and last else None
    if record is None:
        raise CommandError("No game has been played yet. Name a record file, or `rummy play` first.", Exit.USAGE)
    return record
