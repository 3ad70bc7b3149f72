"""What the home screen's items do."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from ...rules.sentence import joined
from ...runtime.app import App
from ...runtime.errors import OPENING_ERRORS
from ...runtime.session import Session
from ...store.history import History
from ...table.protocol.advert import Listing
from ..common.commands.choices import HOSTING_CHOICES, PREFERENCE_CHOICES, SOLO_CHOICES, Choice
from ..common.commands.plan import NewTableDraft, UsualTableDraft
from ..common.wording.rules import rules_text
from ..front import Opening
from .form import Form
from .home import Errand, HomePage
from .opening import ask_name, open_table
from .sitting import sit_at
from .style import styled
from .toolkit.dialogs import Option, Prompt, Sheet
from .toolkit.editor import Editor
from .toolkit.screen_loop import ScreenLoop


class HomeActions:
    def __init__(self, screen: ScreenLoop, app: App) -> None:
        self._screen, self._app = screen, app
        self._page = HomePage("", self._join)
        self._note = ""

    async def run(self) -> None:
        """Until the player quits."""
        while errand := await self._choose():
            try:
                await errand()
            except OPENING_ERRORS as error:
                self._note = str(error)

    def _options(self) -> list[Option]:
        """The menu. An item that leaves for another page does so by `leave_for`."""
        app, page = self._app, self._page
        table = app.profile.preferences.table
        resume = [Option("r", "Resume your last game", self._opens(app.resume))] if app.resumable() else []
        return [
            Option("p", "Play against bots", self._opens(partial(app.play, table))),
            *resume,
            Option("l", "Learn to play", page.leave_for(self._learn)),
            Option("h", "Host a table", partial(self._plan, "Host a table", HOSTING_CHOICES, "open the table")),
            Option("j", "Join by link or code", partial(self._ask_where, True)),
            Option("v", "Watch by link or code", partial(self._ask_where, False)),
            Option("b", "Choose bots and rules", partial(self._plan, "Play against bots", SOLO_CHOICES, "play")),
            Option(
                "?",
                "How to play",
                lambda: page.open(Sheet.of("Rules", styled(joined("\n", rules_text(table.rules))))),
            ),
            Option("y", "Replay a past game", page.leave_for(self._replay)),
            Option("s", "Statistics", page.leave_for(self._stats)),
            Option("e", "Settings", self._settings),
            Option("n", "Play as someone else", page.leave_for(partial(ask_name, self._screen, app))),
        ]

    async def _choose(self) -> Errand | None:
        app = self._app
        self._screen.preferences = app.profile.preferences
        page = self._page = HomePage(app.profile.name, self._join, self._note or app.notice)
        page.options, page.on_paste, self._note = self._options(), partial(self._ask_where, True), ""
        async with app.table_list(lambda: page.list_tables(table_list.listings, table_list.available)) as table_list:
            page.list_tables(table_list.listings, table_list.available)
            return await self._screen.show(page)

    def _opens(self, opening: Opening) -> Callable[[], None]:
        async def visit() -> None:
            if session := await open_table(self._screen, self._app, opening):
                parting: list[str] = []
                ending = await sit_at(self._screen, self._app, session, parting)
                self._note = ending.reason if ending and ending.kind != "closed" else " ".join(parting)

        return self._page.leave_for(visit)

    def _join(self, table: Listing | str, playing: bool) -> None:
        self._opens(partial(self._app.join, table, playing))()

    def _ask_where(self, playing: bool, text: str = "") -> None:
        about = "Type or paste an invite link, a private table's four words, or the host's address or name."
        label, editor = "Join:" if playing else "Watch:", Editor(text)
        self._page.open(Prompt(label, about, lambda where: self._join(where, playing) if where else None, editor))

    def _plan(self, title: str, choices: Sequence[Choice], verb: str) -> None:
        app = self._app
        draft = NewTableDraft(app.profile)

        def opening() -> Awaitable[Session]:
            return draft.plan.host(app) if choices is HOSTING_CHOICES else app.play(draft.plan.settings)

        self._page.open(Form(title, choices, draft, Option("enter", verb, self._opens(opening))))

    async def _learn(self) -> None:
        from .lessons.chooser import learn

        await learn(self._app.profile, self._screen)

    async def _replay(self) -> None:
        from .replay.picker import browse

        await browse(History(self._app.profile), self._screen)

    async def _stats(self) -> None:
        from ..open_stats import show_stats

        await show_stats(History(self._app.profile), self._screen)

    def _settings(self) -> None:
        self._page.open(Form("Settings", PREFERENCE_CHOICES, UsualTableDraft(self._app.profile)))
