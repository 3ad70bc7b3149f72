"""When to repeat an mDNS question or announcement: at doubling intervals, as RFC 6762 sections 5.2 and 8.3 require."""

FIRST_SECONDS = 1.0
LONGEST_SECONDS = 3600.0
_SLACK_SECONDS = 0.1  # callers look once a second, and a look that comes a moment early must not cost a whole one


class BackOff:
    """The first is due at once, the second a second later, and each interval is then twice the last, up to an hour."""

    def __init__(self) -> None:
        self.count = 0
        self._last_at = float("-inf")
        self._interval = 0.0

    def take_turn(self, now: float) -> bool:
        """Whether one is due. If so, it counts as sent."""
        if now - self._last_at < self._interval - _SLACK_SECONDS:
            return False
        self._interval = min(2 * self._interval, LONGEST_SECONDS) if self.count else FIRST_SECONDS
        self._last_at = now
        self.count += 1
        return True
