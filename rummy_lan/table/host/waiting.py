"""A game's clocks on its host: how long it has waited, for whom, and whether it may go on without them."""

from collections import Counter
from collections.abc import Callable
from itertools import chain

from ...fair.deal import HOST
from ..ledger.fold import Ledger
from ..protocol import limits
from ..protocol.messages import Settings, Wait
from .roster import Roster


class Waiting:
    def __init__(self, ledger: Ledger, roster: Roster, settings: Callable[[], Settings], now: float) -> None:
        self._ledger, self._roster, self._settings = ledger, roster, settings
        self.now = self._started = self._asked_at = self._turn_began = self._slept_from = now
        self._asked: object = None  # what the deal was awaiting at `_asked_at`
        self._turn: object = None
        self.out_of_time: int | None = None  # the seat whose turn has passed the limit

    @property
    def waited(self) -> float:
        """Since the entry that made the next posts due."""
        return self.now - self._asked_at

    @property
    def deal_waited(self) -> int:
        """Whole seconds since the last round, if the next will not wait for ever. The guests count down by it."""
        ledger = self._ledger
        return int(self.waited) if ledger.live is None and len(ledger.people) > 1 and not ledger.game.over else 0

    def restart(self, now: float) -> None:
        self.now = self._started = self._asked_at = self._turn_began = self._slept_from = now

    def restart_turn(self) -> None:
        self._asked_at = self._turn_began = self.now

    def update(self, now: float) -> None:
        ledger, live, self.now = self._ledger, self._ledger.live, now
        asked = ledger.reply_to, live and live.deal.steps_taken
        if asked != self._asked:
            self._asked, self._asked_at = asked, now
        turn = live and live.round and (live, live.round.turn)
        if turn != self._turn:
            self._turn, self._turn_began, self._slept_from, self.out_of_time = turn, now, now, None
        mover = ledger.people.get(live.mover) if live and live.mover is not None else None
        if not (mover and self._roster.is_asleep(mover) and self._roster.awake_players()):
            self._slept_from = now
        limit = self._settings().turn_limit
        if live and live.mover is None:
            self._turn_began = max(self._turn_began, now - limit / 2)  # a wait for keys must not use the turn up
        elif limit and live and now - self._turn_began >= limit:
            self.out_of_time = live.mover

    @property
    def has_overslept(self) -> bool:
        """Whether a sleeping browser has used up its time to move. That runs only while someone is awake to wait."""
        return self.now - self._slept_from >= limits.SLEEPERS_TURN

    def absent_for(self, key: bytes) -> float:
        return self.now - max(self._roster.absent_since.get(key, 0.0), self._started)

    def unreliable(self) -> set[int]:
        """Those who have twice held up this round's deal. Otherwise one machine could stop it for ever."""
        return {seat for seat, times in Counter(chain(*self._ledger.unheard)).items() if times >= 2}

    def needed(self) -> set[int]:
        """The seats whose machines the round waits for. A person who is thinking about a move is not among them."""
        ledger, live, roster = self._ledger, self._ledger.live, self._roster
        seats = ledger.awaited() - {HOST}
        if live and live.deal.stage == "commit":
            given_up_on = {seat for seat in ledger.lent if not roster.is_present(ledger.people[seat])}
            return seats - given_up_on - self.unreliable()
        if live and live.mover in seats - live.seedless - ledger.lent and roster.is_present(ledger.people[live.mover]):
            return seats - {live.mover}
        return seats

    def wait(self) -> Wait | None:
        """What to tell the table, once the wait is more than a moment."""
        delays = {seat: self._delay_of(seat) for seat in sorted(self.needed())} if self._ledger.start.sealed else {}
        seats = tuple(seat for seat, delay in delays.items() if delay >= limits.SLOW_AFTER)
        return Wait(seats, may_go_on=min(delays.values()) >= limits.GRACE) if seats else None

    def goes_on_by_itself(self) -> bool:
        """The open deal waits only briefly. The sealed deal waits until told, or until a turn limit has run out too."""
        if not self._ledger.start.sealed:
            return self.waited >= limits.SHUFFLE_WAIT
        limit = self._settings().turn_limit
        return 0 < limit <= self.waited and (wait := self.wait()) is not None and wait.may_go_on

    def _delay_of(self, seat: int) -> float:
        ledger, roster, key = self._ledger, self._roster, self._ledger.people[seat]
        live = ledger.live
        if (live and seat in live.seedless) or (key not in roster.connected and not roster.holds_seat(key)):
            return float("inf")  # no wait would help
        if not roster.is_present(key) and (key not in roster.connected or (live and live.mover == seat)):
            return limits.SLOW_AFTER + self.absent_for(key)
        return self.waited - (self._settings().pace if live and live.mover == seat else 0)
