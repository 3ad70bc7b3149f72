"""Opens the lessons from the command line, on the full screen or in the console."""

from ...runtime.app import App
from .. import screens
from ..front import Display, _prefers_curses, remembered_preferences
from .course import COME_BACK, first_not_done
from .lesson import Lesson
from .winning import READY


async def open_lessons(app: App, display: Display, lesson: Lesson | None) -> None:
    """That lesson, or with None the list."""
    preferences = remembered_preferences(app)
    spoken = preferences.screen_reader if display.screen_reader is None else display.screen_reader
    if not display.plain and not spoken and _prefers_curses(preferences) and screens.can_run():
        await _on_the_screen(app, lesson)
    else:
        await _in_the_console(app, lesson, spoken or display.screen_reader)


async def _on_the_screen(app: App, lesson: Lesson | None) -> None:
    from ..screens.opening import ask_name
    from ..screens.visit import open_stage
    from .screen import learn

    with open_stage(app) as stage:
        if app.is_first_run:
            await ask_name(stage, app)
        await learn(app.profile, stage, lesson)
    print(COME_BACK if first_not_done(app.profile) else READY)


async def _in_the_console(app: App, lesson: Lesson | None, screen_reader: bool | None) -> None:
    from ...store.profiles import login_name
    from ..console.asking import ask_name
    from ..console.lines import Lines
    from ..console.running import _settle_screen_reader
    from .console import learn

    async with Lines(editing=not screen_reader) as lines:
        if lines.from_person and app.is_first_run:
            await ask_name(app, lines, login_name())
            if lines.at_end:
                return
        await _settle_screen_reader(app.profile, lines, screen_reader)
        await learn(app.profile, lines, lesson)
