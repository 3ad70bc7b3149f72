"""The states of a guest's connection to its table, and every move between them."""

from typing import Literal

from ..protocol import limits
from ..state_machine import StateMachine

State = Literal[
    "connecting",  # no host has answered yet
    "catching up",  # connected, and the log is still arriving
    "present",  # connected and up to date
    "lost",  # the host is out of reach
    "gone",  # it has been for the whole grace period, so a player may take over
    "closed",  # it said goodbye in mid-game; it may resume, or be taken over at once
    "sent on",  # it has given the game up to another table
    "returning",  # connected again after one of those four, and catching up
    "ended",
]
Trigger = Literal["connect", "catch up", "fall behind", "lose", "run out of grace", "close", "send on", "end"]

_FROM_CONNECTED: dict[Trigger, State] = {"lose": "lost", "close": "closed", "send on": "sent on", "end": "ended"}
_FROM_DISCONNECTED: dict[Trigger, State] = {"connect": "returning", "end": "ended"}

MOVES: dict[State, dict[Trigger, State]] = {
    "connecting": {"connect": "catching up", "lose": "lost", "end": "ended"},
    "catching up": {"catch up": "present", **_FROM_CONNECTED},
    "present": {"fall behind": "catching up", **_FROM_CONNECTED},
    "returning": {"catch up": "present", **_FROM_CONNECTED},
    "lost": {"run out of grace": "gone", **_FROM_DISCONNECTED},
    "sent on": {"run out of grace": "gone", **_FROM_DISCONNECTED},
    "gone": _FROM_DISCONNECTED,
    "closed": _FROM_DISCONNECTED,
    "ended": {},
}


class Liveness(StateMachine[State, Trigger]):
    """A guest's state, with the clocks that move it."""

    def __init__(self, now: float) -> None:
        super().__init__(MOVES, "connecting")
        self.table = b""  # the id of the table last connected to
        self.heard = self.pinged = self._lost_at = now
        self.status_serial = self.ladder_serial = 0  # of the latest of each on this connection

    @property
    def is_connected(self) -> bool:
        return self.state in ("catching up", "present", "returning")

    @property
    def is_lost(self) -> bool:
        return self.state in ("lost", "gone", "closed", "sent on")

    def connect(self, table: bytes, now: float) -> None:
        self.fire("connect")
        self.table, self.status_serial, self.ladder_serial, self.heard = table, 0, 0, now

    def disconnect(self, trigger: Literal["lose", "close", "send on"], now: float) -> bool:
        """Returns whether the player should be told: not again, if they never got back."""
        was_back = self.state != "returning"
        if not self.fire(trigger):
            return False
        if was_back or trigger != "lose":
            self._lost_at = now
        return was_back

    def is_silent(self, now: float) -> bool:
        return self.is_connected and now - self.heard > limits.SILENT_AFTER

    def ping_is_due(self, now: float) -> bool:
        return self.is_connected and now - self.pinged >= limits.PING_EVERY * 0.9  # a tick may come early

    def grace_runs_out(self, now: float) -> bool:
        return now - self._lost_at >= limits.GRACE and self.fire("run out of grace")
