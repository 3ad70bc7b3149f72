"""Shows a table for as long as the player stays, and then closes it."""

from ...runtime.app import App
from ...runtime.session import Session
from ...table.guest.snapshot import Ending
from ..common.commands.commander import Commander
from ..common.wording.scores import final_scores
from .style import CARD_STYLE
from .table.table_page import TablePage
from .toolkit.screen_loop import ScreenLoop


async def sit_at(screen: ScreenLoop, app: App, session: Session, parting: list[str]) -> Ending | None:
    """However the stay ends, the lines worth keeping from it are added to `parting`."""
    screen.preferences = app.profile.preferences
    page = TablePage(Commander(session, app.profile, CARD_STYLE))
    try:
        await screen.show(page)
        return session.snapshot.ending
    finally:
        snapshot = session.snapshot
        if snapshot.game and snapshot.game.over:
            parting += final_scores(snapshot.names, snapshot.game)
        elif snapshot.ending and snapshot.ending.kind == "closed":
            parting.append(snapshot.ending.reason)
        elif not snapshot.ending and (line := page.commander.parting()):
            parting += page.farewell or [line]
        await session.close()
