"""File operations that are safe from crashes and from other processes."""

import errno
import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import BinaryIO

from ..table.ledger.record import starts_as_record


def write_whole(path: Path, data: bytes, mode: int = 0o666) -> None:
    with whole_file(path, mode) as file:
        file.write(data)


@contextmanager
def whole_file(path: Path, mode: int) -> Iterator[BinaryIO]:
    """Write atomically: a crash or a full disk leaves the old file as it was."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def check_replaceable(path: Path) -> None:
    """Raises OSError if something is there other than a record or an empty file."""
    if path.is_file():
        with path.open("rb") as file:
            if not (start := file.read(64)) or starts_as_record(start):
                return
    if path.exists():
        raise FileExistsError(errno.EEXIST, "it exists already, and is not a Rummy record")


def write_record(path: Path, record: bytes) -> None:
    check_replaceable(path)
    write_whole(Path(os.path.realpath(path)), record)


def name_for_damaged(path: Path) -> Path:
    """An unused name beside a damaged file, under which to keep it."""
    return next(kept for number in count(1) if not (kept := path.with_stem(f"{path.stem}-damaged-{number}")).exists())


def lock(path: Path) -> sqlite3.Connection:
    """A lock that is held until closed. SQLite's is portable, and dies with the process. Raises sqlite3.Error."""
    held = sqlite3.connect(path, isolation_level=None, timeout=0, check_same_thread=False)
    held.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE;")
    return held
