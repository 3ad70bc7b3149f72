"""Outside bots that misbehave, each in one way."""

import os
import random
import re
import sys

print("noise at import")


class Noisy:
    def choose(self, view):
        print("noise")
        print("noise", file=sys.stderr)
        os.write(1, b"noise\n")
        return str(view.legal_moves()[-1]).upper()


class Random:
    def choose(self, view):
        return random.choice(view.legal_moves())


class Raises:
    def choose(self, view):
        raise KeyError("oops")


class FailsLate(Random):
    def choose(self, view):
        return 1 / 0 if view.melds else super().choose(view)


class Hangs:
    def choose(self, view):
        re.fullmatch("(a+)+b", "a" * 99)  # stuck in C, where no Python thread can interrupt it


class Exits:
    def choose(self, view):
        os._exit(7)


class Cheats:
    def choose(self, view):
        return "discard KS"


class Forgets:
    def choose(self, view):
        pass


class Seeded:
    def __init__(self, seed):
        self.seed = seed

    def choose(self, view):
        return view.legal_moves()[self.seed]
