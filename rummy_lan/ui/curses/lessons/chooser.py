"""The lessons on the full screen: their list, and one after another."""

from functools import partial

from ....store.profiles import Profile
from ...common.lessons.course import ABOUT, LESSONS, first_not_done, following, heading, is_done
from ...common.lessons.lesson import Lesson
from ...common.lessons.winning import READY
from .. import banner
from ..toolkit.canvas import Canvas
from ..toolkit.dialogs import STEPS, Option, draw_options, numbered, picked
from ..toolkit.page import Page
from ..toolkit.screen_loop import ScreenLoop
from ..toolkit.text import padded
from ..toolkit.widgets import Key, draw_footer, draw_panel, draw_title_bar, paragraph
from .lesson_page import LessonPage

_TITLE_WIDTH, _PANEL_WIDTH = 26, 42


async def learn(profile: Profile, screen: ScreenLoop, lesson: Lesson | None = None) -> None:
    """From that lesson on, or with None from the list. Returns when the learner leaves the list."""
    while lesson := lesson or await screen.show(LessonList(profile)):
        page = LessonPage(lesson, profile)
        try:
            await screen.show(page)
        finally:
            await page.coach.session.close()
        lesson = following(lesson) if page.goes_on else None


class LessonList(Page[Lesson | None]):
    def __init__(self, profile: Profile) -> None:
        super().__init__()
        self._name, upcoming = profile.name, first_not_done(profile)
        labels = {padded(each.title, _TITLE_WIDTH) + "✓ done" * is_done(each, profile): each for each in LESSONS}
        self._options = numbered((label, partial(self.finish, lesson)) for label, lesson in labels.items())
        self._options.append(Option("q", "Leave the lessons", partial(self.finish, None)))
        self._chosen = LESSONS.index(upcoming) if upcoming else len(LESSONS)
        self._words = f"{ABOUT}\nNext is {heading(upcoming)}." if upcoming else f"You have done every lesson!\n{READY}"

    def draw(self, canvas: Canvas) -> None:
        body, foot = draw_title_bar(canvas, "Learn Rummy", [f"playing as {self._name}"]).split_bottom(4)
        rows = len(self._options) + 2
        top, panel = body.centred(body.width, banner.HEIGHT + 1 + rows).split_bottom(rows)
        banner.draw_banner(canvas, top)
        inside = draw_panel(canvas, panel.centred(_PANEL_WIDTH, rows), "Lessons")
        draw_options(canvas, inside, self._options, self._chosen)
        keys = Key("enter", "choose"), Key("↑↓", "move"), Key("q", "leave")
        draw_footer(canvas, foot, paragraph(self._words, foot.width - 2), keys)

    def press(self, key: str) -> None:
        self._chosen = (self._chosen + STEPS.get("down" if key == "↑↓" else key, 0)) % len(self._options)
        if option := picked(self._options, self._chosen, "q" if key == "escape" else key.lower()):
            option.act()
