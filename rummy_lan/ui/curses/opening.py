"""The steps on the way to a table: a name, the search, a choice among tables, and a private table's code."""

import asyncio
from collections.abc import Mapping
from functools import partial
from typing import TypeVar

from ...runtime.app import App
from ...runtime.errors import CodeNeeded, SeveralTables
from ...runtime.session import Session
from ...store.profiles import login_name
from ...table.protocol.advert import Listing
from ...table.protocol.limits import MAX_NAME
from ..common.wording.tables import describe_listing
from ..front import Opening
from .banner import draw_banner
from .toolkit.canvas import Canvas
from .toolkit.dialogs import Menu, Prompt, numbered
from .toolkit.editor import Editor
from .toolkit.page import Page
from .toolkit.screen_loop import ScreenLoop
from .toolkit.widgets import Key, draw_footer, draw_title_bar

T = TypeVar("T")


class Doorstep(Page[T | None]):
    """The banner, and what is going on. Esc gives up."""

    def __init__(self, doing: str = "") -> None:
        super().__init__()
        self._doing = doing

    def draw(self, canvas: Canvas) -> None:
        felt, foot = draw_title_bar(canvas, "Rummy").split_bottom(4)
        draw_banner(canvas, felt.split_top(felt.height // 2)[0])
        draw_footer(canvas, foot, [[(self._doing, "strong")]], [Key("escape", "give up")], key_rows=2)

    def press(self, key: str) -> None:
        if key == "escape":
            self.give_up()

    def give_up(self) -> None:
        self.finish(None)


async def ask_name(screen: ScreenLoop, app: App) -> None:
    offered = login_name() if app.is_first_run else app.profile.name
    about = "What should the others call you? Press Enter, or type another name."
    app.choose_name(await _ask(screen, "Your name:", about, Editor(offered, MAX_NAME)) or offered)


async def open_table(screen: ScreenLoop, app: App, opening: Opening) -> Session | None:
    """None if the player gives up. Raises what `opening` does, unless a question can put it right."""
    while True:
        try:
            return await _wait_for(screen, opening)
        except (SeveralTables, CodeNeeded) as doubt:
            if not (target := await _settle(screen, doubt)):
                return None
            opening = partial(app.join, target, doubt.playing)


async def _settle(screen: ScreenLoop, doubt: SeveralTables | CodeNeeded) -> Listing | str | None:
    if isinstance(doubt, SeveralTables):
        return await _choose(screen, "Which table?", {describe_listing(each): each for each in doubt.listings})
    about = "This table is private. Type its four words, or paste the invite link."
    return await _ask(screen, "Code:", about, Editor())


async def _wait_for(screen: ScreenLoop, opening: Opening) -> Session | None:
    page: Doorstep[None] = Doorstep("Looking for the table…")
    attempt = asyncio.ensure_future(opening())
    attempt.add_done_callback(lambda _: page.finish(None))
    try:
        await asyncio.wait([attempt], timeout=0)  # a table on this machine opens at once
        await screen.show(page)
    except asyncio.CancelledError:
        if attempt.done() and not attempt.cancelled() and not attempt.exception():
            await attempt.result().close()
        raise
    finally:
        attempt.cancel()
        await asyncio.wait([attempt])
    return None if attempt.cancelled() else attempt.result()


async def _ask(screen: ScreenLoop, label: str, about: str, editor: Editor) -> str | None:
    page: Doorstep[str] = Doorstep()
    page.open(Prompt(label, about, page.finish, editor, page.give_up))
    return await screen.show(page)


async def _choose(screen: ScreenLoop, title: str, answers: Mapping[str, T]) -> T | None:
    page: Doorstep[T] = Doorstep()
    page.open(
        Menu(title, numbered((label, partial(page.finish, value)) for label, value in answers.items()), page.give_up)
    )
    return await screen.show(page)
