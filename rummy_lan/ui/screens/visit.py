"""One run of the full-screen front end, from taking the terminal to giving it back."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from ...runtime.app import App
from ...table.scene import Ending
from ..front import Opening, remembered_preferences
from .opening import ask_name, open_table
from .sitting import sit_at
from .stage import Stage
from .terminal import open_terminal


@asynccontextmanager
async def open_stage(app: App) -> AsyncIterator[Stage]:
    """On a first run, it asks for a name first."""
    with open_terminal() as terminal:
        stage = Stage(terminal, remembered_preferences(app))
        if app.is_first_run:
            await ask_name(stage, app)
        yield stage


async def visit(app: App, opening: Opening | None) -> Ending | None:
    parting: list[str] = []
    try:
        async with open_stage(app) as stage:
            if opening is None:
                from .hall import Hall

                await Hall(stage, app).run()
            elif session := await open_table(stage, app, opening):
                return await sit_at(stage, app, session, parting)
            return None
    finally:
        with suppress(OSError):  # the terminal may have hung up
            for line in parting:
                print(line, flush=True)
