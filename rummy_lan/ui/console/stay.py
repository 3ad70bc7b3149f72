"""One stay at a table, driven by lines: when to obey each line, and when to leave. JSON lines use it too."""

import asyncio
from collections.abc import Sequence
from typing import Protocol

from ...table.events import Arrived, Ended, Event, GameEnded
from ...table.messages import Begin, Ready
from ...table.scene import Ending, Scene
from ...table.text import clean
from ..commands import Commander, Reply
from .lines import Lines

HOST_PATIENCE = 600.0
_ARRIVAL_WAIT = 10.0
_ANSWER_WAIT = 0.3  # a request that changes nothing gets no answer
_SETTLE_WAIT = 3.0
_TYPED_AHEAD_WITHIN = 0.3


class Presenter(Protocol):
    def show_events(self, events: Sequence[Event]) -> None:
        """Called whenever the scene may have changed."""

    async def show_reply(self, reply: Reply) -> None: ...


def readies_unasked(scene: Scene, lines: Lines) -> bool:
    return not lines.from_person or scene.settings.pace == 0


class Stay:
    def __init__(self, commander: Commander, lines: Lines, presenter: Presenter, holds_moves: bool) -> None:
        """With `holds_moves`, a move that comes early waits for its turn, so that piped lines work as a script."""
        self._commander, self._session, self._lines = commander, commander.session, lines
        self._presenter, self._holds_moves = presenter, holds_moves
        self._loop = asyncio.get_running_loop()
        self._over: asyncio.Future[Ending | None] = self._loop.create_future()
        self._unattended: bool | None = None  # runs to the end of the game; known on arrival
        self._readied_for: int | None = None
        self._giving_up: asyncio.TimerHandle | None = None
        self._news = 0

    async def run(self) -> Ending | None:
        """Closes the session, whatever happens."""
        session = self._session
        session.listen(self._listen)
        obeying = asyncio.create_task(self._obey_lines())
        try:
            await asyncio.wait([obeying, self._over], return_when=asyncio.FIRST_COMPLETED)
            return self._over.result() if self._over.done() else obeying.result()
        finally:
            self._over.cancel()
            obeying.cancel()
            if self._giving_up:
                self._giving_up.cancel()
            parting = None if session.scene.ending else self._commander.parting()
            await session.close()
            if parting:
                await self._say(parting)

    def leave(self) -> None:
        """End the stay, and leave the lines that are waiting for whatever comes next."""
        self._over.set_result(None)

    def _listen(self, events: Sequence[Event]) -> None:
        if self._over.done():
            return
        self._news += bool(events)
        try:
            self._presenter.show_events([event for event in events if self._commander.hears(event)])
            self._follow(events, self._session.scene)
        except Exception as error:  # such as a closed pipe, which must not surface inside a socket's callback
            self._over.set_exception(error)
        self._lines.wake()

    def _follow(self, events: Sequence[Event], scene: Scene) -> None:
        if self._unattended is None and scene.phase != "connecting":
            self._unattended = not self._lines.from_person and (scene.is_onlooker or bool(self._session.auto))
        for event in events:
            if isinstance(event, Ended) or (isinstance(event, GameEnded) and self._unattended):
                self._over.set_result(event.ending if isinstance(event, Ended) else None)
                return
            if isinstance(event, Arrived):
                self._readied_for = None
        self._mind_host(scene)
        self._get_ready(scene)

    def _get_ready(self, scene: Scene) -> None:
        is_asked = scene.me is not None and not scene.host_lost and not self._session.auto
        if scene.phase != "between":
            self._readied_for = None
        elif is_asked and self._readied_for != len(scene.outcomes) and readies_unasked(scene, self._lines):
            self._readied_for = len(scene.outcomes)
            self._session.ask(Ready())

    def _mind_host(self, scene: Scene) -> None:
        if self._giving_up and not scene.host_lost:
            self._giving_up.cancel()
            self._giving_up = None
        elif scene.host_lost and not self._giving_up and not self._lines.from_person:
            reason = "The host has been out of reach for ten minutes. Once it is back, come to the table again."
            self._giving_up = self._loop.call_later(HOST_PATIENCE, self._over.set_result, Ending("lost", reason))

    async def _obey_lines(self) -> Ending | None:
        lines = self._lines
        await lines.until(lambda: self._unattended is not None, _ARRIVAL_WAIT)
        while True:
            await lines.until(lambda: bool(lines.waiting) or lines.at_end)
            await lines.until(self._is_settled, _SETTLE_WAIT)
            if self._over.done():
                return None
            if not lines.waiting:
                return await self._after_input()
            if not await self._hold_first_line() or self._over.done() or not await self._obey(lines.take()):
                return None

    async def _hold_first_line(self) -> bool:
        """Lines that came with an early move wait behind it; commands that come later do not. False after `quit`."""
        lines, line = self._lines, self._lines.waiting[0]
        if not self._holds_moves or not self._commander.needs_turn(line):
            return True
        if await lines.until(lambda: not self._turn_is_coming(), _TYPED_AHEAD_WITHIN):
            return True
        await self._say(f"It is not your turn yet, so '{clean(line, 40)}' waits until it is.")
        behind = len(lines.waiting)
        while self._turn_is_coming():
            if len(lines.waiting) == behind:
                await lines.change()
            elif self._commander.needs_turn(lines.waiting[behind]):
                behind += 1
            elif not await self._obey(lines.take(behind)):
                return False
        return True

    async def _obey(self, line: str) -> bool:
        news = self._news
        reply = await self._commander.run(line)
        await self._presenter.show_reply(reply)
        if reply.kind == "sent":
            await self._lines.until(lambda: self._news != news, _ANSWER_WAIT)
        await asyncio.sleep(0)  # a flood of lines must not starve the table
        return reply.kind != "quit"

    async def _after_input(self) -> Ending | None:
        await self._lines.until(lambda: self._unattended is not None)
        if not self._unattended:
            await self._say("End of input: leaving the table.")
            return None
        await self._lines.until(lambda: _waits_for_my_start(self._session.scene))
        await self._say("End of input: nobody is left to type 'start', so the game starts now.")
        self._session.ask(Begin())
        return await asyncio.shield(self._over)

    def _is_settled(self) -> bool:
        """Nothing is under way that the next line should wait for."""
        scene = self._session.scene
        if scene.host_lost or scene.awaited or scene.hold:
            return True
        undealt = scene.view is not None and scene.me is not None and not scene.view.round.knows_hand(scene.me)
        starting = scene.phase in ("lobby", "over") and scene.room is not None and scene.room.game is not None
        return not (starting or scene.phase == "dealing" or undealt or scene.move_pending)

    def _turn_is_coming(self) -> bool:
        """It is not this player's turn, and will be without another line from them."""
        scene = self._session.scene
        if scene.can_move or self._session.auto or scene.phase in ("over", "ended") or _waits_for_my_start(scene):
            return False
        if scene.me is None:
            return scene.waiting_for_seat or scene.phase == "connecting"
        paused_by_me = scene.hold is not None and scene.hold.by == scene.name
        return not (paused_by_me or scene.has_stand_in)

    async def _say(self, line: str) -> None:
        await self._presenter.show_reply(Reply("said", (line,)))


def _waits_for_my_start(scene: Scene) -> bool:
    return scene.phase == "lobby" and scene.in_control and not scene.settings.wait_for
