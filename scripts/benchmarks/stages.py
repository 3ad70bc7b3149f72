"""Where a move's time goes.

The discards of the `table` section again, with a few of the host's functions timed in place. Each figure is the median
move's. `python -m benchmarks.stages host OPTIONS` is that host: it prints its notes when it reads a line.
"""

import json
import sys
import threading
import time
from collections.abc import Callable, Iterator
from statistics import median
from typing import Any

from rummy_lan import cli
from rummy_lan.fair.keys import Identity
from rummy_lan.net.transport.server import Server
from rummy_lan.store.games import Games
from rummy_lan.table.host.machine import Host
from rummy_lan.table.ledger import fold

from .report import number, print_method, print_table
from .table_runs import CROWD, Timing, time_discards, warm_table

Span = tuple[str, float, float]
_TIMED = (Host, "receive"), (fold, "is_signed"), (Identity, "sign"), (Games, "save"), (Server, "send")


def run(quick: bool) -> None:
    columns = [_measure(spectators) for spectators in (0, CROWD)]
    rows = (
        [stage, *(f"{number(each[stage])} ms" if stage in each else "" for each in columns)] for stage in columns[1]
    )
    print_table(["Stage", "No spectators", f"{CROWD} spectators"], rows)
    print_method(__doc__)


def _measure(spectators: int) -> dict[str, float]:
    with warm_table(spectators, [sys.executable, "-m", __name__, "host"]) as table:
        timings = time_discards(table)
        table.host.write("\n")
        spans = json.loads(table.host.line("[["))
    moves = [dict(_stages(timing, spans, spectators > 0)) for timing in timings]
    return {stage: median(move[stage] for move in moves) * 1000 for stage in moves[0]}


def _stages(move: Timing, spans: list[Span], has_crowd: bool) -> Iterator[tuple[str, float]]:
    def calls(name: str, until: float) -> list[tuple[float, float]]:
        return [(start, end) for called, start, end in spans if called == name and move.began < start < until]

    received, sends = calls("receive", move.at_players)[0][0], calls("send", move.at_everyone)
    sending = next(start for start, _ in sends if start > received)
    checking, signing, saving = (sum(b - a for a, b in calls(name, sending)) for name in ("is_signed", "sign", "save"))
    yield "The mover checks and signs it", move.sent - move.began
    yield "It crosses to the host", received - move.sent
    yield "The host checks its signature", checking
    yield "The host signs the entry", signing
    yield "The durable commit", saving
    yield "The rules, the messages and all else in the host", sending - received - checking - signing - saving
    yield "It crosses to the other players", move.at_players - sending
    if has_crowd:
        start, end = max(sends, key=lambda span: span[1] - span[0])
        yield "The host waits, so as not to delay them", start - move.at_players
        yield "The host queues it for the spectators", end - start
        yield "ZeroMQ sends those, and the last is read", move.at_everyone - end


def _serve_with_notes() -> int:
    spans: list[Span] = []

    def timed(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
        def call(*arguments: Any) -> Any:
            start = time.perf_counter()
            result = function(*arguments)
            spans.append((name, start, time.perf_counter()))
            return result

        return call

    for owner, name in _TIMED:
        setattr(owner, name, timed(name, getattr(owner, name)))
    threading.Thread(target=lambda: sys.stdin.readline() and print(json.dumps(spans), flush=True), daemon=True).start()
    return cli.main()


if __name__ == "__main__":
    sys.exit(_serve_with_notes())
