"""Measures the bots' win rates and the expert's CPU time, and prints the table in docs/bots.md.

These are the games of `rummy simulate --seed 1`, played in one process so that each decision can be timed.
"""

import argparse
import statistics
import time
from pathlib import Path

from rummy_lan import RULESETS, Bot, Move, View, make_bot
from rummy_lan.bots import LEVELS
from rummy_lan.bots.match import Arena, Match, Tally
from rummy_lan.table.ledger.scripted import deck_for

SPARRING = Path(__file__).with_name("sparring.py")
MATCHES = [
    ("expert", "Hoarder", "classic", 4, 2000),
    ("expert", "casual", "classic", 4, 2000),
    ("expert", "casual", "quick", 4, 300),
    ("expert", "Hoarder", "quick", 4, 300),
    ("expert", "casual", "classic", 2, 100),
    ("expert", "Hoarder", "classic", 2, 100),
    ("expert", "Collector", "classic", 4, 400),
    ("expert", "Nervous", "classic", 4, 200),
    ("expert", "Shedder", "classic", 4, 100),
    ("Hoarder", "casual", "classic", 4, 400),
    ("casual", "beginner", "classic", 4, 100),
]


class Timed:
    def __init__(self, bot: Bot, times: list[float]) -> None:
        self.bot, self.times = bot, times

    def choose(self, view: View) -> Move:
        start = time.process_time()
        move = self.bot.choose(view)
        self.times.append(time.process_time() - start)
        return move


class InProcess(Arena):
    def __init__(self, match: Match, times: list[float]) -> None:
        super().__init__(match)
        self.entrants, self.times = match.entrants, times

    def fresh_bot(self, entrant: int, seed: int) -> Bot:
        name = self.entrants[entrant]
        bot = make_bot(name if name in LEVELS else f"{SPARRING}:{name}", seed)
        return Timed(bot, self.times) if name == "expert" else bot


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    seed, times = parser.parse_args().seed, []
    print("| Bot | Against | Rules | Seats | Games | Wins | 95% interval |\n|---|---|---|---|---|---|---|")
    for bot, rival, preset, seats, games in MATCHES:
        match = Match(RULESETS[preset].changed(seats=seats), (bot, *[rival] * (seats - 1)), seed, deck_for)
        arena, tally = InProcess(match, times), Tally()
        for number in range(1, games + 1):
            tally.add(arena.play(number).game, match.seating(number).index(0))
        wins = "{:.1%} | {:.1%} to {:.1%}".format(tally.win_rate, *tally.interval)
        print(f"| `{bot}` | `{rival}` | `{preset}` | {seats} | {games:,} | {wins} |", flush=True)
    cuts = [1000 * cut for cut in statistics.quantiles(times, n=100)]
    print(f"\n{len(times):,} decisions: median {cuts[49]:.1f} ms, 99% under {cuts[98]:.1f} ms, most {max(times):.3f} s")


if __name__ == "__main__":
    main()
