"""Chooses the front end, and imports only that one."""

import os
import sys
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from ..runtime.app import App
from ..runtime.session import Session
from ..store.profiles import Preferences
from ..table.scene import Ending

Opening = Callable[[], Awaitable[Session]]


class Display(NamedTuple):
    """What the command line asked for. `screen_reader` is None if it did not say."""

    plain: bool = False
    json: bool = False
    screen_reader: bool | None = None


def on_terminal() -> bool:
    return all(stream is not None and stream.isatty() for stream in (sys.stdin, sys.stdout))


def remembered_preferences(app: App) -> Preferences:
    """Read without claiming a profile: which one this run plays as may depend on the table."""
    profile = app.profiles.find(app.options.name)
    return profile.preferences if profile else Preferences()


async def run_front_end(app: App, display: Display, opening: Opening | None) -> Ending | None:
    """Stay at the table that `opening` opens, or with None start from the home screen."""
    if display.json and opening:
        from . import jsonlines

        return await jsonlines.run(app, opening)
    preferences = remembered_preferences(app)
    spoken = preferences.screen_reader if display.screen_reader is None else display.screen_reader
    if not display.plain and not spoken and _prefers_curses(preferences):
        from . import screens

        if screens.can_run():
            if display.screen_reader is False and preferences.screen_reader:
                app.profile.preferences.screen_reader = False
                app.profile.save_preferences()
            return await screens.run(app, opening)
    from . import console

    return await console.run(app, opening, display.screen_reader)


def _prefers_curses(preferences: Preferences) -> bool:
    by_default = os.name != "nt"  # windows-curses can crash on a resize
    return on_terminal() and {"auto": by_default, "curses": True, "plain": False}[preferences.front_end]
