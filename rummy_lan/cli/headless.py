"""rummy host --headless: a table with no seat, which writes a line when something happens."""

import argparse
import asyncio
import json
import sys
from collections.abc import Callable
from contextlib import closing

from ..net.addresses import adapters, is_address
from ..runtime.app import App, Options
from ..runtime.host_driver import OwnTable
from ..runtime.league import League
from ..runtime.session import wait_while
from ..store.standings import standings_of
from ..table.errors import SaveError
from ..table.ledger.fold import Ledger
from ..table.protocol import limits
from ..table.succession import Claimant
from ..ui.common.wording.card_style import CardStyle
from ..ui.common.wording.web import qr_lines, web_lines
from .errors import Exit
from .loop import run_loop
from .web import serve_web

_LOOK_FOR_NETWORK_EVERY = 2.0


def serve(args: argparse.Namespace, opening: Callable[[App], OwnTable]) -> int:
    run_loop(_serve(args, opening), needs_output=False)
    return Exit.OK


async def _serve(args: argparse.Namespace, opening: Callable[[App], OwnTable]) -> None:
    def say(line: str) -> None:
        notice = {"v": 1, "type": "event", "event": "notice", "text": [line]}
        print(json.dumps(notice) if args.json else line, flush=True)

    if args.interface and is_address(args.interface) and not adapters(args.interface):
        say(f"Waiting for this machine to have the address {args.interface}.")
        while not adapters(args.interface):
            await asyncio.sleep(_LOOK_FOR_NETWORK_EVERY)
    with closing(App(Options(args.name, args.interface, record=args.record, serve_web=serve_web))) as app:
        shows_qr = sys.stdout.isatty() and not args.json and CardStyle.for_terminal().style == "symbols"
        await _HeadlessTable(app, opening(app), say, shows_qr).run(args.web)


class _HeadlessTable:
    """Runs the table, and says what has changed at it."""

    def __init__(self, app: App, table: OwnTable, say: Callable[[str], None], shows_qr: bool) -> None:
        self._app, self._network, self._say, self._shows_qr = app, table.network, say, shows_qr
        self._invites: list[str] = []
        self._code = ""
        self._here: dict[bytes, str] = {}
        self._ledger: Ledger | None = None
        self._rounds_told = 0
        self._failure: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._hosting = app.player.open_table(table, self, League(standings_of(app.profile.games)))

    async def run(self, wants_web: bool | None) -> None:
        app, hosting, web = self._app, self._hosting, self._app.new_web()
        assert web
        self._say(f"Hosting {hosting.table.settings.name}. {app.notice}".strip())
        try:
            await web.open_as_chosen(hosting, wants_web)
            while not self._failure.done():
                for notice in app.take_notices():
                    self._say(notice)
                self._tell_invites()  # at boot the network often comes up after the table
                await asyncio.wait([self._failure], timeout=_LOOK_FOR_NETWORK_EVERY)
            self._failure.result()
        finally:
            await wait_while(lambda: hosting.owes_the_end, limits.GRACE)
            hosting.close()
            await web.close()
            if self._network:
                await self._network.wait_closed()

    def status_changed(self) -> None:
        table, say = self._hosting.table, self._say
        if table.access.code.words != self._code:
            self._code = table.access.code.words
            self._tell_invites()
            say(f"Code: {self._code}")
        here = {member.key: member.name for member in table.roster.players()}
        for key in here.keys() ^ self._here.keys():
            say(f"{here[key]} is here." if key in here else f"{self._here[key]} has gone.")
        self._here = here
        if self._ledger:
            self._tell_rounds(self._ledger)
        if table.ledger is not self._ledger:
            if self._ledger:
                self._tell_end(self._ledger)
            self._ledger, self._rounds_told = table.ledger, len(table.ledger.outcomes) if table.ledger else 0
            if table.ledger:
                what = "Resumed, waiting for its players" if table.state != "playing" else "A game has started"
                say(f"{what}: {', '.join(table.ledger.names)}.")

    def bot_failed(self, brief: str, full: str) -> None:
        self._say(f"{brief}\n{full}".strip())

    def gave_way(self, rival: Claimant, game: bytes) -> None:
        self._say("One of the players has taken the game over.")

    def save_failed(self, error: SaveError) -> None:
        self._failure.set_exception(error)

    def _tell_invites(self) -> None:
        known, links = self._invites, self._hosting.web_links
        self._invites = [*(f"Invite: {invite}" for invite in self._hosting.invites), *web_lines(links)]
        for line in self._invites:
            if line not in known:
                self._say(line)
        if self._shows_qr and links and web_lines(links)[0] not in known:
            self._say("\n".join(qr_lines(links[0])))

    def _tell_rounds(self, ledger: Ledger) -> None:
        for outcome in ledger.outcomes[self._rounds_told :]:
            self._say(f"Round {outcome.number}: {outcome.verdict}.")
        self._rounds_told = len(ledger.outcomes)

    def _tell_end(self, ledger: Ledger) -> None:
        scores = ", ".join(f"{p.name} {total}" for p, total in zip(ledger.players, ledger.game.totals, strict=True))
        self._say(f"{'Final scores' if ledger.game.over else 'The game is put aside'}: {scores}. Back in the lobby.")
        try:
            if self._app.recorder:
                self._app.recorder.write(self._app.profile.games, ledger)
        except SaveError as error:
            self._say(str(error))
