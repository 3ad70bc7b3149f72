"""A small neural network that forecasts how a round will end. scripts/fit_expert.py makes its weights."""

from collections.abc import Sequence
from functools import cache
from math import exp
from operator import mul
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct, json

WEIGHTS = Path(__file__).with_name("weights.json")
TYPICAL_POINTS = 60.0

Layer = list[list[float]]
"""A row of weights for each unit. Where a row is one longer than its input, it starts with the unit's bias."""


class Forecast(NamedTuple):
    chance: float  # of going out first
    gain: float  # the points scored if so
    loss: float  # the points that a rival scores if not


class NeuralNet(Struct, frozen=True):
    """The first layer is in two halves, so that the table's half is worked out once for all of a turn's options."""

    table: Layer
    hand: Layer
    middle: Layer
    output: Layer

    def read_table(self, features: Sequence[float]) -> list[float]:
        inputs = [1.0, *map(float, features)]
        return [sum(map(mul, row, inputs)) for row in self.table]

    def forecast(self, table: Sequence[float], hand_features: Sequence[float]) -> Forecast:
        inputs = list(map(float, hand_features))
        first = [sum(map(mul, row, inputs), start) for row, start in zip(self.hand, table, strict=True)]
        inputs = [1.0, *[unit if unit > 0 else 0.0 for unit in first]]
        second = [sum(map(mul, row, inputs)) for row in self.middle]
        inputs = [1.0, *[unit if unit > 0 else 0.0 for unit in second]]
        odds, gain, loss = [sum(map(mul, row, inputs)) for row in self.output]
        return Forecast(1 / (1 + exp(-odds)), TYPICAL_POINTS * exp(gain), TYPICAL_POINTS * exp(loss))


@cache
def fitted() -> NeuralNet:
    return json.decode(WEIGHTS.read_bytes(), type=NeuralNet)
