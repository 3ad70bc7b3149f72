"""The sequencer of one game: it writes each entry that falls due, and decides how long to wait for whom."""

from collections import Counter
from collections.abc import Callable
from itertools import chain

from ...fair.deal import HOST
from ...fair.keys import Identity
from ...rules import Move, View
from ..errors import Violation
from ..hands import Hands, Seeds
from ..ledger.fold import Ledger
from ..ledger.live_round import LiveRound
from ..protocol import limits
from ..protocol.entries import (
    Abandon,
    Act,
    Close,
    Dispute,
    EntryBody,
    Lend,
    NoSeed,
    Open,
    Play,
    Post,
    PrivateCards,
    Score,
    Share,
)
from ..protocol.messages import Settings
from .roster import Roster
from .seating import Seating


class Sequencer:
    def __init__(
        self, ledger: Ledger, host: Identity, roster: Roster, seeds: Seeds, settings: Callable[[], Settings], now: float
    ) -> None:
        self.ledger, self.seating = ledger, Seating(ledger, roster, self._absent_for)
        self.wake_at: float | None = None  # when to advance again, though nothing has happened
        self._identity, self._roster, self._seeds, self._settings = host, roster, seeds, settings
        self._now = self._clocks_started = self._asked_at = self._turn_time = now
        self._reply_to = b""
        self._turn: object = None
        self._out_of_time: int | None = None
        self._auditing: LiveRound | None = None

    def restart_clocks(self, now: float) -> None:
        self._clocks_started = self._asked_at = self._turn_time = now

    def advance(self, now: float, held: bool) -> None:
        """Write all that is due. While the table is held, nobody is timed out and no round begins."""
        self._now, self.wake_at = now, None
        while not self.ledger.game.over:
            self._watch_clocks()
            body = self._stand_in_due() or self._deal_step(held)
            if body is None:
                return
            self.ledger.write(body, self._identity)

    def submit(self, post: Post, held: bool) -> bool:
        """Take a guest's post into the log, or return False to pass over it. Raises Violation or IllegalMove."""
        hands, act = self._hands(), post.read()
        if isinstance(act, Share) and (hands is None or post.party not in hands.live.deal.awaited - self._unreliable()):
            return False  # a repeat
        if held and isinstance(act, Play):
            return False
        if hands and hands.live.deal.keeper(post.party) == HOST and (round_ := hands.round_for(post.party)):
            # The host can see this hand, which the public log cannot.
            if isinstance(act, Play):
                round_.view(post.party).play(act.move)
            elif isinstance(act, Dispute) and round_.knows_hand(post.party):
                raise Violation("a dispute of a sound hand")  # or anyone about to lose could cancel the round
        self.ledger.write(post, self._identity)
        return True

    def bot_view(self) -> View | None:
        """The view of the seat to move, if the host moves for it."""
        hands = self._hands()
        seat = hands.live.mover if hands else None
        if hands is None or seat is None or self.ledger.plays_for(seat) != HOST:
            return None
        round_ = hands.round_for(seat)
        return round_.view(seat) if round_ else None

    def play_for_bot(self, move: Move) -> None:
        """Does nothing if the seat's person has come back meanwhile. Raises IllegalMove."""
        hands, view = self._hands(), self.bot_view()
        if hands and view:
            view.play(move)  # the public log cannot tell whether the hand holds these cards
            self.ledger.write(self._post(hands.play(view.turn, move, by_bot=True)), self._identity)

    def tell(self, seat: int, already: tuple[bytes, int]) -> tuple[PrivateCards | None, tuple[bytes, int]]:
        """The seat's cards that the host can see and has not told yet, and the mark to pass next time."""
        hands = self._hands()
        if hands is None or hands.live.mover is None or hands.live.deal.keeper(seat) != HOST or not hands.keyholder:
            return None, already
        deal = hands.live.deal
        start = already[1] if already[0] == deal.context else 0
        if seat not in deal.owners[start:]:
            return None, (deal.context, len(deal.owners))  # which an undo makes smaller
        news = {position: card for position, card in hands.received(seat).items() if position >= start}
        parts = deal.context, bytes(news.keys()), bytes(news.values())
        return PrivateCards(*parts, self._identity.sign("told", self.ledger.log.game, *parts)), (
            deal.context,
            len(deal.owners),
        )

    def _hands(self) -> Hands | None:
        return self._seeds.hands(self.ledger, HOST)

    def _post(self, act: Act) -> Post:
        return self.ledger.post(HOST, act, self._identity)

    def _watch_clocks(self) -> None:
        ledger, live = self.ledger, self.ledger.live
        if ledger.reply_to != self._reply_to:
            self._reply_to, self._asked_at = ledger.reply_to, self._now
        turn = live and live.round and (live, live.round.turn)
        if turn != self._turn:
            self._turn, self._turn_time, self._out_of_time = turn, self._now, None
        limit = self._settings().turn_limit
        if limit and live and self._now - self._turn_time >= limit and live.mover is not None:
            self._out_of_time = live.mover

    def _stand_in_due(self) -> Lend | None:
        ledger, lend = self.ledger, self.seating.stand_in_due(self._out_of_time, self._now)
        if (
            lend
            and ledger.live
            and ledger.live.mover == lend.seat
            and ledger.people[lend.seat] in self._roster.connected
        ):
            self._asked_at = self._turn_time = self._now  # whoever moves now starts with a full clock
        return lend

    def _deal_step(self, held: bool) -> EntryBody | None:
        self._seeds.commit(self.ledger, HOST)
        hands = self._hands()
        if hands is None:
            is_due = not held and self._next_deal_is_due()
            return (self.seating.seat_change(self._settings().bots) or self._open()) if is_due else None
        live, deal, waited = hands.live, hands.live.deal, self._now - self._asked_at
        if hands.keyholder is None and HOST in deal.commitments.keys() - deal.seeds.keys():
            return Abandon() if HOST in live.seedless else self._post(NoSeed())
        if hands.keyholder and (share := hands.keyholder.share()):
            return self._post(Share(share))
        if deal.stage == "commit":
            return Close() if waited >= limits.SHUFFLE_WAIT or not self._expected_to_commit(live) else None
        if deal.stage == "reveal":
            return self._score(live) if waited >= limits.GRACE or not deal.awaited else None
        if live.round is None:
            return Abandon() if waited >= limits.SHUFFLE_WAIT else None
        if deal.host_sees_cards:
            return None
        if any(deal.keeper(seat) == HOST and hands.is_spoiled(seat) for seat in range(len(self.ledger.players))):
            return self._post(Dispute([]))
        return Abandon() if self._has_waited_in_vain(live, waited) else None

    def _score(self, live: LiveRound) -> Score | None:
        """A sealed audit is slow, so the last seed goes out first, and the guests audit while the host does."""
        if not live.deal.host_sees_cards and self._auditing is not live:
            self._auditing, self.wake_at = live, self._now
            return None
        return Score(self.ledger.findings().result)

    def _has_waited_in_vain(self, live: LiveRound, waited: float) -> bool:
        """Under the sealed deal: for a machine's keys, or for the stand-in that only that machine can run."""
        ledger, seat = self.ledger, live.mover
        if seat is None:
            return waited >= limits.GRACE
        if seat not in ledger.lent or ledger.plays_for(seat) == HOST:
            return False
        if ledger.people[seat] in self._roster.connected:
            return waited >= limits.GRACE + self._settings().pace
        return min(waited, self._absent_for(ledger.people[seat])) >= limits.GRACE

    def _absent_for(self, key: bytes) -> float:
        return self._now - max(self._roster.absent_since.get(key, 0.0), self._clocks_started)

    def _next_deal_is_due(self) -> bool:
        ledger = self.ledger
        if ledger.unheard or not ledger.outcomes:
            return True
        pause_ends = self._asked_at + self._settings().pace
        if self._now < pause_ends:
            self.wake_at = pause_ends
            return False
        reading = [key for seat, key in ledger.people.items() if seat not in ledger.lent]
        if self._roster.ready.issuperset(reading):
            return True
        return len(ledger.people) > 1 and self._now - self._asked_at >= limits.READY_WAIT

    def _open(self) -> Open:
        self._roster.start_deal()
        return Open()

    def _expected_to_commit(self, live: LiveRound) -> list[int]:
        people, lent = self.ledger.people, self.ledger.lent
        candidates = live.deal.awaited - self._unreliable()
        return [seat for seat in candidates if seat not in lent or self._roster.is_present(people[seat])]

    def _unreliable(self) -> set[int]:
        """Otherwise one machine could commit and fall silent for ever, and the round would never be dealt."""
        return {seat for seat, times in Counter(chain(*self.ledger.unheard)).items() if times >= 2}
