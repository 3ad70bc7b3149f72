"""Rate limits."""


class TokenBucket:
    """A token bucket."""

    def __init__(self, burst: int, per_second: float) -> None:
        self._burst, self._per_second = burst, per_second
        self._full_at = float("-inf")

    def spend(self, now: float) -> bool:
        full_at = max(self._full_at, now) + 1 / self._per_second
        if (full_at - now) * self._per_second > self._burst + 1e-6:
            return False
        self._full_at = full_at
        return True

    def refund(self) -> None:
        self._full_at -= 1 / self._per_second
