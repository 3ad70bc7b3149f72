"""One profile's games, in SQLite."""

import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from ..fair.keys import curve_key_of, table_id
from ..table.errors import SaveError
from ..table.ledger.record import pack_record
from ..table.ledger.summary import Summary
from ..table.saves import Closed, Evidence, NewEntries, Reopened, Save, SavedGame, SavedTable, Seed, TableAddress

T = TypeVar("T")

# Each script takes the schema one version on. A released script never changes.
MIGRATIONS = (
    """
    CREATE TABLE games (
        id BLOB PRIMARY KEY, table_id BLOB NOT NULL, played REAL NOT NULL,
        state TEXT NOT NULL CHECK (state IN ('unfinished', 'finished', 'closed', 'superseded')), summary BLOB NOT NULL
    );
    CREATE INDEX games_by_date ON games (played);
    CREATE INDEX games_by_state ON games (state, played);
    CREATE TABLE entries (game BLOB, position INTEGER, entry BLOB NOT NULL, PRIMARY KEY (game, position)) WITHOUT ROWID;
    CREATE TABLE seeds (game BLOB, context BLOB, party INTEGER, seed BLOB NOT NULL, PRIMARY KEY (game, context, party))
        WITHOUT ROWID;
    CREATE TABLE evidence (game BLOB PRIMARY KEY, evidence BLOB NOT NULL);
    CREATE TABLE charters (
        table_id BLOB PRIMARY KEY, headless INTEGER NOT NULL, saved REAL NOT NULL, charter BLOB NOT NULL
    );
    CREATE INDEX headless_charters ON charters (saved) WHERE headless;
    CREATE TABLE bookmarks (table_id BLOB PRIMARY KEY, bookmark BLOB NOT NULL);
    """,
)


