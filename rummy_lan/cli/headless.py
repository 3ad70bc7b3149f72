"""rummy host --headless: a table with no seat, which writes a line when something happens."""

import argparse
import asyncio
import json
from collections.abc import Callable
from contextlib import closing

from ..net.addresses import adapters, is_address
from ..net.invite import Invite
from ..runtime.app import App, Options
from ..runtime.host_conflict import watch_for_rivals
from ..runtime.host_driver import HostDriver
from ..table.errors import SaveError
from ..table.ledger.fold import Ledger
from .errors import Exit
from .loop import run_loop

_LOOK_FOR_NETWORK_EVERY = 2.0


def serve(args: argparse.Namespace, opening: Callable[[App], HostDriver]) -> int:
    run_loop(_serve(args, opening), needs_output=False)
    return Exit.OK


async def _serve(args: argparse.Namespace, opening: Callable[[App], HostDriver]) -> None:
    def say(line: str) -> None:
        print(
            json.dumps({"v": 1, "type": "event", "event": "notice", "text": [line]}) if args.json else line, flush=True
        )

    if args.interface and is_address(args.interface) and not adapters(args.interface):
        say(f"Waiting for this machine to have the address {args.interface}.")
        while not adapters(args.interface):
            await asyncio.sleep(_LOOK_FOR_NETWORK_EVERY)
    with closing(App(Options(args.name, args.interface, record=args.record))) as app:
        hosting = opening(app)
        failure: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        hosting.on_failure = failure.set_exception
        hosting.on_fault = lambda brief, full: say(f"{brief}\n{full}".strip())
        bulletin = _Bulletin(app, hosting, say)
        hosting.on_change = bulletin.update
        say(f"Hosting {hosting.table.charter.settings.name}. {app.notice}".strip())
        hosting.flush()
        stepping_back = asyncio.create_task(_return_to_lobby_when_superseded(hosting, args.interface))
        try:
            while not failure.done():
                while app.store_notices:
                    say(app.store_notices.pop(0))
                await asyncio.wait([failure], timeout=_LOOK_FOR_NETWORK_EVERY)
                bulletin.tell_invites()  # at boot the network often comes up after the table
            failure.result()
        finally:
            stepping_back.cancel()
            await hosting.close()


async def _return_to_lobby_when_superseded(hosting: HostDriver, interface: str | None) -> None:
    while True:
        await watch_for_rivals(hosting, interface)
        hosting.table.put_away(resumable=False)
        hosting.flush()


class _Bulletin:
    """Says what has changed since the last time."""

    def __init__(self, app: App, hosting: HostDriver, say: Callable[[str], None]) -> None:
        self._app, self._hosting, self._say = app, hosting, say
        self._invites: list[Invite] = []
        self._code: str | None = None
        self._here: dict[bytes, str] = {}
        self._ledger: Ledger | None = None
        self._rounds_told = 0

    def tell_invites(self) -> None:
        known, self._invites = self._invites, self._hosting.invites
        for invite in self._invites:
            if invite not in known:
                self._say(f"Invite: {invite}")

    def update(self) -> None:
        table, say = self._hosting.table, self._say
        if table.charter.code != self._code:
            self._code = table.charter.code
            self.tell_invites()
            if self._code:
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
                names = ", ".join(table.ledger.names)
                say(f"{'Resumed, waiting for its players' if table.hold else 'A game has started'}: {names}.")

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
