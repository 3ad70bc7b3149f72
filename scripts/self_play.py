"""Builds and drives self_play.c, and checks it against the real rules and the real expert."""

import ctypes
import subprocess
import tempfile
from pathlib import Path

import numpy as np

from rummy_lan import DECK, RULESETS, Move, Round
from rummy_lan.bots.expert import options
from rummy_lan.bots.odds import NEIGHBOURS, reach
from rummy_lan.rules.cards import cards_in
from rummy_lan.rules.melds import melds_under

TABLE_INPUTS, HAND_INPUTS, FIRST, SECOND = 26, 35, 48, 16
INPUTS = TABLE_INPUTS + HAND_INPUTS
CASUAL, HOARDER, LEARNER, NOVICE = range(4)
KINDS = ("draw", "take", "meld", "layoff", "discard")
MOST_MOVES = 20_000  # more than a round can have before it stalls


class SelfPlay:
    def __init__(self):
        self._folder = tempfile.TemporaryDirectory()
        library = f"{self._folder.name}/self_play.so"
        source = Path(__file__).with_suffix(".c")
        subprocess.run(["cc", "-O3", "-march=native", "-shared", "-fPIC", source, "-o", library, "-lm"], check=True)
        self._c = ctypes.CDLL(library)
        pointer = ctypes.c_void_p
        self._c.play.argtypes = [*[pointer] * 3, ctypes.c_int, ctypes.c_long, ctypes.c_float, *[pointer] * 4]
        self._fill("neighbours", np.array(NEIGHBOURS, np.uint64))
        for name, turns in (("reach", 99), ("soon", 1)):
            self._fill(name, np.array([reach(max(seats, 2), turns) for seats in range(7)], "f"))
        for ace, changes in enumerate([{"ace_high": False}, {}, {"round_the_corner": True}]):
            masks = np.array(list(melds_under(RULESETS["classic"].changed(**changes))), np.uint64)
            self._c.set_book(ace, len(masks), masks.ctypes)
        self._deck, self._result = np.zeros(52, np.int8), np.zeros(4, np.intc)
        self._rows, self._moves = np.zeros((MOST_MOVES, INPUTS + 3), "f"), np.zeros((MOST_MOVES, 3), np.int64)
        self._outputs = [array.ctypes.data for array in (self._deck, self._rows, self._moves, self._result)]

    def use(self, weights):
        self._fill("network", np.concatenate([array.ravel() for array in weights]).astype("f"))

    def play(self, rules, styles, scores, dealer, seed, explores):
        """The winner (or -1), the points, and a row for each decision of a learner."""
        turnovers = -1 if rules.turnovers is None else rules.turnovers
        table = (rules.ace_high + rules.round_the_corner, rules.seats, rules.hand_size, turnovers)
        table += (rules.meld_before_layoff, rules.discard_to_go_out, rules.one_meld_a_turn, rules.target or 0)
        arrays = [(ctypes.c_int * 8)(*numbers) for numbers in (table, styles, scores)]
        self._c.play(*arrays, dealer, seed, explores, *self._outputs)
        winner, points, rows, _ = self._result.tolist()
        return winner, points, self._rows[:rows]

    def agreement(self, network, rules, styles, scores, dealer, seed):
        """Replays a round under the real rules. For each decision: does the real expert offer that option too?"""
        _, points, rows = self.play(rules, styles, scores, dealer, seed, 0)
        positions = [Round.deal(rules, [DECK[card] for card in self._deck], dealer=dealer, scores=scores)]
        for kind, cards, onto in self._moves[: self._result[3]].tolist():
            positions.append(positions[-1].play(Move(KINDS[kind], cards_in(cards), onto)))
        assert positions[-1].result.points == points
        for row in rows:
            offered = options(positions[int(row[-1])].view(int(row[-3])), network)
            yield any(np.allclose([*table, *hand], row[:INPUTS], atol=1e-3) for _, _, (table, hand) in offered)

    def _fill(self, name, array):
        ctypes.memmove(ctypes.byref(ctypes.c_char.in_dll(self._c, name)), array.ctypes.data, array.nbytes)
