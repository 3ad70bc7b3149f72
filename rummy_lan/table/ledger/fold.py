"""The fold: what a log means. The host, each guest, `verify` and replay all run this one check.

An entry that is refused has changed nothing.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence

from ...fair.deal import HOST, BadShare, Deal
from ...fair.keys import Identity, is_signed
from ...fair.open_deal import OpenDeal
from ...fair.sealed_deal import SealedDeal
from ...rules import Game, IllegalMove, Result, Round
from ..errors import NewerLog, Violation
from ..protocol.codec import encode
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
    Player,
    Post,
    Posted,
    PrivateCards,
    Score,
    Share,
    Sit,
    Start,
    TakeOver,
    Undo,
)
from ..protocol.limits import LOG_VERSION
from .audit import Findings, Outcome, audit
from .live_round import LiveRound
from .log import Log

DealMaker = Callable[[bytes, bytes, Mapping[int, bytes]], Deal]


class Ledger:
    # Set by the first entry.
    start: Start
    game: Game

    def __init__(self, prepared: DealMaker | None = None, told: Sequence[PrivateCards] = ()) -> None:
        """`told` is evidence for the audits. Only a lesson passes `prepared`: no entry can ask for it."""
        self.log = Log()
        self.table, self.host_name = b"", ""
        self.players: tuple[Player, ...] = ()
        self.people: dict[int, bytes] = {}  # the key in each seat that a person holds
        self.lent: set[int] = set()
        self.live: LiveRound | None = None
        self.outcomes: list[Outcome] = []
        self.reply_to = b""  # the hash of the entry that made the next posts due
        self.checkpoint = 0  # the length of the log when its last round closed
        self.unheard: list[tuple[int, ...]] = []  # for each deal of this round given up, whom it awaited
        self.handovers: list[tuple[bytes, bytes, int]] = []  # each log taken over: its game, table and length
        self.established = True  # False from a take-over until another player takes part, or a round is finished
        self.practice = False
        self.moves_by_seat: Counter[int] = Counter()
        self.moves_by_person: Counter[bytes] = Counter()
        self._checkpoint_before = 0
        self._seats: dict[bytes, int] = {}
        self._prepared, self._told = prepared, told
        self._findings: tuple[object, Findings] | None = None

    @classmethod
    def of(cls, entries: Sequence[bytes], told: Sequence[PrivateCards] = ()) -> "Ledger":
        ledger = cls(told=told)
        for _ in ledger.follow(entries):
            pass
        return ledger

    def follow(self, batch: Sequence[bytes]) -> Iterator[EntryBody | Act]:
        """Check and take in another's entries, yielding each once it has taken effect. Raises Violation."""
        try:
            read = self.log.read(batch)
        except Violation:
            if len(batch) == 1:
                raise
            for raw in batch:  # one by one, to keep all that come before the bad one
                yield from self.follow([raw])
            return
        for raw, (body, entry_hash) in zip(batch, read, strict=True):
            yield self._add(raw, body, entry_hash)

    def write(self, body: EntryBody, host: Identity) -> None:
        """Sign and take in the host's own next entry. Raises Violation."""
        raw, entry_hash = self.log.sign(body, host)
        self._add(raw, body, entry_hash)

    def post(self, party: int, act: Act, author: Identity) -> Post:
        """An act, signed as a reply to the entry that made it due."""
        packed = encode(Posted(act))
        return Post(party, packed, b"" if party == HOST else author.sign("post", *self._post_parts(party, packed)))

    def seat_of(self, key: bytes) -> int | None:
        return self._seats.get(key)

    @property
    def round(self) -> Round | None:
        return self.live.round if self.live else None

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)

    @property
    def earlier_games(self) -> list[bytes]:
        return [game for game, _, _ in self.handovers]

    def must_keep(self, person: bytes) -> int:
        """How much of this log a successor must keep, for that person to follow it."""
        answered = self.live.deal.commitments.keys() - {HOST, self.seat_of(person)} if self.live else ()
        unsent = person == self.log.host_key and not answered  # a host may save a round's end, and then die
        return self._checkpoint_before if unsent else self.checkpoint

    @property
    def is_solo(self) -> bool:
        return list(self.people.values()) == [self.log.host_key]

    def plays_for(self, seat: int) -> int:
        """The party that moves for a seat. Only a machine that can see the cards can."""
        if self.live and not self.live.deal.host_sees_cards:
            return self.live.deal.keeper(seat)
        return HOST if seat in self.lent or self.players[seat].key is None else seat

    def awaited(self) -> set[int]:
        """The parties without whom the round cannot go on, a stand-in being no help."""
        if self.live is None:
            return set()
        deal, mover = self.live.deal, self.live.mover
        return deal.awaited if mover is None or deal.host_sees_cards else {deal.keeper(mover)}

    def is_signed_by_host(self, told: PrivateCards) -> bool:
        parts = self.log.game, told.context, told.positions, told.cards
        in_this_deal = self.live is not None and told.context == self.live.deal.context
        return in_this_deal and is_signed(self.log.host_key, told.signature, "told", *parts)

    def findings(self) -> Findings:
        """The audit of the round in play. Kept, since it is wanted before the score, and again to check that."""
        grounds = self.log.head, len(self._live().told)
        if self._findings is None or self._findings[0] != grounds:
            self._findings = grounds, audit(self._live())
        return self._findings[1]

    def name_of(self, party: int) -> str:
        return f"the host ({self.host_name})" if party == HOST else self.players[party].name

    def _add(self, raw: bytes, body: EntryBody, entry_hash: bytes) -> EntryBody | Act:
        if isinstance(body, Start) != (not self.log):
            raise Violation("a start that is not first, or a first entry that is no start")
        if self.log and self.game.over:
            raise Violation("an entry after the end of the game")
        stage, rounds = self.live and self.live.deal.stage, len(self.outcomes)
        try:
            done = self._act(body) if isinstance(body, Post) else self._order(body, entry_hash)
        except BadShare as error:
            raise Violation(str(error)) from None
        except IllegalMove as error:
            raise Violation(f"an illegal move ({error})") from error
        self.log.add(raw, body, entry_hash)
        if isinstance(done, Play | Undo) or stage != (self.live and self.live.deal.stage):
            self.reply_to = entry_hash
        if isinstance(body, Start | TakeOver) or len(self.outcomes) > rounds:
            self._checkpoint_before, self.checkpoint = self.checkpoint or 1, len(self.log)
        return done

    def _order(self, body: EntryBody, entry_hash: bytes) -> EntryBody:
        """What the host says on its own authority."""
        match body:
            case Start():
                self._start(body)
            case TakeOver():
                self._take_over(body)
            case Sit(seat, player):
                if self.live or seat >= len(self.players) or (player.key and self.seat_of(player.key) is not None):
                    raise Violation("a change of seats that is not allowed")
                self._seat([player if place == seat else other for place, other in enumerate(self.players)])
                self.lent.discard(seat)
            case Lend(seat, lent):
                if seat not in self.people or lent == (seat in self.lent):
                    raise Violation("a stand-in where there can be none")
                self.lent ^= {seat}
            case Open():
                if self.live:
                    raise Violation("a new deal before the round was closed")
                keys = {HOST: self.log.host_key, **self.people}
                self.live = LiveRound(self._deal_maker()(self.log.game, entry_hash, keys), self.game)
                self.live.told += filter(self.is_signed_by_host, self._told)
            case Close():
                self._live().close()
            case Abandon():
                self._abandon()
            case Score(result):
                self._score(result)
        return body

    def _start(self, start: Start) -> None:
        keys = [player.key for player in start.players if player.key]
        if not 1 <= start.version <= LOG_VERSION:
            raise NewerLog(f"a game of version {start.version}")
        if len(start.players) != start.rules.seats or len(set(keys)) != len(keys):
            raise Violation("players who do not fit the seats")
        self.start, self.game = start, Game.start(start.rules)
        self._seat(start.players)
        self.table, self.host_name = start.table, start.host_name

    def _seat(self, players: Sequence[Player]) -> None:
        self.players = tuple(players)
        self.people = {seat: player.key for seat, player in enumerate(players) if player.key}
        self._seats = {key: seat for seat, key in self.people.items()}

    def _take_over(self, body: TakeOver) -> None:
        seat = self.seat_of(body.host_key)
        if seat is None or self.checkpoint != len(self.log) or body.game in (self.log.game, *self.earlier_games):
            raise Violation("a take-over by a stranger, or not from the end of a round")
        self.handovers.append((self.log.game, self.table, len(self.log)))
        self.table, self.host_name = body.table, self.players[seat].name
        self.established = False

    def _act(self, post: Post) -> Act:
        live, party = self._live(), post.party
        if party == HOST:
            authentic = not post.signature
        else:
            key = self.people.get(party, b"")
            authentic = is_signed(key, post.signature, "post", *self._post_parts(party, post.act))
        if not authentic:
            raise Violation("a post that its player did not sign for this moment")
        match act := post.read():
            case Share(data):
                live.share(party, data)
            case Play():
                seat = live.mover
                if seat is None or party != self.plays_for(seat):
                    raise Violation("a move out of turn")
                live.play(act.move, act.proof, act.by_bot or party == HOST)
                self.moves_by_seat[seat] += 1
                if party != HOST and not act.by_bot:
                    self.moves_by_person[self.people[party]] += 1
            case Dispute(told):
                if not all(map(self.is_signed_by_host, told)):
                    raise Violation("a dispute on false evidence")
                live.dispute(party, told)
            case Undo():
                if not self.is_solo or not live.deal.host_sees_cards:
                    raise Violation("an undo outside a solo game")
                live.undo(party)
                self.practice = True
            case NoSeed():
                live.lose_seed(party)
        self.established |= party not in (HOST, self.seat_of(self.log.host_key))
        return act

    def _abandon(self) -> None:
        live, missing = self._live(), tuple(sorted(self.awaited() - {HOST}))
        if HOST in live.seedless:
            self._close_round(Findings(seedless=(HOST,)))
        elif live.deal.stage == "reveal":
            self._close_round(Findings.against_host("threw away a round that was over"))
        elif not missing:
            self._close_round(Findings.against_host("threw away a deal without revealing its seed"))
        elif live.round:
            self._close_round(Findings(missing=missing))
        else:
            self.unheard.append(missing)
            self.live = None

    def _score(self, declared: Result) -> None:
        if self._live().deal.stage != "reveal":
            raise Violation("a score before the round was over")
        findings = self.findings()
        if declared != findings.result and not findings.culprits:
            findings = Findings.against_host("misreported the score")
        self._close_round(findings)

    def _close_round(self, found: Findings) -> None:
        outcome = Outcome(
            number=len(self.outcomes) + 1,
            players=self.players,
            result=found.result,
            verdict=found.verdict(self.unheard, self.name_of),
            opening=found.opening,
            final=found.final,
            left_out=tuple(self.people.keys() - self._live().deal.commitments.keys()),
            redeals=len(self.unheard),
        )
        self.outcomes.append(outcome)
        self.game = self.game.after(found.result)
        self.live, self.unheard, self.established = None, [], True

    def _deal_maker(self) -> DealMaker:
        return SealedDeal if self.start.sealed else self._prepared or OpenDeal

    def _live(self) -> LiveRound:
        if self.live is None:
            raise Violation("part of a round, with none in play")
        return self.live

    def _post_parts(self, party: int, act: bytes) -> tuple[bytes, ...]:
        return self.log.game, self.reply_to, bytes([party]), act
