"""Rounds for fit_expert.py to learn from, played by the real rules and the real expert."""

import random
from typing import NamedTuple

from sparring import Hoarder

from rummy_lan import DECK, RULESETS, Move, Round, Rules, View
from rummy_lan.bots.casual import Casual
from rummy_lan.bots.expert.neural_net import TYPICAL_POINTS, NeuralNet
from rummy_lan.bots.expert.player import Option, best, options, sure_way_out

EXPLORES = 0.06
_PROMISE = 8  # the hand feature that is the log of its chance of going out


class Trail(NamedTuple):
    """One learner's decisions in one round. The outcome is whether it won, its points, and a rival's points."""

    features: list[list[float]]
    explored: list[bool]
    outcome: tuple[float, float, float]


class Learner:
    """The expert, trying another option now and then. A `novice` goes by a rule of thumb, not by the network."""

    def __init__(self, network: NeuralNet, novice: bool, chance: random.Random) -> None:
        self.features: list[list[float]] = []
        self.explored: list[bool] = []
        self._network, self._novice, self._chance = network, novice, chance
        self._likes_laying = chance.random() < 1 / 3
        self._plan: list[Move] = []

    def choose(self, view: View) -> Move:
        self._plan = self._plan or list(sure_way_out(view) or self._decide(view).moves)
        return self._plan.pop(0)

    def _decide(self, view: View) -> Option:
        offered = options(view, self._network)
        greedy = max(offered, key=self._rule_of_thumb) if self._novice else best(offered)
        choice = self._chance.choice(offered) if self._chance.random() < EXPLORES else greedy
        self.features.append([*choice.features[0], *choice.features[1]])
        self.explored.append(choice is not greedy)
        return choice

    def _rule_of_thumb(self, option: Option) -> float:
        kinds = {move.kind for move in option.moves}
        for_laying = 0.5 if self._likes_laying else -0.5
        return option.features[1][_PROMISE] + 0.3 * ("draw" in kinds) + for_laying * bool(kinds & {"meld", "layoff"})


def play_round(network: NeuralNet, novice: bool, seed: str) -> list[Trail]:
    """At a table of learners, casual bots and hoarders, under some rules and at some score."""
    chance = random.Random(seed)
    rules = _some_rules(chance)
    mix = chance.choices([(1, 0, 0), (0, 1, 0), (0, 0, 1), (1, 1, 1)], [42, 33, 5, 20])[0]
    styles = [None, *chance.choices([Casual, Hoarder, None], mix, k=rules.seats - 1)]
    chance.shuffle(styles)
    bots = [style(chance.getrandbits(31)) if style else Learner(network, novice, chance) for style in styles]
    scores = [chance.choice([0, chance.randrange(150)]) for _ in bots]
    round_ = Round.deal(rules, chance.sample(DECK, len(DECK)), dealer=chance.randrange(rules.seats), scores=scores)
    while (result := round_.result) is None:
        round_ = round_.play(bots[round_.turn].choose(round_.view(round_.turn)))
    points = result.points / TYPICAL_POINTS
    return [
        Trail(bot.features, bot.explored, (1, points, 0) if seat == result.winner else (0, 0, points))
        for seat, bot in enumerate(bots)
        if isinstance(bot, Learner) and bot.features
    ]


def _some_rules(chance: random.Random) -> Rules:
    preset = RULESETS["quick" if chance.random() < 0.18 else "classic"]
    rare = {rule: chance.random() < 0.03 for rule in ("round_the_corner", "discard_to_go_out", "one_meld_a_turn")}
    return preset.changed(seats=chance.choices([2, 3, 4, 5, 6], [8, 5, 82, 2.5, 2.5])[0], **rare)
