"""Fits the expert's network by self-play, from random weights, and writes rummy_lan/bots/weights.json.

    pip install -e ".[fit]"
    python scripts/fit_expert.py

Each generation plays rounds with the latest weights, on all cores, then learns from the recent rounds by TD(lambda).
"""

import argparse
from collections import deque
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from msgspec import json
from numpy.typing import NDArray
from self_play import play_round

from rummy_lan.bots.expert.neural_net import WEIGHTS, NeuralNet

Array = NDArray[Any]

TABLE_INPUTS, HAND_INPUTS, FIRST, SECOND = 26, 35, 48, 16
LAMBDA = 0.5
BATCH = 1024
ROUNDS_A_STEP = 10  # more steps than this would learn the rounds by heart
GENERATIONS_KEPT = 10


class Positions(NamedTuple):
    """A row for each decision, each learner's in order."""

    features: Array
    explored: Array
    steps_left: Array  # to that learner's last decision of the round
    outcomes: Array


def play_generation(pool: Executor, network: NeuralNet, generation: int, rounds: int) -> Positions:
    seeds = (f"fit {generation} {number}" for number in range(rounds))
    played = pool.map(partial(play_round, network, generation == 0), seeds, chunksize=50)
    trails = [trail for trails in played for trail in trails]
    return Positions(
        np.array([row for trail in trails for row in trail.features], "f"),
        np.array([row for trail in trails for row in trail.explored]),
        np.array([left for trail in trails for left in reversed(range(len(trail.features)))]),
        np.array([trail.outcome for trail in trails for _ in trail.features], "f"),
    )


class Model:
    """The network as arrays, trained with Adam. It plays with a running average of its weights."""

    def __init__(self, generator: np.random.Generator) -> None:
        self.generator = generator
        self.weights: list[Array] = []
        for inputs, units in ((TABLE_INPUTS + HAND_INPUTS, FIRST), (FIRST, SECOND), (SECOND, 3)):
            spread = 0.05 if units == 3 else inputs**-0.5
            self.weights += [generator.normal(0, spread, (inputs, units)).astype("f"), np.full(units, 0.1, "f")]
        self.average = [array.copy() for array in self.weights]
        self.momentum = [np.zeros_like(array) for array in self.weights]
        self.energy = [np.full_like(array, 1e-3) for array in self.weights]

    @staticmethod
    def forward(weights: list[Array], features: Array) -> tuple[Array, Array, Array, Array, Array]:
        w1, b1, w2, b2, w3, b3 = weights
        first = np.maximum(features @ w1 + b1, 0)
        second = np.maximum(first @ w2 + b2, 0)
        raised = np.exp(second @ w3 + b3)
        return first, second, raised[:, 0] / (1 + raised[:, 0]), raised[:, 1], raised[:, 2]

    def targets(self, positions: Positions) -> tuple[Array, Array]:
        """Lambda-returns, and the rows that have one: what follows an exploring move tells nothing before it."""
        features, explored, steps_left, outcomes = positions
        _, _, chance, gain, loss = self.forward(self.average, features)
        forecasts = np.stack([chance, chance * gain, (1 - chance) * loss], axis=1)
        returns, usable = outcomes.copy(), np.ones(len(features), bool)
        order = np.argsort(steps_left, kind="stable")
        for rows in np.split(order, np.bincount(steps_left).cumsum())[1:]:
            trust = LAMBDA * usable[rows + 1, None]
            returns[rows] = trust * returns[rows + 1] + (1 - trust) * forecasts[rows + 1]
            usable[rows] = ~explored[rows + 1]
        return returns, np.flatnonzero(usable)

    def learn(self, positions: Positions, steps: int, rate: float) -> None:
        returns, usable = self.targets(positions)
        for rows in self.generator.choice(usable, (steps, BATCH)):
            self.step(positions.features[rows], returns[rows], rate, averaging=min(4 / steps, 1))

    def step(self, features: Array, returns: Array, rate: float, averaging: float) -> None:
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
            average += averaging * (weight - average)

    def network(self) -> NeuralNet:
        w1, b1, w2, b2, w3, b3 = self.average
        layers = [b1, w1[:TABLE_INPUTS]], [w1[TABLE_INPUTS:]], [b2, w2], [b3, w3]
        return NeuralNet(*(np.vstack(parts).T.astype(float).round(4).tolist() for parts in layers))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    parser.add_argument("--generations", type=int, default=40)
    parser.add_argument("--rounds", type=int, default=20_000, help="in each generation")
    args = parser.parse_args()
    model, steps = Model(np.random.default_rng(0)), max(args.rounds // ROUNDS_A_STEP, 1)
    played: deque[Positions] = deque(maxlen=GENERATIONS_KEPT)
    with ProcessPoolExecutor() as pool:
        for generation in range(args.generations):
            played.append(latest := play_generation(pool, model.network(), generation, args.rounds))
            recent = Positions(*map(np.concatenate, zip(*played, strict=True)))
            for _ in range(4 if generation < 3 else 2):
                model.learn(recent, steps, rate=max(0.004 * 0.92**generation, 0.0004))
            args.output.write_bytes(json.encode(model.network()) + b"\n")
            won = latest.outcomes[latest.steps_left == 0, 0].mean()
            print(f"Generation {generation}: {len(latest.features):,} positions, won {won:.1%} of rounds", flush=True)


if __name__ == "__main__":
    main()
