"""Files that are safe from crashes and from other processes."""

import os
import sqlite3
from pathlib import Path


def write_whole(path: Path, data: bytes, mode: int = 0o666) -> None:
    """A crash or a full disk leaves the old file as it was."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def lock(path: Path, patience: float) -> sqlite3.Connection:
    """Held until it is closed. SQLite's lock is portable, and dies with the process. Raises sqlite3.Error."""
    held = sqlite3.connect(path, isolation_level=None, timeout=patience)
    held.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE;")
    return held
