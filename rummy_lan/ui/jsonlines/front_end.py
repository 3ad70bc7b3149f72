"""Writes a table as JSON lines, and reads a program's moves and commands."""

from ...runtime.app import App
from ...runtime.errors import OPENING_ERRORS
from ...table.guest.snapshot import Ending
from ..common.home import Opener
from ..common.json_lines.orders import JsonCommander
from ..common.json_lines.writer import Writer, line
from ..common.line_loop import LineLoop
from ..common.lines import Lines
from ..common.wording.card_style import CardStyle


async def run(app: App, opener: Opener) -> Ending | None:
    async with Lines(as_error=lambda text: line("error", message=text, fatal=False)) as lines:
        lines.from_person = False
        try:
            commander = JsonCommander(await opener(), app.profile, CardStyle(), on_terminal=False)
            ending = await LineLoop(commander, lines, Writer(commander.session, lines.write), holds_moves=False).run()
        except OPENING_ERRORS as error:
            lines.write(line("error", message=str(error), fatal=True))
            raise
        if ending and ending.kind != "closed":
            lines.write(line("error", message=ending.reason, fatal=True))
        return ending
