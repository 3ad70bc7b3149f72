"""The console from start to finish: the first run, then one table or the home menu."""

from ...runtime.app import App
from ...runtime.errors import CodeNeeded, SeveralTables
from ...runtime.session import Session
from ...store.profiles import Profile
from ...table.guest.snapshot import Ending
from ..common.commands.commander import Commander
from ..common.line_loop import LineLoop
from ..common.lines import Lines
from ..front import Opening, remembered_preferences
from .asking import ask_until_joined, greet
from .printer import Printer, card_style_for


async def run(app: App, opening: Opening | None, screen_reader: bool | None) -> Ending | None:
    """`screen_reader` is None to go by the preference, and is otherwise remembered."""
    spoken = remembered_preferences(app).screen_reader if screen_reader is None else screen_reader
    async with Lines(editing=not spoken) as lines:
        if not await greet(app, lines):
            return None
        if opening is None:
            await settle_screen_reader(app.profile, lines, spoken or screen_reader)
            await _visit_from_home(app, lines)
            return None
        try:
            session: Session | None = await opening()
        except (SeveralTables, CodeNeeded) as doubt:
            if not lines.from_person:
                raise
            session = await ask_until_joined(app, lines, doubt, doubt.playing)
        if session is None:
            return None
        await settle_screen_reader(app.profile, lines, spoken or screen_reader)
        return await stay_at(session, app.profile, lines)


async def stay_at(session: Session, profile: Profile, lines: Lines) -> Ending | None:
    commander = Commander(session, profile, card_style_for(profile.preferences, lines), lines.from_person)
    return await LineLoop(commander, lines, Printer(commander, lines), holds_moves=not lines.from_person).run()


async def _visit_from_home(app: App, lines: Lines) -> None:
    from .home import Home

    home = Home(app, lines)
    while session := await home.choose():
        ending = await stay_at(session, app.profile, lines)
        if ending and ending.kind != "closed":
            lines.write(ending.reason)
        if lines.are_used_up:
            return
        lines.write("")


async def settle_screen_reader(profile: Profile, lines: Lines, wanted: bool | None) -> None:
    """Only now is the profile known: a second terminal has one of its own."""
    if wanted not in (None, profile.preferences.screen_reader):
        profile.preferences.screen_reader = bool(wanted)
        profile.save_preferences()
    if profile.preferences.screen_reader:
        await lines.stop_editing()
