"""One run of the full-screen front end, from taking the terminal to giving it back."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from ...runtime.app import App
from ...table.guest.snapshot import Ending
from ..front import Opening, remembered_preferences
from .opening import ask_name, open_table
from .sitting import sit_at
from .toolkit.screen_loop import ScreenLoop
from .toolkit.terminal import open_terminal


@asynccontextmanager
async def open_screen(app: App) -> AsyncIterator[ScreenLoop]:
    """On a first run, it asks for a name first."""
    with open_terminal() as terminal:
        screen = ScreenLoop(terminal, remembered_preferences(app))
        if app.is_first_run:
            await ask_name(screen, app)
        yield screen


async def visit(app: App, opening: Opening | None) -> Ending | None:
    parting: list[str] = []
    try:
        async with open_screen(app) as screen:
            if opening is None:
                from .home_actions import HomeActions

                await HomeActions(screen, app).run()
            elif session := await open_table(screen, app, opening):
                return await sit_at(screen, app, session, parting)
            return None
    finally:
        with suppress(OSError):  # the terminal may have hung up
            for line in parting:
                print(line, flush=True)
