"""Makes the moves that a host or a guest owes for bots."""

import asyncio
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial

from ..background import in_background
from ..bots import Bot, level_named, make_bot
from ..rules import Move, View

STAND_IN = "casual"
_INSTANT_LEVELS = ("beginner", "casual")  # quicker than starting a thread

BotChoice = str | Bot


class BotDriver:
    def __init__(self, play: Callable[[bytes, Move], None], report: Callable[[str, str], None]) -> None:
        """`play` gets a cue and its move. `report` gets an outside bot's fault, in brief and in full."""
        self._play, self._report = play, report
        self._bots: dict[tuple[int | None, str], Bot] = {}
        self._children = ExitStack()
        self._game: bytes | None = None
        self._cue: bytes | None = None
        self._task: asyncio.Task[None] | None = None

    def consider(self, game: bytes, turn: tuple[bytes, View], choice: BotChoice, pace: float) -> None:
        """Start on this turn, unless that is already in hand."""
        cue, view = turn
        if cue == self._cue:
            return
        self.rest()
        if game != self._game:
            self.close()  # bots are made afresh for each game
        self._game, self._cue = game, cue
        self._task = asyncio.create_task(self._move(cue, view, choice, pace))

    def rest(self) -> None:
        """No move is owed."""
        if self._task and self._task is not asyncio.current_task():
            self._task.cancel()
        self._task = self._cue = None

    def close(self) -> None:
        self.rest()
        self._children.close()
        self._bots.clear()

    async def _move(self, cue: bytes, view: View, choice: BotChoice, pace: float) -> None:
        loop = asyncio.get_running_loop()
        due = loop.time() + pace
        move = await self._choose(view, choice) if isinstance(choice, str) else choice.choose(view)
        if pace:
            await asyncio.sleep(due - loop.time())
        self._play(cue, move)

    async def _choose(self, view: View, spec: str) -> Move:
        slot, level = (view.seat, spec), level_named(spec)
        if slot not in self._bots:
            self._bots[slot] = make_bot(level) if level else self._guarded(spec)
        choose = partial(self._bots[slot].choose, view)
        if level in _INSTANT_LEVELS:
            return choose()
        if level:
            return await in_background(choose)
        from ..bots.external.faults import BotFault

        try:
            return await in_background(choose)
        except BotFault as fault:
            self._report(f"{fault.summary} The {STAND_IN} bot takes over.", fault.report)
            self._bots[slot] = make_bot(STAND_IN)
            return self._bots[slot].choose(view)

    def _guarded(self, spec: str) -> Bot:
        from ..bots.external.guard import GuardedBot  # only an outside bot pays for the child process's imports

        bot = GuardedBot(spec)
        self._children.callback(bot.close)
        return bot