class Games:
    """Every method raises SaveError, and then has changed nothing."""

    def __init__(self, path: Path | None, connect: Callable[..., sqlite3.Connection] = sqlite3.connect) -> None:
        """With no path, nothing outlives the process. `connect` takes the arguments of `sqlite3.connect`."""
        self._path = path
        self._durable = True
        with self._explained():
            self._db = connect(path or ":memory:", isolation_level=None, timeout=10)
            self._migrate()
            self._db.executescript("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA cache_size = -512;")
            self._db.execute("PRAGMA wal_autocheckpoint = 64")  # overwriting a journal syncs faster than growing it

    def close(self) -> None:
        self._db.close()

    def save(self, saves: Sequence[Save | TableAddress], durable: bool = True) -> None:
        """All or nothing. Any save outlives the process; a `durable` one, and all before it, a power cut too."""
        if not saves:
            return
        with self._explained():
            if durable != self._durable:
                self._db.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
                self._durable = durable
            with self._db:
                self._db.execute("BEGIN IMMEDIATE")
                for save in saves:
                    self._write(save)

    def recall(self, game: bytes) -> SavedGame | None:
        entries = [entry for (entry,) in self._rows("SELECT entry FROM entries WHERE game = ? ORDER BY position", game)]
        if not entries:
            return None
        seeds = [Seed(*row) for row in self._rows("SELECT game, context, party, seed FROM seeds WHERE game = ?", game)]
        evidence = self._values(Evidence, "SELECT evidence FROM evidence WHERE game = ?", game)
        return SavedGame(entries, seeds, evidence[0] if evidence else Evidence(game))

    def record(self, game: bytes) -> bytes | None:
        """The game as a record file. It has no seed that the log has not revealed."""
        saved = self.recall(game)
        return pack_record(saved.entries, saved.evidence.told, saved.evidence.entries) if saved else None

    def summaries(self, limit: int = -1) -> list[Summary]:
        """The latest first. A game that was taken over is there once, as its last log."""
        query = "SELECT summary FROM games WHERE state != 'superseded' ORDER BY played DESC, rowid DESC LIMIT ?"
        return self._values(Summary, query, limit)

    def delete(self, game: Summary) -> None:
        """With the logs that it took over. No process may be playing it."""
        run = self._db.execute
        with self._explained(), self._db:
            run("BEGIN IMMEDIATE")
            query = "SELECT id FROM games WHERE id = ? AND state = 'superseded'"
            logs = [game.game, *(log for log in game.earlier_games if self._rows(query, log))]
            for log in logs:
                run("DELETE FROM games WHERE id = ?", (log,))
                for table in ("entries", "seeds", "evidence"):
                    run(f"DELETE FROM {table} WHERE game = ?", (log,))
            charter = self.saved_table(game.table)
            if charter and charter.game in logs:  # or an always-on table would reopen with that game's rules
                charter.game = None
                run("UPDATE charters SET charter = ? WHERE table_id = ?", (msgspec.msgpack.encode(charter), game.table))

    def unfinished(self) -> Iterator[tuple[float, Summary]]:
        """The games that could be resumed, with when each was last played, the latest first."""
        query = "SELECT played, summary FROM games WHERE state = 'unfinished' ORDER BY played DESC LIMIT 200"
        with self._explained():
            for played, summary in self._rows(query):
                yield played, msgspec.msgpack.decode(summary, type=Summary)

    def saved_table(self, table: bytes) -> SavedTable | None:
        return next(iter(self._values(SavedTable, "SELECT charter FROM charters WHERE table_id = ?", table)), None)

    def headless_table(self) -> SavedTable | None:
        query = "SELECT charter FROM charters WHERE headless ORDER BY saved DESC LIMIT 1"
        return next(iter(self._values(SavedTable, query)), None)

    def address(self, table: bytes) -> TableAddress | None:
        return next(iter(self._values(TableAddress, "SELECT bookmark FROM bookmarks WHERE table_id = ?", table)), None)

    def _write(self, save: Save | TableAddress) -> None:
        run, pack = self._db.execute, msgspec.msgpack.encode
        match save:
            case NewEntries(game, first, entries):
                rows = [(game, position, entry) for position, entry in enumerate(entries, first)]
                self._db.executemany("INSERT INTO entries VALUES (?, ?, ?)", rows)
            case Summary():
                kept = run("SELECT state FROM games WHERE id = ? AND state = 'closed'", (save.game,)).fetchone()
                state = "finished" if save.over else "closed" if kept else "unfinished"
                run(
                    "REPLACE INTO games VALUES (?, ?, ?, ?, ?)", (save.game, save.table, time.time(), state, pack(save))
                )
                if save.over:
                    run("DELETE FROM seeds WHERE game = ?", (save.game,))
            case Seed(game, context, party, seed):
                run("INSERT INTO seeds VALUES (?, ?, ?, ?)", (game, context, party, seed))
            case Evidence():
                run("REPLACE INTO evidence VALUES (?, ?)", (save.game, pack(save)))
            case Closed(game, superseded):
                state = "superseded" if superseded else "closed"
                run("UPDATE games SET state = ? WHERE id = ? AND state IN ('unfinished', 'closed')", (state, game))
            case Reopened(game):
                run("UPDATE games SET state = 'unfinished' WHERE id = ? AND state = 'closed'", (game,))
            case SavedTable():
                table = table_id(curve_key_of(save.secret))
                run("REPLACE INTO charters VALUES (?, ?, ?, ?)", (table, save.headless, time.time(), pack(save)))
            case TableAddress():
                run("REPLACE INTO bookmarks VALUES (?, ?)", (table_id(save.curve_key), pack(save)))

    def _migrate(self) -> None:
        (version,) = self._db.execute("PRAGMA user_version").fetchone()
        if version > len(MIGRATIONS):
            raise SaveError(f"The games in {self._path} were saved by a newer Rummy. Upgrade to open them.")
        if not version:
            self._db.execute("PRAGMA journal_mode = WAL")
        for number, script in enumerate(MIGRATIONS[version:], version + 1):
            self._db.executescript(f"BEGIN IMMEDIATE; {script} PRAGMA user_version = {number}; COMMIT;")

    def _rows(self, query: str, *parameters: object) -> list[Any]:
        with self._explained():
            return self._db.execute(query, parameters).fetchall()

    def _values(self, kind: type[T], query: str, *parameters: object) -> list[T]:
        decode = msgspec.msgpack.Decoder(kind).decode
        with self._explained():
            return [decode(packed) for (packed,) in self._rows(query, *parameters)]

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.OperationalError as error:
            raise SaveError(
                f"Could not use {self._path}: {error}. If the disk is full, free some space. "
                "All that was saved is safe, and `rummy resume` carries on."
            ) from error
        except (sqlite3.DatabaseError, msgspec.MsgspecError, TypeError) as error:
            raise SaveError(
                f"The saved games in {self._path} are damaged ({error}). Nothing has been changed. "
                "Restore that file from a backup, or move it aside to start afresh."
            ) from error
