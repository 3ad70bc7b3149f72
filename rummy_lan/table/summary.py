"""A game in brief, so that lists and statistics need not fold its log."""

from msgspec import Struct

from ..rules import Result, Rules
from .audit import Status
from .entries import Player
from .ledger import Ledger


class SeatSummary(Struct, array_like=True):
    """The seat's last occupant. Of the seat's `moves`, that person made `own_moves` without a bot."""

    player: Player
    total: int
    moves: int
    own_moves: int


class RoundSummary(Struct, array_like=True):
    result: Result
    status: Status


class Summary(Struct, array_like=True):
    game: bytes
    table: bytes
    table_name: str
    started: int
    rules: Rules
    sealed: bool
    seats: list[SeatSummary]
    rounds: list[RoundSummary]
    over: bool
    practice: bool
    former_players: list[Player]  # people who gave their seats up

    @staticmethod
    def of(ledger: Ledger) -> "Summary":
        start, game = ledger.start, ledger.game
        seats = [
            SeatSummary(
                player, game.totals[seat], ledger.moves_by_seat[seat], ledger.moves_by_person[player.key or b""]
            )
            for seat, player in enumerate(ledger.players)
        ]
        rounds = [RoundSummary(outcome.result, outcome.verdict.status) for outcome in ledger.outcomes]
        everyone = {player.key: player for outcome in ledger.outcomes for player in outcome.players}
        former = [player for key, player in everyone.items() if key and ledger.seat_of(key) is None]
        return Summary(
            ledger.log.game, ledger.table, start.table_name, start.time, start.rules, start.sealed, seats, rounds,
            game.over, ledger.practice, former,
        )  # fmt: skip
