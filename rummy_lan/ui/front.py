"""Chooses the front end, and imports only that one."""

import sys
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from ..runtime.app import App
from ..runtime.session import Session
from ..store.preferences import Preferences
from ..table.guest.snapshot import Ending

Opening = Callable[[], Awaitable[Session]]


class Display(NamedTuple):
    """What the command line asked for. `screen_reader` is None if it did not say."""

    plain: bool = False
    json: bool = False
    screen_reader: bool | None = None

    def is_spoken(self, preferences: Preferences) -> bool:
        return preferences.screen_reader if self.screen_reader is None else self.screen_reader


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
    if uses_full_screen(display, remembered_preferences(app)):
        from . import curses as screens

        remember_display(app, display)
        return await screens.run(app, opening)
    from . import console

    return await console.run(app, opening, display.screen_reader)


def uses_full_screen(display: Display, preferences: Preferences) -> bool:
    if display.plain or display.is_spoken(preferences) or preferences.front_end == "plain" or not on_terminal():
        return False
    from . import curses as screens

    return screens.can_run()


def remember_display(app: App, display: Display) -> None:
    """The full screen is opening, so --no-screen-reader may have overruled the preference."""
    if display.screen_reader is False and remembered_preferences(app).screen_reader:
        app.profile.preferences.screen_reader = False
        app.profile.save_preferences()
