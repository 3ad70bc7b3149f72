"""Measures the bots' win rates and the CPU time of a hint, and prints the figures in docs/bots.md.

The games are those of `rummy simulate --seed 1`, played in this process so that the styles need no child process.
"""

import argparse
import random
import statistics
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from rummy_lan import RULESETS, Bot, Card, Round, Rules, make_bot
from rummy_lan.bots import LEVELS, advise
from rummy_lan.bots.match import Arena, Match, Tally
from rummy_lan.table.ledger.scripted import deck_for

SPARRING = Path(__file__).with_name("sparring.py")
CLASSIC = RULESETS["classic"]
TABLES = {
    "`classic`": CLASSIC,
    "`quick`": RULESETS["quick"],
    "two seats": CLASSIC.changed(seats=2, target=100),
    "two decks, jokers": CLASSIC.changed(decks=2, jokers=True),
    "penalty scoring": CLASSIC.changed(scoring="penalty"),
    "eight seats, deuces wild, no rummy bonus": CLASSIC.changed(seats=8, deuces_wild=True, rummy_bonus=False),
}
MATCHES = [
    ("expert", "casual", "`classic`", 1500),
    ("expert", "Nervous", "`classic`", 600),
    ("expert", "Hoarder", "`classic`", 1500),
    ("expert", "Collector", "`classic`", 1500),
    ("expert", "Shedder", "`classic`", 100),
    ("expert", "casual", "two decks, jokers", 200),
    ("expert", "casual", "penalty scoring", 60),
    ("expert", "casual", "`quick`", 200),
    ("expert", "casual", "two seats", 60),
    ("expert", "casual", "eight seats, deuces wild, no rummy bonus", 100),
    ("casual", "beginner", "`classic`", 100),
    ("casual", "beginner", "two decks, jokers", 100),
]
HARDEST = CLASSIC.changed(seats=2, decks=2, jokers=True, deuces_wild=True, round_the_corner=True)
TIMED_ROUNDS = 100


class InProcess(Arena):
    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self.entrants = match.entrants

    def fresh_bot(self, entrant: int, seed: int) -> Bot:
        name = self.entrants[entrant]
        return make_bot(name if name in LEVELS else f"{SPARRING}:{name}", seed)


def print_wins(seed: int) -> None:
    print("| Bot | Against | Rules | Games | Wins | 95% interval |\n|---|---|---|---|---|---|")
    for bot, rival, table, games in MATCHES:
        rules = TABLES[table]
        match = Match(rules, (bot, *[rival] * (rules.seats - 1)), seed, partial(deck_for, pack=rules.deck))
        arena, tally = InProcess(match), Tally()
        for number in range(1, games + 1):
            tally.add(arena.play(number).game, match.seating(number).index(0))
        wins = "{:.1%} | {:.1%} to {:.1%}".format(tally.win_rate, *tally.interval)
        print(f"| `{bot}` | `{rival}` | {table} | {games:,} | {wins} |", flush=True)


def stacked(rules: Rules, chance: random.Random) -> list[Card]:
    """A deck with more wild cards near the top, or more twins and neighbours, or both: such hands have most routes."""
    wilds, neighbours = chance.choice([(0.3, 1), (1, 0.3), (0.3, 0.3)])

    def depth(card: Card) -> float:
        return chance.random() * (wilds if rules.is_wild(card) else neighbours if 5 <= card.rank <= 8 else 1)

    return sorted(rules.deck, key=depth)


def hint_times(rules: Rules, deck: list[Card]) -> Iterator[float]:
    """In milliseconds, for a round in which every player follows the hints."""
    round_ = Round.deal(rules, deck)
    while round_.result is None:
        view, start = round_.view(round_.turn), time.process_time()
        move = advise(view).move
        yield (time.process_time() - start) * 1000
        round_ = round_.play(move)


def print_times(seed: int) -> None:
    chance = random.Random(seed)
    print("| Hands | Hints | Median | 99% | Slowest |\n|---|---|---|---|---|")
    for name, rules, decks in (
        ("`classic`", CLASSIC, [chance.sample(CLASSIC.deck, len(CLASSIC.deck)) for _ in range(TIMED_ROUNDS // 2)]),
        ("the hardest", HARDEST, [stacked(HARDEST, chance) for _ in range(TIMED_ROUNDS)]),
    ):
        times = [each for deck in decks for each in hint_times(rules, deck)]
        cuts = statistics.quantiles(times, n=100)
        print(f"| {name} | {len(times):,} | {cuts[49]:.1f} ms | {cuts[98]:.1f} ms | {max(times):.0f} ms |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    seed = parser.parse_args().seed
    print_times(seed)
    print()
    print_wins(seed)


if __name__ == "__main__":
    main()
