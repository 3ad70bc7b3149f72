"""Profiles: a name, a key, preferences and games, in a folder each."""

import getpass
import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from ..fair.keys import Identity
from ..table.errors import SaveError
from ..table.ledger.summary import Summary
from ..table.protocol.limits import MAX_NAME
from ..table.protocol.messages import Settings
from ..table.text import clean_name, folded
from .files import lock, write_whole
from .games import Games


class Preferences(Struct):
    front_end: Literal["auto", "plain", "curses"] = "auto"
    screen_reader: bool = False
    sort: Literal["suit", "rank", "melds"] = "suit"
    colours: Literal["two", "four", "none"] = "two"
    bell: bool = True
    confirm_discard: bool = True
    table: Settings = msgspec.field(default_factory=Settings)  # as last hosted
    lessons_done: list[str] = []


class _KeyFile(Struct):
    name: str
    secret: bytes
    spare_of: str = ""  # the profile that was busy when this one was made for a second terminal


class Profile:
    """Reading takes no lock. To play, `claim` it first."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        try:
            kept = msgspec.json.decode((folder / "key.json").read_bytes(), type=_KeyFile)
        except (OSError, msgspec.MsgspecError) as error:
            raise SaveError(
                f"Could not read {folder / 'key.json'}: {error}. Restore it, or use another --name."
            ) from None
        self.name, self.spare_of, self._secret = kept.name, kept.spare_of, kept.secret
        self._lock: sqlite3.Connection | None = None

    @cached_property
    def identity(self) -> Identity:
        return Identity(self._secret)

    @cached_property
    def games(self) -> Games:
        return Games(self.folder / "games.sqlite")

    @cached_property
    def preferences(self) -> Preferences:
        try:
            return msgspec.json.decode((self.folder / "preferences.json").read_bytes(), type=Preferences)
        except (OSError, msgspec.MsgspecError):
            return Preferences()

    def save_preferences(self) -> None:
        with suppress(OSError):  # no reason to stop a game; a full disk is reported by the next save of one
            write_whole(self.folder / "preferences.json", msgspec.json.format(msgspec.json.encode(self.preferences)))

    def remember_table(self, settings: Settings) -> None:
        if settings != self.preferences.table:
            self.preferences.table = settings
            self.save_preferences()

    def unfinished(self) -> Iterator[tuple[float, Summary]]:
        """The games to resume that this person sits in or hosts, with when each was played, the latest first."""
        for played, game in self.games.unfinished():
            if any(seat.player.key == self.identity.key for seat in game.seats) or self.games.saved_table(game.table):
                yield played, game

    def last_unfinished(self, table: bytes | None = None) -> tuple[float, Summary] | None:
        """At any table, or at that one."""
        return next((last for last in self.unfinished() if table in (None, last[1].table)), None)

    def claim(self) -> bool:
        """False if another process is playing as this profile."""
        if self._lock is None:
            try:
                self._lock = lock(self.folder / "lock", patience=0)
            except sqlite3.DatabaseError as error:
                if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                    return False
                raise SaveError(
                    f"Could not write in {self.folder}: {error}. Check its space and permissions."
                ) from None
        return True

    def close(self) -> None:
        if "games" in self.__dict__:
            self.__dict__.pop("games").close()
        if self._lock:
            self._lock.close()
            self._lock = None


class Profiles:
    def __init__(self) -> None:
        if home := os.environ.get("RUMMY_HOME"):
            self.home = Path(home).expanduser()
        else:
            from platformdirs import user_data_path

            self.home = user_data_path("rummy-lan", appauthor=False)

    @property
    def default_name(self) -> str | None:
        """None on a first run."""
        try:
            return clean_name((self.home / "default").read_text(encoding="utf-8", errors="replace"))
        except OSError:
            return None

    def set_default(self, name: str) -> None:
        with self._writing():
            write_whole(self.home / "default", name.encode())

    def all(self) -> list[Profile]:
        """Those that can be read: one damaged profile does not stop the others."""
        found = []
        for key_file in sorted(self.home.glob("profiles/*/key.json")):
            with suppress(SaveError):
                found.append(Profile(key_file.parent))
        return found

    def find(self, name: str | None) -> Profile | None:
        """That profile, or the default one, for reading."""
        name = name or self.default_name
        folder = self._folder(name) if name else None
        return Profile(folder) if folder and (folder / "key.json").exists() else None

    def claim(self, name: str | None) -> Profile:
        """That profile, or the default one; or if another terminal is playing as it, a numbered one."""
        name = clean_name(name or self.default_name or login_name())
        with self._writing():
            for number in count(1):
                numbered = f"{name[: MAX_NAME - 4]} {number}" if number > 1 else name
                profile = self.find(numbered) or self._create(numbered, spare_of=name if number > 1 else "")
                if profile.claim():
                    if self.default_name is None:
                        self.set_default(name)
                    return profile
        raise AssertionError

    def ranked(self, name: str | None, rank: Callable[[Profile], float | None]) -> list[Profile]:
        """The profiles that a name may mean, or all of them, highest rank first. Those with none are left out."""
        ranks = []
        for profile in self.all():
            if name is None or folded(name) in (folded(profile.name), folded(profile.spare_of)):
                try:
                    if (place := rank(profile)) is not None:
                        ranks.append((place, profile))
                except SaveError:
                    if folded(profile.name) == folded(name or self.default_name or ""):
                        raise
                finally:
                    profile.close()
        return [profile for _, profile in sorted(ranks, key=lambda ranked: -ranked[0])]

    def _folder(self, name: str) -> Path:
        """Names that differ only in case or spacing are one profile. The prefix keeps CON and NUL safe on Windows."""
        plain = folded(clean_name(name))
        return self.home / "profiles" / f"p-{plain[:60] if plain.isalnum() else plain.encode().hex()[:120]}"

    def _create(self, name: str, spare_of: str) -> Profile:
        folder = self._folder(name)
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Two terminals may start at once: under this lock, only the first writes a key.
        with closing(lock(self.home / "lock", patience=10)):
            if not (folder / "key.json").exists():
                Games(folder / "games.sqlite").close()
                write_whole(folder / "key.json", msgspec.json.encode(_KeyFile(name, os.urandom(32), spare_of)), 0o600)
        return Profile(folder)

    @contextmanager
    def _writing(self) -> Iterator[None]:
        try:
            self.home.mkdir(parents=True, exist_ok=True)
            yield
        except (OSError, sqlite3.Error) as error:
            raise SaveError(
                f"Could not write in {self.home}: {error}. Free some space, or set RUMMY_HOME to another folder."
            ) from None


def login_name() -> str:
    try:
        name = getpass.getuser()
    except (KeyError, OSError):
        name = ""
    return clean_name(name[:1].upper() + name[1:])
