"""Fits the expert's network by self-play, from random weights, and writes rummy_lan/bots/weights.json.

    pip install -e ".[fit]"
    python scripts/fit_expert.py

Each generation plays rounds with the latest weights, then learns from all recent rounds by TD(lambda).
"""

import argparse
import pickle
import random
import time
from pathlib import Path

import numpy as np
from msgspec import json
from sparring import Hoarder

from rummy_lan import DECK, RULESETS, Round
from rummy_lan.bots.casual import Casual
from rummy_lan.bots.expert import best, options, sure_way_out
from rummy_lan.bots.network import TYPICAL_POINTS, WEIGHTS, Network

TABLE_INPUTS, HAND_INPUTS, FIRST, SECOND = 24, 30, 32, 12
PROMISE = 8  # its place among the hand features
NOVICE_GENERATIONS = 2
LAMBDA = 0.6
EXPLORES = 0.06
BATCH = 512
ROUNDS_A_GENERATION = 2000


class Learner:
    """Plays as the expert does, with some exploring, and notes each position that it chose."""

    def __init__(self, network, chance, is_novice):
        self.network, self.chance, self.is_novice = network, chance, is_novice
        self.lays_readily = chance.random() < 0.3
        self.rows, self.explored, self.plan = [], [], []

    def choose(self, view):
        if not self.plan:
            self.plan = list(sure_way_out(view) or self.decide(view))
        return self.plan.pop(0)

    def decide(self, view):
        choices = options(view, self.network)
        choice = greedy = max(choices, key=self.rule_of_thumb) if self.is_novice else best(choices)
        if self.chance.random() < EXPLORES:
            other_kinds = [other for other in choices if other.moves[0].kind != greedy.moves[0].kind]
            if other_kinds and self.chance.random() < 0.6:
                choice = best(other_kinds)
            else:
                choice = self.chance.choice(sorted(choices, key=lambda option: -option.worth)[:4])
        self.rows.append([*choice.features[0], *choice.features[1]])
        self.explored.append(choice is not greedy)
        return choice.moves

    def rule_of_thumb(self, option):
        """How the first generations play, before the network knows anything: keep the hand with the most promise."""
        lays = any(move.kind in ("meld", "layoff") for move in option.moves)
        return option.features[1][PROMISE] + 0.3 * (option.moves[0].kind == "draw") + lays * (self.lays_readily - 0.5)


def some_rules(chance):
    rules = RULESETS["quick" if chance.random() < 0.2 else "classic"]
    changes = {"seats": chance.choices([2, 3, 4, 5, 6], [10, 6, 78, 3, 3])[0]}
    for house_rule in ("round_the_corner", "discard_to_go_out", "one_meld_a_turn"):
        changes[house_rule] = chance.random() < 0.04
    return rules.changed(**changes)


def play_round(network, chance, is_novice):
    """For each learner at one random table: its positions, where it explored, and (won, points won, points lost)."""
    rules = some_rules(chance)
    mix = chance.choices([(1, 0, 0), (0, 1, 0), (0, 0, 1), (1, 1, 1)], [40, 25, 10, 25])[0]
    styles = [Learner, *chance.choices([Casual, Hoarder, Learner], mix, k=rules.seats - 1)]
    bots = [Learner(network, chance, is_novice) if style is Learner else style(chance.random()) for style in styles]
    scores = [chance.choice([0, chance.randrange(150)]) for _ in bots]
    round_ = Round.deal(rules, chance.sample(DECK, 52), dealer=chance.randrange(rules.seats), scores=scores)
    while not round_.ending:
        round_ = round_.play(bots[round_.turn].choose(round_.view(round_.turn)))
    result = round_.result
    for seat, bot in enumerate(bots):
        if isinstance(bot, Learner) and bot.rows:
            won, points = seat == result.winner, result.points / TYPICAL_POINTS
            yield bot.rows, bot.explored, (won, won * points, (not won) * points)


def play_generation(network, generation):
    """Arrays with a row for each position: features, explored, steps to the end of its round, and the outcome."""
    chance, is_novice = random.Random(f"fit {generation}"), generation < NOVICE_GENERATIONS
    trails = [trail for _ in range(ROUNDS_A_GENERATION) for trail in play_round(network, chance, is_novice)]
    return (
        np.array([row for rows, _, _ in trails for row in rows], np.float32),
        np.array([flag for _, explored, _ in trails for flag in explored]),
        np.array([left for rows, _, _ in trails for left in reversed(range(len(rows)))]),
        np.array([outcome for rows, _, outcome in trails for _ in rows], np.float32),
    )


class Model:
    """The network as arrays, trained with Adam. It plays with a running average of its weights."""

    def __init__(self, generator):
        self.generator = generator
        self.weights = []
        for inputs, units in ((TABLE_INPUTS + HAND_INPUTS, FIRST), (FIRST, SECOND), (SECOND, 3)):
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
        for left in range(1, steps_left.max() + 1):
            rows = np.flatnonzero(steps_left == left)
            trust = LAMBDA * usable[rows + 1, None]
            returns[rows] = trust * returns[rows + 1] + (1 - trust) * forecasts[rows + 1]
            usable[rows] = ~explored[rows + 1]
        return returns, np.flatnonzero(usable)

    def learn(self, data, rate):
        returns, usable = self.targets(*data)
        for rows in self.generator.choice(usable, (min(2000, 4 * len(usable) // BATCH), BATCH)):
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
            weight -= rate * (momentum / (np.sqrt(energy) + 1e-7) + 0.05 * weight)
            average += 0.005 * (weight - average)

    def network(self):
        w1, b1, w2, b2, w3, b3 = self.average
        layers = [b1, w1[:TABLE_INPUTS]], [w1[TABLE_INPUTS:]], [b2, w2], [b3, w3]
        return Network(*(np.vstack(parts).T.astype(float).round(4).tolist() for parts in layers))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--generations", type=int, default=60)
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    parser.add_argument("--checkpoint", type=Path, help="keep the state here, and carry on from it if it exists")
    args = parser.parse_args()
    model, played = Model(np.random.default_rng(0)), []
    if args.checkpoint and args.checkpoint.exists():
        model, played = pickle.loads(args.checkpoint.read_bytes())
    for generation in range(len(played), args.generations):
        played.append(play_generation(model.network(), generation))
        data = [np.concatenate(column) for column in zip(*played[generation // 5 :], strict=True)]
        for _ in range(6):
            model.learn(data, rate=0.003 if generation < 12 else 0.0015)
        args.output.write_bytes(json.encode(model.network()) + b"\n")
        if args.checkpoint:
            args.checkpoint.write_bytes(pickle.dumps((model, played)))
        features, _, steps_left, outcomes = played[-1]
        won = outcomes[steps_left == 0, 0].mean()
        print(f"{generation}: {len(features)} positions, won {won:.1%}, {time.process_time():.0f} s", flush=True)


if __name__ == "__main__":
    main()
