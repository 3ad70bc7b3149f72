"""A record unfolded into every position of its closed rounds. A round in play never enters a story."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from ...rules import DECK, Card, Game, Round, Step
from ...rules.round import dealing_order
from ...table.audit import Findings, Outcome
from ...table.entries import Play, Player, Start, TakeOver, Undo
from ...table.errors import BadRecord
from ...table.ledger import Ledger
from ...table.live_round import LiveRound
from ...table.record import check_record


@dataclass(frozen=True)
class Chapter:
    """One closed round. `positions` has the deal, then the round after each move; it is empty if nothing was dealt."""

    outcome: Outcome
    game: Game  # with this round scored
    positions: Sequence[Round]
    by_bot: Sequence[bool]  # for each move
    undos: int
    replaced: Sequence[tuple[Player, Player]]  # since the round before: who left a seat, and who took it
    new_host: str

    @property
    def steps(self) -> Sequence[Step]:
        return self.positions[-1].history if self.positions else ()

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.outcome.players]

    @cached_property
    def is_open(self) -> bool:
        """Whether every hand is known throughout."""
        return all(sum(map(int.bit_count, each.known)) == sum(each.hand_sizes) for each in self.positions)

    def picked_up(self, move: int) -> Card | None:
        """The card that the move of that number, from 1, drew or took, if it is known."""
        step = self.steps[move - 1]
        return self.positions[move - 1].stock[0] if step.move.kind == "draw" else step.taken


@dataclass(frozen=True)
class Story:
    start: Start
    players: Sequence[Player]  # as seated at the end
    game: Game
    chapters: Sequence[Chapter]
    me: bytes
    round_in_play: bool
    cheat: str


@dataclass
class _Notes:
    """What the ledger forgets when a round closes."""

    by_bot: list[bool] = field(default_factory=list)
    undos: int = 0
    new_host: str = ""


class _SecondReading(Ledger):
    """Takes each round's audit, which is slow in a sealed game, from the first reading."""

    def __init__(self, first: Ledger) -> None:
        super().__init__()
        self._first = first

    def findings(self) -> Findings:
        return Findings(self._first.outcomes[len(self.outcomes)].result)


def story_of(record: bytes, me: bytes = b"") -> Story:
    """Raises BadRecord."""
    report = check_record(record)
    ledger = report.ledger
    if report.damage or not ledger.log:
        raise BadRecord(f"The record is damaged: {report.damage or report.cheat}. `rummy verify` shows what is sound.")
    chapters = list(_chapters(ledger, me))
    return Story(ledger.start, ledger.players, ledger.game, chapters, me, ledger.live is not None, report.cheat)


def _chapters(checked: Ledger, me: bytes) -> Iterator[Chapter]:
    ledger, notes, live, seated = _SecondReading(checked), _Notes(), None, tuple(checked.start.players)
    for done in ledger.follow(checked.log.entries):
        if isinstance(done, Play):
            notes.by_bot.append(done.by_bot)
        elif isinstance(done, Undo) and ledger.round:
            notes.undos += 1
            del notes.by_bot[len(ledger.round.history) :]
        elif isinstance(done, TakeOver):
            notes.new_host = ledger.host_name
        elif live and not ledger.live and not ledger.unheard:
            outcome = checked.outcomes[len(ledger.outcomes) - 1]
            replaced = [(old, new) for old, new in zip(seated, outcome.players, strict=True) if old != new]
            yield Chapter(
                outcome.seen_from(outcome.seat_of(me)), ledger.game, _positions(live, outcome), notes.by_bot,
                notes.undos, replaced, notes.new_host,
            )  # fmt: skip
            notes, seated = _Notes(), outcome.players
        live = ledger.live


def _positions(live: LiveRound, outcome: Outcome) -> list[Round]:
    if live.round is None:
        return []
    positions = [_opening(live, outcome)]
    for step in live.round.history:
        positions.append(positions[-1].play(step.move))
    return positions


def _opening(live: LiveRound, outcome: Outcome) -> Round:
    """With only the cards that are proved. The audit guesses at those that it cannot open, and a guess is not shown."""
    if outcome.opening and not live.deal.awaited:
        return outcome.opening
    upcard = len(dealing_order(live.game.rules, live.game.dealer))
    proved = dict(enumerate(live.deal.audit().cards)) if outcome.opening else {upcard: live.deal.shown[upcard]}
    return live.dealt_from([None if (card := proved.get(place)) is None else DECK[card] for place in range(len(DECK))])
