"""Tells Enter pressed twice on a round's last move from Enter pressed to leave the summary."""

from time import monotonic

_TWICE_WITHIN = 1.0
_REPEAT_WITHIN = 0.25  # a key that is held down repeats faster than this


class DoubleEnter:
    def __init__(self) -> None:
        self._until = 0.0

    def is_stray(self, in_play: bool) -> bool:
        """Pass every Enter through this. True for one that comes after the round, hard on one made during it."""
        now = monotonic()
        if in_play or now < self._until:
            self._until = max(self._until, now + (_TWICE_WITHIN if in_play else _REPEAT_WITHIN))
            return not in_play
        return False

    def forget(self) -> None:
        """Another key has come between."""
        self._until = 0.0
