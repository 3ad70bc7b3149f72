"""Opens the lessons from the command line, on the full screen or in the console."""

from ..runtime.app import App
from .common.lessons.course import COME_BACK, first_not_done
from .common.lessons.lesson import Lesson
from .common.lessons.winning import READY
from .front import Display, remember_display, remembered_preferences, uses_full_screen


async def open_lessons(app: App, display: Display, lesson: Lesson | None) -> None:
    """That lesson, or with None the list."""
    preferences = remembered_preferences(app)
    if uses_full_screen(display, preferences):
        remember_display(app, display)
        await _on_the_screen(app, lesson)
    else:
        await _in_the_console(app, lesson, display.is_spoken(preferences) or display.screen_reader)


async def _on_the_screen(app: App, lesson: Lesson | None) -> None:
    from .curses.lessons.chooser import learn
    from .curses.visit import open_screen

    async with open_screen(app) as screen:
        await learn(app.profile, screen, lesson)
    print(COME_BACK if first_not_done(app.profile) else READY)


async def _in_the_console(app: App, lesson: Lesson | None, screen_reader: bool | None) -> None:
    from .common.lines import Lines
    from .console.asking import greet
    from .console.lessons import learn
    from .console.running import settle_screen_reader

    async with Lines(editing=not screen_reader) as lines:
        if await greet(app, lines):
            await settle_screen_reader(app.profile, lines, screen_reader)
            await learn(app.profile, lines, lesson)
