"""One person in a process of their own: a real session that plays unhurriedly, and notes when things happen.

python -m benchmarks.player host|join PORT ROUNDS STRATEGY
"""

import asyncio
import json
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager

from rummy_lan.bots import make_bot
from rummy_lan.rules import DRAW, RULESETS, Move, View
from rummy_lan.rules.ruleset import MAX_TARGET
from rummy_lan.runtime.app import App, Options
from rummy_lan.runtime.session import Session
from rummy_lan.table.guest.events import Dealt, Drew, Event, Moved, RoundEnded, YourMove
from rummy_lan.table.protocol.messages import Ready, Settings

from .processes import LOOPBACK, Process

PLAYERS = 4
GAP = 0.015  # between moves, so that one is over before the next begins
_BETWEEN_ROUNDS = 0.15

Marks = dict[str, dict[str, float]]
"""When each kind of thing happened, in ms on the machine's one clock, by round or by move."""


def draw_and_discard(view: View) -> Move:
    """All that the peer's game does."""
    return view.legal_moves()[-1] if view.has_drawn else DRAW


@contextmanager
def four_players(port: int, rounds: int, strategy: str, sealed_host: bool = False) -> Iterator[list[Process]]:
    """With `sealed_host`, the first of them hosts a sealed table."""
    with ExitStack() as stack:
        players = []
        for role in ["host" if sealed_host else "join"] + ["join"] * (PLAYERS - 1):
            players.append(stack.enter_context(Process([sys.executable, "-m", __name__, role, port, rounds, strategy])))
            if role == "host":
                players[0].line("open")
        yield players


def marks_of(players: Sequence[Process]) -> list[Marks]:
    return [json.loads(player.line("{")) for player in players]


class _Notetaker:
    def __init__(self, session: Session, rounds: int, choose: Callable[[View], Move]) -> None:
        self._session, self._rounds, self._choose = session, rounds, choose
        self._loop = asyncio.get_running_loop()
        self._marks: Marks = defaultdict(dict)
        self._round = self._move = 0

    def hear(self, events: Sequence[Event]) -> None:
        now = time.monotonic()
        for event in events:
            match event:
                case YourMove(view):
                    self._loop.call_later(GAP, self._play, view)
                case Moved(mine=mine):
                    self._move += 1
                    if not mine:
                        self._mark("saw", self._move, now)
                case Drew():
                    self._mark("drew", self._move, now)
                case Dealt():
                    self._mark("dealt", self._round, now)
                case RoundEnded(outcome):
                    if outcome.verdict.status != "verified":
                        sys.exit(f"A round was {outcome.verdict}.")
                    self._mark("audited", self._round, now)
                    self._loop.call_later(_BETWEEN_ROUNDS, self._go_on)

    def _play(self, view: View) -> None:
        move = self._choose(view)
        move_number, now = self._move + 1, time.monotonic()
        self._session.play([move])
        self._mark("played", move_number, now)
        self._mark("last played", self._round, now)
        if move == DRAW and not view.round.turnovers:  # a stock that was turned over is known to all
            self._mark("drew blind", move_number, now)

    def _go_on(self) -> None:
        if self._round == self._rounds:
            print(json.dumps(self._marks), flush=True)
            return
        self._round += 1
        self._mark("ready", self._round, time.monotonic())
        self._session.ask(Ready())

    def _mark(self, kind: str, number: int, when: float) -> None:
        if self._round:  # round 0 is the warm-up
            self._marks[kind][str(number)] = when * 1000


async def _play(role: str, port: int, rounds: int, strategy: str) -> None:
    with closing(App(Options("Ann", LOOPBACK))) as app:
        if role == "host":
            rules = RULESETS["classic"].changed(target=MAX_TARGET)
            session = await app.host(Settings(rules=rules, sealed=True, pace=0.0, wait_for=PLAYERS), port=port)
            print("open", flush=True)
        else:
            session = await app.join(f"{LOOPBACK}:{port}")
        choose = draw_and_discard if strategy == "draw-and-discard" else make_bot(strategy, seed=1).choose
        session.listen(_Notetaker(session, rounds, choose).hear)
        await asyncio.to_thread(sys.stdin.read)  # until the benchmark has gone


if __name__ == "__main__":
    asyncio.run(_play(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]), sys.argv[4]))
