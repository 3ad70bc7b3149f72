"""The browsers that have sat at this profile's tables, in one JSON file."""

import os
from collections.abc import Collection
from contextlib import suppress

import msgspec
from msgspec import Struct

from ..fair.hashing import digest
from ..fair.keys import Identity
from .files import name_for_damaged, write_whole
from .preferences import Preferences
from .profiles import Profile

MAX_REMEMBERED = 500


class Browser(Struct, omit_defaults=True):
    """`person` starts as `id`, so a browser that has been forgotten gets its key back, and is asked only its name."""

    id: bytes  # a hash of the token that the browser keeps
    person: bytes  # with the profile's own secret, this makes the key
    key: bytes
    name: str = ""
    table: bytes = b""  # the one that it is at, until it leaves on purpose
    game: bytes | None = None  # its unfinished game there
    preferences: Preferences = msgspec.field(default_factory=Preferences)


class Browsers:
    def __init__(self, profile: Profile) -> None:
        self._path, self._secret = profile.folder / "browsers.json", profile.identity.curve_secret
        self._known = {browser.id: browser for browser in self._read()}  # the longest unseen first

    def find(self, token: str) -> Browser:
        """The browser with that token, or a new one that is not yet remembered."""
        id_ = digest("browser token", token.encode())
        return self._known.get(id_) or self._new(id_, id_)

    def with_key(self, key: bytes) -> Browser | None:
        return next((browser for browser in self._known.values() if browser.key == key), None)

    def identity(self, person: bytes) -> Identity:
        return Identity(digest("browser secret", self._secret, person))

    def remember(self, browser: Browser, in_use: Collection[bytes]) -> None:
        """Past the limit another is forgotten: none whose key is in use, and if possible none that changed seats."""
        self._known.pop(browser.id, None)
        if len(self._known) >= MAX_REMEMBERED:
            unused = (each for each in self._known.values() if each.key not in in_use)
            del self._known[min(unused, key=lambda each: each.person != each.id).id]
        self._known[browser.id] = browser
        self.save()

    def move(self, person: Browser, to: Browser) -> None:
        """From now on the second browser is that person, and the first a stranger."""
        self._known[person.id] = self._new(person.id, os.urandom(32))
        person.id = to.id
        self._known[to.id] = person
        self.save()

    def save(self) -> None:
        with suppress(OSError):  # no reason to stop a game; a full disk is reported by the next save of one
            write_whole(self._path, msgspec.json.encode(list(self._known.values())), 0o600)

    def _new(self, id_: bytes, person: bytes) -> Browser:
        return Browser(id_, person, self.identity(person).key)

    def _read(self) -> list[Browser]:
        with suppress(OSError):
            try:
                return msgspec.json.decode(self._path.read_bytes(), type=list[Browser])
            except (msgspec.MsgspecError, UnicodeError, RecursionError):
                self._path.replace(name_for_damaged(self._path))
        return []
