"""One run of a table, ours or the peer's: a fresh host, a warm-up, then the timed moves."""

import json
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import NamedTuple

from rummy_lan.bots import make_bot
from rummy_lan.rules import Move, View
from rummy_lan.rules.ruleset import MAX_TARGET

from . import peers
from .bare import Crowd, Player, Spectator, next_to_move
from .player import PLAYERS, draw_and_discard, four_players, marks_of
from .processes import GAP, HOST, PATIENCE, Process, bytes_sent, headless_host, ports
from .report import percentile

Run = dict[str, float]

MOVES = 90  # drawing and discarding, a round ends on its 92nd move
ROUND = 92
CROWD = 200
_PEER_WARM_UP = {False: 1000, True: 150}  # moves without and with spectators, for Node.js to compile its hot paths
_NODE = ["node", Path(__file__).with_name("boardgame_io.js")]


class BareTable(NamedTuple):
    host: Process
    crowd: Crowd
    players: list[Player]
    watchers: list[Spectator]


class Timing(NamedTuple):
    """The moments of one move, in seconds on the machine's one clock."""

    kind: str
    began: float
    sent: float
    at_players: float
    at_everyone: float


def peer_run(mode: str, spectators: int) -> Run:
    port, env, run = next(ports), {"NODE_ENV": "production", "NODE_PATH": str(peers.NODE_PACKAGES)}, Run()
    with Process([*_NODE, "serve", mode, port], env) as host:
        host.line("listening")
        plan = spectators, _PEER_WARM_UP[spectators > 0], MOVES, GAP * 1000
        with Process([*_NODE, "play", mode, port, *plan], env) as clients:
            clients.line("warm")
            with _metering(host, port, spectators, run):
                clients.write("go\n")
                times = json.loads(clients.line("{"))
    return run | _latencies(times["players"], times["everyone"])


def bare_run(spectators: int) -> Run:
    with warm_table(spectators) as table:
        host, run = table.host, Run()
        with _metering(host, table.crowd.port, spectators, run):
            moves = time_discards(table)
        if spectators:
            before = host.cpu_ms()
            table.crowd.idle(1)
            run["idle"] = (host.cpu_ms() - before) / 10
    players = [(move.at_players - move.began) * 1000 for move in moves]
    return run | _latencies(players, [(move.at_everyone - move.began) * 1000 for move in moves])


def laying_run() -> Run:
    """Melds, lay-offs and discards, as the casual bot makes them."""
    bot, times = make_bot("casual", seed=2), list[float]()
    with warm_table(0) as table:
        while len(times) < MOVES:
            move = _time_move(table, GAP, bot.choose)
            if move.kind not in ("draw", "take"):
                times.append((move.at_players - move.began) * 1000)
    return _latencies(times, times)


def session_run(spectators: int) -> Run:
    with headless_host("--wait-for", PLAYERS) as (_, port), Crowd(port) as crowd:
        crowd.add_spectators(spectators)
        with four_players(port) as players:
            deadline = time.monotonic() + PATIENCE
            while not players[0].has_output() and time.monotonic() < deadline:
                crowd.idle(0.1)
            marks = marks_of(players)
    times = [
        max(other["seen"][move] for other in marks if other is not mover) - played
        for mover in marks
        for move, played in mover["played"].items()
    ]
    return _latencies(times, times)


@contextmanager
def warm_table(spectators: int, command: Sequence[str] = HOST) -> Iterator[BareTable]:
    """At the start of its second round."""
    options = "--wait-for", PLAYERS, "--target", MAX_TARGET
    with headless_host(*options, command=command) as (host, port), Crowd(port) as crowd:
        players = [Player(crowd, f"Player {number}") for number in range(PLAYERS)]
        next_to_move(crowd, players)
        table = BareTable(host, crowd, players, crowd.add_spectators(spectators))
        for watcher in table.watchers:
            watcher.ping()
        for _ in range(ROUND):
            _time_move(table, gap=0)
        next_to_move(crowd, players)
        crowd.idle(0.1)  # for the new deal to reach the spectators
        yield table


def time_discards(table: BareTable) -> list[Timing]:
    """Plays MOVES moves. A draw is not timed here: it waits for the players, who take turns in this one process."""
    moves = [_time_move(table, GAP) for _ in range(MOVES)]
    return [move for move in moves if move.kind == "discard"]


def _time_move(table: BareTable, gap: float, choose: Callable[[View], Move] = draw_and_discard) -> Timing:
    mover = next_to_move(table.crowd, table.players)
    turn = mover and mover.guest.turn()
    assert mover and turn
    move, index = choose(turn[1]), len(mover.ledger.log)
    others = [player for player in table.players if player is not mover]
    table.crowd.ping()
    time.sleep(gap)

    began = time.perf_counter()
    mover.guest.play([move])
    mover.flush()
    sent = time.perf_counter()
    for player in others:
        player.await_entry(index)
    at_players = time.perf_counter()
    if move.kind == "draw":
        mover.await_entry(index)
        next_to_move(table.crowd, table.players)  # they send their keys
        index = len(mover.ledger.log) - 1
    for watcher in table.watchers:
        watcher.await_entry(index)
    at_everyone = time.perf_counter()

    if move.kind != "draw":
        mover.await_entry(index)
    return Timing(move.kind, began, sent, at_players, at_everyone)


@contextmanager
def _metering(host: Process, port: int, spectators: int, run: Run) -> Iterator[None]:
    sent, cpu, main_cpu = bytes_sent(port), host.cpu_ms(), host.main_thread_cpu_ms()
    yield
    run["cpu"] = (host.cpu_ms() - cpu) / MOVES
    run["other threads"] = run["cpu"] - (host.main_thread_cpu_ms() - main_cpu) / MOVES
    run["bytes"] = (bytes_sent(port) - sent) / MOVES / (PLAYERS + spectators)
    run["memory"] = host.memory_mb()


def _latencies(players: list[float], everyone: list[float]) -> Run:
    return {"players": median(players), "players p95": percentile(players, 95), "everyone": median(everyone)}
