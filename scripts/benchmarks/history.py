"""Times `rummy stats`, the list of games and the start of a game, with no stored game and with 5,000."""

import os
import random
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median

from rummy_lan.rules import RULESETS, Game, Result
from rummy_lan.store.profiles import Profile, Profiles
from rummy_lan.table.saves import NewEntries, Save
from rummy_lan.table.summary import Occupant, RoundSummary, SeatSummary, Summary

GAMES, RUNS = 5000, 7
OPPONENTS = 30
ENTRY_SIZE = 130
START_A_GAME = """
import asyncio
from rummy_lan.runtime.app import App, Options
from rummy_lan.table.messages import Settings

async def main():
    app, dealt = App(Options()), asyncio.Event()
    app.resumable()
    session = await app.play(Settings())
    session.listen(lambda events: session.scene.view and dealt.set())
    await dealt.wait()
    await session.close()
    app.close()

asyncio.run(main())
"""
COMMANDS = {
    "rummy stats": ["-m", "rummy_lan", "stats"],
    "rummy replay (the list)": ["-m", "rummy_lan", "replay"],
    "starting a game": ["-c", START_A_GAME],
}


def fill(profile: Profile, games: int, seats: int = 4, entries: int = 100, seed: int = 0) -> None:
    """Store finished classic games, all against people. Each log is filler, which only gives the store its bulk."""
    chance = random.Random(seed)
    me = Occupant(profile.name, profile.identity.key)
    others = [Occupant(f"Player {number}", chance.randbytes(32)) for number in range(OPPONENTS)]
    log = [bytes(ENTRY_SIZE)] * entries
    saves: list[Save] = []
    for number in range(games):
        summary = _finished_game([me, *chance.sample(others, seats - 1)], 1_700_000_000 + 3600 * number, chance)
        saves += [NewEntries(summary.game, 0, log), summary]
    profile.games.save(saves)


def _finished_game(players: list[Occupant], started: int, chance: random.Random) -> Summary:
    game = Game.start(RULESETS["classic"].changed(seats=len(players)))
    while not game.over:
        game = game.after(Result(chance.randrange(len(players)), chance.randint(10, 90), chance.random() < 0.05))
    seats = [SeatSummary(player, total, 150, 150) for player, total in zip(players, game.totals, strict=True)]
    rounds = [RoundSummary(result, "verified") for result in game.results]
    ids = chance.randbytes(16), chance.randbytes(16)
    return Summary(*ids, "Kitchen", started, game.rules, False, seats, rounds, True, False, [])


def measure(games: int = GAMES, runs: int = RUNS) -> dict[str, tuple[float, float]]:
    """Median seconds for each whole process, with no game and with `games`. The two take turns."""
    with tempfile.TemporaryDirectory() as empty, tempfile.TemporaryDirectory() as full:
        for home, count in ((empty, 0), (full, games)):
            profiles = Profiles()
            profiles.home = Path(home)
            with closing(profiles.claim("Ann")) as profile:
                fill(profile, count)
        medians = {}
        for name, arguments in COMMANDS.items():
            pairs = [(_time(arguments, empty), _time(arguments, full)) for _ in range(runs)]
            medians[name] = median(pair[0] for pair in pairs), median(pair[1] for pair in pairs)
        return medians


def _time(arguments: list[str], home: str) -> float:
    began = time.perf_counter()
    environment = os.environ | {"RUMMY_HOME": home}
    subprocess.run([sys.executable, *arguments], env=environment, check=True, capture_output=True, timeout=60)
    return time.perf_counter() - began


def main() -> None:
    print(f"{'':24}{'no game':>10}{f'{GAMES:,} games':>14}")
    for name, (without, with_games) in measure().items():
        print(f"{name:24}{without:>8.3f} s{with_games:>12.3f} s")


if __name__ == "__main__":
    main()
