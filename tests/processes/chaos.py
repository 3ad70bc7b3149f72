"""Games between real processes on private LANs, with the real waits, through kills, freezes, pulled cables and loss.

`python -m tests.processes.chaos GAMES` plays them a dozen at a time, and counts each machine's verdicts.
"""

import json
import os
import random
import signal
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.lan import Lan
from tests.processes.players import Household
from tests.tmux import RUMMY

NAMES = ("Ann", "Bob", "Cy")
AT_ONCE = 12
PATIENCE = 240


def has_ended(player):
    return any('"game_ended"' in line for line in player.so_far())


def mishap(house, lan, players, name, kind, seconds):
    player, host = players[name], NAMES.index(name) + 1
    start, mend = {
        "kill": (
            player.kill,
            lambda: players.update({name: house.start(name, "resume", *["--auto"] * (host > 1), host=host)}),
        ),
        "freeze": (lambda: player.signal(signal.SIGSTOP), lambda: player.signal(signal.SIGCONT)),
        "cable": (lambda: lan.unplug(host), lambda: lan.plug(host)),
        "loss": (lambda: lan.lose(host, 30), lambda: lan.lose(host, 0)),
    }[kind]
    start()
    time.sleep(seconds)
    mend()


def verdicts_of(folder):
    command, env = [*RUMMY, "verify", "--json"], os.environ | {"RUMMY_HOME": str(folder)}
    return json.loads(subprocess.run(command, env=env, capture_output=True, timeout=PATIENCE).stdout)


def play(seed):
    """Ann hosts, and a stand-in plays for her: a host under --auto would stop waiting by itself."""
    chance, tally = random.Random(seed), Counter(games=1)
    with TemporaryDirectory() as folder, Lan(hosts=3) as lan, Household(Path(folder), lan) as house:
        ann = house.host("--wait-for", "3", "--rounds", "2", "--pace", "0.25")
        ann.event("arrived")
        players = {"Ann": ann} | {
            name: house.start(name, "join", ann.table["invites"][0], "--auto", host=host)
            for host, name in enumerate(NAMES[1:], 2)
        }
        for player in players.values():
            player.until(lambda message: message.get("hand"))
        ann.send("away")
        for _ in range(2):
            time.sleep(chance.uniform(0.5, 8))
            if not any(map(has_ended, players.values())):
                kind, seconds = chance.choice(["kill", "freeze", "cable", "loss"]), chance.choice([6, 30, 40])
                mishap(house, lan, players, chance.choice(NAMES), kind, seconds)
                tally.update([kind, "outages of 30 s or more"] if seconds >= 30 else [kind])
        deadline = time.monotonic() + PATIENCE
        while not all(map(has_ended, players.values())) and time.monotonic() < deadline:
            time.sleep(0.5)
        reports = [verdicts_of(Path(folder, name)) for name in NAMES]
        if any(report != reports[0] for report in reports) or reports[0]["exit"]:
            tally["games that did not end alike"] += 1
            print(
                f"Seed {seed}: {reports}", *(player.so_far()[-3:] for player in players.values()), sep="\n", flush=True
            )
    return tally + Counter(each["status"] for each in reports[0]["rounds"])


if __name__ == "__main__":
    with ThreadPoolExecutor(AT_ONCE) as pool:
        print(dict(sum(pool.map(play, range(int(sys.argv[1]))), Counter())))
