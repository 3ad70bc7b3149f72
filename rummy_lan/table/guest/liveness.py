"""A guest's contact with its host: whether there is any, and since when there has been none."""

from ..protocol import limits
from ..token_bucket import TokenBucket


class Liveness:
    def __init__(self) -> None:
        self.table: bytes | None = None  # the id of the table connected to
        self.lost_since: float | None = None  # until the guest has caught up again
        self.heard = self.pinged = 0.0
        self.room_serial = 0  # of the latest room on this connection
        self.displacements = TokenBucket(burst=3, per_second=0.2)
        self._expected_since: float | None = None

    @property
    def is_lost(self) -> bool:
        return self.table is None and self.lost_since is not None

    def expect(self, now: float) -> None:
        """Start out waiting for a host, which counts as lost only if it does not answer promptly."""
        self._expected_since = now

    def make(self, table: bytes, now: float) -> None:
        self.table, self.room_serial, self.heard, self._expected_since = table, 0, now, None

    def lose(self, now: float) -> bool:
        """Whether that is news."""
        is_news, self.table, self._expected_since = self.lost_since is None, None, None
        self.lost_since = now if self.lost_since is None else self.lost_since
        return is_news

    def has_gone_quiet(self, now: float) -> bool:
        if self.table is None:
            return self._expected_since is not None and now - self._expected_since > limits.PING_EVERY
        return now - self.heard > limits.SILENT_AFTER

    def ping_is_due(self, now: float) -> bool:
        return self.table is not None and now - self.pinged >= limits.PING_EVERY * 0.9  # a tick may come early

    def grace_is_over(self, now: float) -> bool:
        return self.table is None and self.lost_since is not None and now - self.lost_since >= limits.GRACE
