"""A table's life on its host: the lobby, one game after another, and the holds on play."""

import os
from collections.abc import Sequence, Set
from contextlib import suppress

from msgspec.structs import replace

from ...fair.keys import Identity, curve_key_of, table_id
from ..errors import Violation
from ..ledger.fold import DealMaker, Ledger
from ..ledger.hands import Entropy, Seeds
from ..ledger.log import Log
from ..protocol import limits
from ..protocol.entries import Lend, Player, Start, TakeOver
from ..protocol.messages import Hold, Person, Settings, TableStatus
from ..saves import Closed, Journal, Member, Recall, Save, SavedTable, Seed
from .roster import Roster
from .sequencer import Sequencer, new_bot

_GAMES_REMEMBERED = 100


class Table:
    def __init__(
        self,
        identity: Identity,
        name: str,
        charter: SavedTable,
        recall: Recall,
        now: float,
        entropy: Entropy = os.urandom,
        prepared: DealMaker | None = None,
    ) -> None:
        self.identity, self.host_name, self.charter, self.entropy = identity, name, charter, entropy
        self.curve_key = curve_key_of(charter.secret)
        self.id = table_id(self.curve_key)
        self.roster = Roster(charter.members, now)
        self.ledger: Ledger | None = None
        self.sequencer: Sequencer | None = None  # none while gathering a take-over: that log is still the old host's
        self.hold: Hold | None = None
        self.saves: list[Save] = []
        self.owed_the_end: set[bytes] = set()  # who has not yet confirmed the last entry of the last game
        self.epoch = 0.0  # what to add to `now` for the date
        self._recall, self._prepared = recall, prepared
        self._journal: Journal | None = None
        self._last_log: Log | None = None
        self._empty_since: float | None = None
        if charter.game:
            self._restore(charter.game, now)

    @property
    def settings(self) -> Settings:
        """The charter's, but a game in progress keeps the rules and the deal that it began with."""
        if self.ledger is None:
            return self.charter.settings
        return replace(self.charter.settings, rules=self.ledger.start.rules, sealed=self.ledger.start.sealed)

    @property
    def seated(self) -> list[bytes]:
        """The people in the game in progress."""
        return list(self.ledger.people.values()) if self.ledger else []

    @property
    def is_taking_over(self) -> bool:
        return self.ledger is not None and self.sequencer is None

    @property
    def controller(self) -> bytes | None:
        """Who has the host's controls: the host's own player, or the longest-seated person who is here."""
        if not self.charter.headless:
            return self.identity.key
        players = [member.key for member in self.roster.players()]
        return next(iter([key for key in players if key in self.seated] or players), None)

    def log_of(self, game: bytes | None) -> Log | None:
        """The game in progress, or an earlier one of this table's for a guest who missed its end."""
        for log in (self.ledger and self.ledger.log, self._last_log):
            if log and log.game == game:
                return log
        if game in self.charter.past_games and game and (saved := self._recall(game)):
            with suppress(Violation):  # damage to an old game is no reason to stop this one
                self._last_log = Log.of(saved.entries)
                return self._last_log
        return None

    def begin(self, now: float) -> None:
        settings = self.charter.settings
        people = self.roster.players()
        players = [Player(member.name, member.key) for member in people[: settings.rules.seats]]
        while len(players) < settings.rules.seats:
            players.append(new_bot(settings.bots, [*(p.name for p in players), *(m.name for m in people)]))
        for member in people:
            member.away = False
        self.roster.resting.clear()
        self.owed_the_end.clear()
        ledger = Ledger(self._prepared)
        start = Start(
            limits.PROTOCOL_VERSION, self.entropy(16), self.identity.key, self.id, self.host_name, settings.name,
            settings.rules, settings.sealed, players, int(self.epoch + now),
        )  # fmt: skip
        ledger.write(start, self.identity)
        self._take_up(ledger, (), 0, now)

    def take_up_again(self, game: bytes, key: bytes, now: float) -> None:
        """At an always-on table, a player resumes a game that was put away, unless others are using the lobby."""
        if self.ledger is None and game in self.charter.past_games:
            self._restore(game, now, if_seated={key, *(member.key for member in self.roster.players())})

    def go_on(self, now: float) -> None:
        self.hold = None
        if self.ledger and self.is_taking_over:
            self._take_over(self.ledger, now)

    def put_away(self, resumable: bool) -> None:
        """Back to the lobby."""
        if self.ledger:
            self.save_log()
            self._last_log = self.ledger.log
            if not resumable:
                self.saves.append(Closed(self.ledger.log.game))
                self.charter.past_games = [game for game in self.charter.past_games if game != self.charter.game]
        self.ledger = self.sequencer = self.hold = self.charter.game = self._journal = None

    def advance(self, now: float) -> None:
        if self.ledger is None:
            if self.charter.headless and not self.roster.connected:
                self.charter.locked, self.charter.barred = False, []  # nobody is left who could open the door
            wait_for = self.charter.settings.wait_for
            if not wait_for or sum(m.key not in self.roster.resting for m in self.roster.players()) < wait_for:
                return
            self.begin(now)
        self._mind_hold(now)
        if self.sequencer is None:
            return
        self.sequencer.advance(now, held=self.hold is not None)
        ledger = self.sequencer.ledger
        if ledger.game.over:
            active = {key for seat, key in ledger.people.items() if seat not in ledger.lent}
            self.owed_the_end = (active - self.roster.departed) | self.roster.connected.keys()
            self.roster.resting = self.owed_the_end & self.roster.members.keys()
            self.put_away(resumable=True)

    def notice_silence(self, now: float) -> None:
        """Someone has gone quiet. If several did at once and nobody is left, the fault is likely here."""
        others = [key for key in self.seated if key != self.identity.key]
        just_lost = [key for key in others if now - self.roster.absent_since.get(key, 0.0) < limits.SILENT_AFTER]
        if len(just_lost) >= 2 and not any(map(self.roster.is_present, others)):
            self.hold = self.hold or Hold("cut off")

    def save_log(self) -> None:
        if self._journal:
            self.saves += self._journal.unsaved()

    def status(self) -> TableStatus:
        roster, seated = self.roster, self.seated
        players = [m for m in roster.members.values() if m.key in seated or roster.is_present(m.key)]
        players = [m for place, m in enumerate(players) if m.key in seated or place < limits.MAX_NAMED_WATCHERS]
        watchers = [v.member for v in roster.connected.values() if v.member and not v.playing]
        named = [member for member in watchers[: limits.MAX_NAMED_WATCHERS] if member.key not in seated]
        people = [
            *(Person(m.key, m.name, m.playing, roster.is_present(m.key), self._is_ready(m.key)) for m in players),
            *(Person(member.key, member.name, False, True, False) for member in named),
        ]
        charter = self.charter
        return TableStatus(
            0, self.settings, self.host_name, charter.game, people, len(watchers), self.controller, self.hold,
            charter.locked, charter.code,
        )  # fmt: skip

    def _is_ready(self, key: bytes) -> bool:
        return key in self.roster.ready if self.ledger else key not in self.roster.resting

    def _restore(self, game: bytes, now: float, if_seated: Set[bytes] = frozenset()) -> None:
        """Take up a saved game, this table's own or one whose host is gone, if all those keys are seated in it."""
        saved = self._recall(game)
        ledger = saved.ledger() if saved else None
        if saved is None or ledger is None or ledger.game.over or not if_seated <= set(ledger.people.values()):
            self.charter.game = None
            return
        self._take_up(ledger, saved.seeds, len(ledger.log), now)
        barred = {member.key for member in self.charter.barred}
        for player in ledger.players:
            if player.key and player.key not in self.roster.members and player.key not in barred:
                self.roster.members[player.key] = Member(player.key, b"", player.name, playing=True)
        self.hold = Hold("taking over" if self.is_taking_over else "resumed")

    def _take_up(self, ledger: Ledger, seeds: Sequence[Seed], saved: int, now: float) -> None:
        charter, game = self.charter, ledger.log.game
        self.ledger, self._journal = ledger, Journal(game, ledger, saved)
        self.hold, self._empty_since, charter.game = None, None, game
        if ledger.table == self.id:
            secrets = Seeds(seeds, self.entropy, self.saves)
            self.sequencer = Sequencer(ledger, self.identity, self.roster, secrets, lambda: charter.settings)
            self.sequencer.restart_clocks(now)
            if game not in charter.past_games:
                charter.past_games = [*charter.past_games, game][-_GAMES_REMEMBERED:]

    def _take_over(self, old: Ledger, now: float) -> None:
        self.save_log()
        ledger = Ledger.of(old.log.entries[: old.checkpoint])
        ledger.write(TakeOver(self.entropy(16), self.identity.key, self.id), self.identity)
        for seat, key in ledger.people.items():
            if seat not in ledger.lent and not self.roster.is_present(key):
                ledger.write(Lend(seat, True), self.identity)  # they have had their grace
        self._take_up(ledger, (), 0, now)
        self.charter.predecessors[0].length = old.checkpoint
        self.roster.ready.update(self.seated)

    def _mind_hold(self, now: float) -> None:
        roster, ledger = self.roster, self.ledger
        if ledger is None:
            return
        expected = [key for key in self.seated if roster.holds_seat(key)]
        here = [key for key in expected if roster.is_present(key)]
        match self.hold and self.hold.why:
            case "resumed" if here == expected:
                self.hold = None
            case "cut off" if set(here) - {self.identity.key}:
                self.hold = None
            case "taking over" if ledger.game.over:  # a follower had the end
                self.put_away(resumable=True)
            case "taking over" if all(self._has_pooled_log(key, ledger.log) for key in expected):
                self.go_on(now)
        if self.charter.headless:
            self._mind_empty_table(bool(here), expected, now)

    def _has_pooled_log(self, key: bytes, log: Log) -> bool:
        visitor = self.roster.connected.get(key)
        return key == log.host_key or (visitor is not None and visitor.log is log and visitor.entries_sent <= len(log))

    def _mind_empty_table(self, anyone_here: bool, expected: list[bytes], now: float) -> None:
        """Bots don't play on alone. The game is put away, and taken up again if one of its players resumes it."""
        if anyone_here:
            self._empty_since = None
            return
        self.hold = self.hold or Hold("cut off")
        self._empty_since = now if self._empty_since is None else self._empty_since
        all_said_goodbye = self.roster.departed.issuperset(expected)
        if all_said_goodbye or now - self._empty_since >= limits.EMPTY_TABLE_WAIT:
            self.put_away(resumable=bool(expected))
