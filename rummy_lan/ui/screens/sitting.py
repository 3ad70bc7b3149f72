"""Shows a table for as long as the player stays, and then closes it."""

from ...runtime.app import App
from ...runtime.session import Session
from ...table.scene import Ending
from ..commands import Commander
from ..wording.scores import final_scores
from .cards import VOICE
from .stage import Stage
from .table.page import TablePage


async def sit_at(stage: Stage, app: App, session: Session, parting: list[str]) -> Ending | None:
    """However the stay ends, the lines worth keeping from it are added to `parting`."""
    stage.preferences = app.profile.preferences
    page = TablePage(Commander(session, app.profile, VOICE))
    try:
        await stage.show(page)
        return session.scene.ending
    finally:
        scene = session.scene
        if scene.game and scene.game.over:
            parting += final_scores(scene.names, scene.game)
        elif scene.ending and scene.ending.kind == "closed":
            parting.append(scene.ending.reason)
        elif not scene.ending and (line := page.commander.parting()):
            parting += page.farewell or [line]
        await session.close()
