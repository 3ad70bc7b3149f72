"""Fits the expert's network by self-play, from random weights, and writes rummy_lan/bots/weights.json.

    pip install -e ".[fit]"
    python scripts/fit_expert.py

Each generation plays rounds with the latest weights, then learns from the recent rounds by TD(lambda).
The rounds are played by self_play.c, so this needs a C compiler.
"""

import argparse
import random
import time
from collections import deque
from functools import cache
from pathlib import Path

import numpy as np
from msgspec import json
from self_play import CASUAL, FIRST, HOARDER, INPUTS, LEARNER, NOVICE, SECOND, TABLE_INPUTS, SelfPlay

from rummy_lan import RULESETS
from rummy_lan.bots.network import TYPICAL_POINTS, WEIGHTS, Network

LAMBDA = 0.5
EXPLORES = 0.06
BATCH, STEPS = 1024, 2000
ROUNDS_A_GENERATION, GENERATIONS_KEPT = 20_000, 10


@cache
def rules_of(preset, seats, corner, must_discard, one_meld):
    house_rules = {"round_the_corner": corner, "discard_to_go_out": must_discard, "one_meld_a_turn": one_meld}
    return RULESETS[preset].changed(seats=seats, **house_rules)


def some_table(chance, learner=LEARNER):
    """Rules, each seat's style, the scores, the dealer and a seed."""
    preset = "quick" if chance.random() < 0.18 else "classic"
    seats = chance.choices([2, 3, 4, 5, 6], [8, 5, 82, 2.5, 2.5])[0]
    rules = rules_of(preset, seats, *(chance.random() < 0.03 for _ in range(3)))
    mix = chance.choices([(1, 0, 0), (0, 1, 0), (0, 0, 1), (1, 1, 1)], [42, 33, 5, 20])[0]
    styles = [learner, *chance.choices([CASUAL, HOARDER, learner], mix, k=seats - 1)]
    chance.shuffle(styles)
    scores = [chance.choice([0, chance.randrange(150)]) for _ in styles]
    return rules, styles, scores, chance.randrange(seats), chance.getrandbits(31)


def play_generation(self_play, generation):
    """Arrays with a row for each position: features, explored, steps to the end of its round, and the outcome."""
    chance, trails, outcomes = random.Random(f"fit {generation}"), [], []
    for _ in range(ROUNDS_A_GENERATION):
        table = some_table(chance, LEARNER if generation else NOVICE)
        winner, points, rows = self_play.play(*table, EXPLORES)
        for seat, style in enumerate(table[1]):
            if style >= LEARNER:
                won = seat == winner
                trails.append(rows[rows[:, INPUTS] == seat])
                outcomes.append((won, won * points / TYPICAL_POINTS, (not won) * points / TYPICAL_POINTS))
    rows, lengths = np.concatenate(trails), np.array([len(trail) for trail in trails])
    steps_left = np.repeat(lengths.cumsum(), lengths) - np.arange(len(rows)) - 1
    return rows[:, :INPUTS], rows[:, INPUTS + 1] > 0, steps_left, np.repeat(np.array(outcomes, "f"), lengths, axis=0)


def check(self_play, network):
    """The two may break a tie between equal discards or lays differently, but little else."""
    chance = random.Random("check")
    agreed = np.mean([same for _ in range(60) for same in self_play.agreement(network, *some_table(chance, NOVICE))])
    print(f"self_play.c and rummy_lan/bots agree on {agreed:.1%} of positions", flush=True)
    if agreed < 0.97:
        raise SystemExit("Bring self_play.c into line with rummy_lan/bots, then run this again.")


