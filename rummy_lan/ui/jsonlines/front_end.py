"""Writes a table as JSON lines, and reads a program's moves and commands."""

import json
from collections.abc import Sequence
from typing import Any

import msgspec

from ...rules.card_spelling import MAX_TEXT
from ...rules.move_spelling import in_order
from ...runtime.app import App
from ...runtime.errors import OPENING_ERRORS
from ...table.guest.events import Arrived, Event, Refusal, YourMove
from ...table.guest.snapshot import Ending
from ..common.commands.commander import Commander
from ..common.commands.reply import Reply, refused
from ..common.home import Opener
from ..common.line_loop import LineLoop
from ..common.lines import Lines
from ..common.stats.standings import standing_fields
from ..common.wording.card_style import CardStyle
from ..common.wording.narration import narrate
from .shapes import VERSION, Fields, event_fields, table_fields, view_fields, written

_FORMS = 'Send a line of text, {"move": "draw"} or {"command": "start"}.'


async def run(app: App, opener: Opener) -> Ending | None:
    async with Lines(as_error=lambda text: _line("error", message=text, fatal=False)) as lines:
        lines.from_person = False
        try:
            commander = _JsonCommander(await opener(), app.profile, CardStyle(), on_terminal=False)
            ending = await LineLoop(commander, lines, _Writer(commander, lines), holds_moves=False).run()
        except OPENING_ERRORS as error:
            lines.write(_line("error", message=str(error), fatal=True))
            raise
        if ending and ending.kind != "closed":
            lines.write(_line("error", message=ending.reason, fatal=True))
        return ending


def _line(kind: str, /, **fields: Any) -> str:
    return json.dumps({"v": VERSION, "type": kind, **fields})


class _Order(msgspec.Struct):
    move: str | None = None
    command: str | None = None
    v: int = VERSION


class _JsonCommander(Commander):
    async def run(self, line: str) -> Reply:
        text = line.lstrip("\ufeff").strip()
        if len(line) > MAX_TEXT or not text.startswith(("{", "[")):
            return await super().run(line)
        try:
            order = msgspec.json.decode(text, type=_Order)
        except (msgspec.MsgspecError, RecursionError) as error:
            return refused(f"{error}. {_FORMS}")
        if order.v != VERSION:
            return refused(f"This program speaks version {VERSION} of the JSON lines, not {order.v}.")
        if bool(order.move) == bool(order.command):
            return refused(_FORMS)
        return await super().run(order.move or order.command or "")


class _Writer:
    def __init__(self, commander: Commander, lines: Lines) -> None:
        self._session, self._lines = commander.session, lines
        self._written: dict[str, Fields] = {}
        self._invites: list[str] = []
        self._status: object = None

    def show_events(self, events: Sequence[Event]) -> None:
        snapshot = self._session.snapshot
        if snapshot.status is not self._status or any(isinstance(event, Arrived) for event in events):
            self._status, self._invites = snapshot.status, self._session.invites  # too slow to ask for at every move
        out = self._if_changed("table", table_fields(snapshot, self._invites)) if snapshot.status else []
        for event in events:
            if isinstance(event, Refusal):
                out.append(_line("error", message=event.reason, fatal=False))
            elif not isinstance(event, YourMove):
                out.append(_line("event", **event_fields(event), text=narrate(event, snapshot)))
        if view := snapshot.view:
            whole = view.seat is None or view.round.knows_hand(view.seat)
            out += self._if_changed("view", view_fields(view)) if whole else []
            if snapshot.can_move and not self._session.auto and any(isinstance(event, YourMove) for event in events):
                out.append(_line("turn", **view_fields(view), legal_moves=written(view.legal_moves())))
        self._lines.write(*out)

    async def show_reply(self, reply: Reply) -> None:
        if reply.kind in ("refused", "question"):
            choices = {"choices": list(map(in_order, reply.choices))} if reply.choices else {}
            self._lines.write(_line("error", message=reply.for_typing()[0], fatal=False, **choices))
        elif reply.lines:
            rows = {} if reply.standings is None else {"standings": list(map(standing_fields, reply.standings))}
            self._lines.write(_line("reply", text=reply.lines, **rows))

    def _if_changed(self, kind: str, fields: Fields) -> list[str]:
        is_new, self._written[kind] = self._written.get(kind) != fields, fields
        return [_line(kind, **fields)] if is_new else []
