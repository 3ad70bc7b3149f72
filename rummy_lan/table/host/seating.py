"""Who plays each seat of a game in progress: newcomers, bots, and the stand-ins for people who are away."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..ledger.fold import Ledger
from ..protocol import limits
from ..protocol.entries import Lend, Player, Sit
from ..protocol.messages import StandInWarning
from ..protocol.text import folded
from .roster import Roster
from .waiting import Waiting

_BOT_NAMES = ("Ada", "Bruno", "Cleo", "Dario", "Edda", "Felix", "Greta", "Hugo", "Iris", "Jonas", "Kira", "Leon")


def dealer_by_lot(game: bytes, seats: int) -> int:
    """Who deals first. A game's id is random."""
    return int.from_bytes(game) % seats


def new_bot(levels: Sequence[str], seated: Sequence[Player], others: Iterable[str]) -> Player:
    """A bot of the next level, with a name that neither the `seated` nor the `others` have."""
    level = levels[min(sum(player.key is None for player in seated), len(levels) - 1)]
    taken = {folded(name) for name in (*others, *(player.name for player in seated))}
    return Player(next((name for name in _BOT_NAMES if folded(name) not in taken), "Bot"), None, level)


class _Warning(NamedTuple):
    by: str
    until: float
    moves: int  # how many the person had made: one more is an answer


class Seating:
    def __init__(self, ledger: Ledger, roster: Roster, waiting: Waiting) -> None:
        self._ledger, self._roster, self._waiting = ledger, roster, waiting
        self._warnings: dict[bytes, _Warning] = {}

    @property
    def warnings(self) -> list[StandInWarning]:
        warned = self._warnings
        return [StandInWarning(seat, warned[key].by) for seat, key in self._ledger.people.items() if key in warned]

    def warn(self, key: bytes, by: str, now: float) -> None:
        """Give that person's seat to a stand-in soon, unless they answer."""
        self._warnings.setdefault(key, _Warning(by, now + limits.STAND_IN_WARNING, self._ledger.moves_by_person[key]))

    def answer_warning(self, key: bytes) -> None:
        self._warnings.pop(key, None)

    def stand_in_due(self) -> Lend | None:
        """The next seat that a bot should take or give back. No clock gives one a hand that the host cannot see."""
        roster, ledger, waiting = self._roster, self._ledger, self._waiting
        for seat, key in ledger.people.items():
            by, lent = self._unanswered_warning(key, waiting.now), seat in ledger.lent
            if not roster.holds_seat(key) or roster.members[key].away or seat == waiting.out_of_time:
                wanted = True
            elif roster.is_asleep(key):
                wanted = lent or (waiting.has_overslept and ledger.live is not None and ledger.live.mover == seat)
            elif roster.is_present(key):
                wanted = False
            else:
                wanted = lent or (ledger.host_has_cards(seat) and waiting.absent_for(key) >= limits.GRACE)
            if wanted != lent:
                if key in roster.connected and ledger.live and ledger.live.mover == seat:
                    waiting.restart_turn()  # whoever moves now starts with a full clock
                return Lend(seat, wanted, by)
        return None

    def seat_change(self, levels: Sequence[str]) -> Sit | None:
        """The next seat to go to someone who is waiting, or to a bot because its person has left."""
        ledger, roster = self._ledger, self._roster
        waiting = [m for m in roster.players() if ledger.seat_of(m.key) is None and roster.wants_a_game(m.key)]
        for seat, player in enumerate(ledger.players):
            given_up = player.key is not None and not roster.holds_seat(player.key)
            if waiting and (given_up or player.key is None):
                others = [other.name for other in ledger.players if other is not player]
                return Sit(seat, Player(roster.rename(waiting[0].key, waiting[0].name, others), waiting[0].key))
            if given_up:
                return Sit(seat, new_bot(levels, ledger.players, (member.name for member in roster.players())))
        return None

    def _unanswered_warning(self, key: bytes, now: float) -> str:
        """Once a warning has run out, mark the person as away, and return who gave it."""
        warning = self._warnings.get(key)
        if warning and (warning.moves != self._ledger.moves_by_person[key] or key not in self._roster.members):
            del self._warnings[key]
        elif warning and now >= warning.until:
            self._roster.set_away(key, True)
            return self._warnings.pop(key).by
        return ""