class Model:
    """The network as arrays, trained with Adam. It plays with a running average of its weights."""

    def __init__(self, generator):
        self.generator = generator
        self.weights = []
        for inputs, units in ((INPUTS, FIRST), (FIRST, SECOND), (SECOND, 3)):
            spread = 0.05 if units == 3 else inputs**-0.5
            self.weights += [generator.normal(0, spread, (inputs, units)).astype("f"), np.full(units, 0.1, "f")]
        self.average = [array.copy() for array in self.weights]
        self.momentum = [np.zeros_like(array) for array in self.weights]
        self.energy = [np.full_like(array, 1e-3) for array in self.weights]

    @staticmethod
    def forward(weights, features):
        w1, b1, w2, b2, w3, b3 = weights
        first = np.maximum(features @ w1 + b1, 0)
        second = np.maximum(first @ w2 + b2, 0)
        raised = np.exp(second @ w3 + b3)
        return first, second, raised[:, 0] / (1 + raised[:, 0]), raised[:, 1], raised[:, 2]

    def targets(self, features, explored, steps_left, outcomes):
        """Lambda-returns. What followed an exploring move says nothing about the position before it."""
        _, _, chance, gain, loss = self.forward(self.average, features)
        forecasts = np.stack([chance, chance * gain, (1 - chance) * loss], axis=1)
        returns, usable = outcomes.copy(), np.ones(len(features), bool)
        order = np.argsort(steps_left, kind="stable")
        for rows in np.split(order, np.bincount(steps_left).cumsum())[1:]:
            trust = LAMBDA * usable[rows + 1, None]
            returns[rows] = trust * returns[rows + 1] + (1 - trust) * forecasts[rows + 1]
            usable[rows] = ~explored[rows + 1]
        return returns, np.flatnonzero(usable)

    def learn(self, data, rate):
        returns, usable = self.targets(*data)
        for rows in self.generator.choice(usable, (STEPS, BATCH)):
            self.step(data[0][rows], returns[rows], rate)

    def step(self, features, returns, rate):
        """Cross-entropy for the chance, and Poisson loss for the points."""
        first, second, chance, gain, loss = self.forward(self.weights, features)
        won, gained, lost = returns.T
        d3 = np.stack([chance - won, 0.5 * (won * gain - gained), 0.3 * ((1 - won) * loss - lost)], axis=1) / BATCH
        d2 = d3 @ self.weights[4].T * (second > 0)
        d1 = d2 @ self.weights[2].T * (first > 0)
        slopes = [features.T @ d1, d1.sum(0), first.T @ d2, d2.sum(0), second.T @ d3, d3.sum(0)]
        for weight, average, momentum, energy, slope in zip(
            self.weights, self.average, self.momentum, self.energy, slopes, strict=True
        ):
            momentum += 0.1 * (slope - momentum)
            energy += 0.005 * (slope * slope - energy)
            weight -= rate * (momentum / (np.sqrt(energy) + 1e-7) + 0.01 * weight)
            average += 0.002 * (weight - average)

    def network(self):
        w1, b1, w2, b2, w3, b3 = self.average
        layers = [b1, w1[:TABLE_INPUTS]], [w1[TABLE_INPUTS:]], [b2, w2], [b3, w3]
        return Network(*(np.vstack(parts).T.astype(float).round(4).tolist() for parts in layers))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--generations", type=int, default=40)
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    args = parser.parse_args()
    model, self_play, played = Model(np.random.default_rng(0)), SelfPlay(), deque(maxlen=GENERATIONS_KEPT)
    check(self_play, model.network())
    for generation in range(args.generations):
        self_play.use(model.average)
        played.append(play_generation(self_play, generation))
        data = [np.concatenate(column) for column in zip(*played, strict=True)]
        for _ in range(4 if generation < 3 else 2):
            model.learn(data, rate=max(0.004 * 0.92**generation, 0.0004))
        args.output.write_bytes(json.encode(model.network()) + b"\n")
        features, _, steps_left, outcomes = played[-1]
        won = outcomes[steps_left == 0, 0].mean()
        print(f"{generation}: {len(features)} positions, won {won:.1%}, {time.process_time():.0f} s", flush=True)


if __name__ == "__main__":
    main()
