"""A profile's preferences, in a JSON file that people may edit."""

import json
import re
from contextlib import suppress
from pathlib import Path
from typing import Literal, Protocol

import msgspec
from msgspec import Struct

from ..table.protocol.messages import Settings
from .files import name_for_damaged, write_whole


class Preferences(Struct):
    front_end: Literal["auto", "plain", "curses"] = "auto"
    screen_reader: bool = False
    sort: Literal["suit", "rank", "melds"] = "suit"
    colours: Literal["two", "four", "none"] = "two"
    bell: bool = True
    confirm_discard: bool = True
    table: Settings = msgspec.field(default_factory=Settings)  # as last hosted
    lessons_done: list[str] = []
    web: bool = False  # a hosted table opens its web port


class PreferenceOwner(Protocol):
    """A profile, or a browser's player."""

    @property
    def preferences(self) -> Preferences: ...

    def save_preferences(self) -> None: ...


def read_preferences(path: Path) -> tuple[Preferences, str]:
    """Every setting that can be read, and what is wrong with the file, if anything."""
    data = b""
    try:
        data = path.read_bytes()
        return msgspec.convert(json.loads(data), Preferences), ""
    except FileNotFoundError:
        return Preferences(), ""
    except (OSError, ValueError, RecursionError, msgspec.ValidationError) as error:
        return _readable_settings(data.decode(errors="replace")), str(error)


def write_preferences(path: Path, preferences: Preferences) -> None:
    """Write the file, after setting a damaged one aside. Raises OSError."""
    if read_preferences(path)[1]:
        write_whole(name_for_damaged(path), path.read_bytes())
    write_whole(path, msgspec.json.format(msgspec.json.encode(preferences)))


def _readable_settings(text: str) -> Preferences:
    preferences, text = Preferences(), re.sub(r",(\s*[]}])", r"\1", text)  # trailing commas
    for field in msgspec.structs.fields(Preferences):
        if found := re.search(rf'"{field.name}"\s*:\s*', text):
            with suppress(ValueError, RecursionError, msgspec.ValidationError):
                value, _ = json.JSONDecoder().raw_decode(text, found.end())
                setattr(preferences, field.name, msgspec.convert(value, field.type))
    return preferences
