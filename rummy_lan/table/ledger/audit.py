"""A round's audit: rebuild the deck from the seeds, and replay each card told, drawn, played and scored."""

from collections.abc import Callable, Sequence
from functools import reduce
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ...fair.deal import HOST
from ...rules import Card, IllegalMove, Result, Round, Rules
from ..protocol.entries import Player
from ..protocol.text import listed
from .live_round import LiveRound

Status = Literal["verified", "partly verified", "failed", "unchecked"]  # the last only while a latecomer catches up


class Verdict(Struct, frozen=True):
    """`detail` says who was not heard from, or who did what."""

    status: Status
    detail: str = ""

    def __str__(self) -> str:
        return f"{self.status}: {self.detail}" if self.detail else self.status


class Outcome(Struct, frozen=True):
    """A finished round. `opening` and `final` hold every proved card, and are None if the deck is not open here."""

    number: int
    players: tuple[Player, ...]
    result: Result
    verdict: Verdict
    opening: Round | None = None
    final: Round | None = None
    left_out: tuple[int, ...] = ()  # seated people whose machines had no part in the shuffle
    redeals: int = 0

    def seat_of(self, key: bytes) -> int | None:
        return next((seat for seat, player in enumerate(self.players) if player.key == key), None)

    def seen_by(self, key: bytes = b"") -> "Outcome":
        """Only those who put a seed in can be sure of a shuffle that left someone out. No key is an outsider's."""
        if not self.left_out or self.verdict.status != "verified" or self.seat_of(key) not in (None, *self.left_out):
            return self
        names = listed(self.players[absent].name for absent in self.left_out)
        return replace(self, verdict=Verdict("partly verified", f"{names} had no part in the shuffle"))


class Audited(Struct, frozen=True, array_like=True):
    """What a round added to its ledger, so that a machine need not audit it twice. The counts are the game's."""

    number: int
    end: int  # the length of the log once the round had closed
    head: bytes
    result: Result
    verdict: Verdict
    left_out: tuple[int, ...] = ()
    redeals: int = 0
    practice: bool = False
    moves_by_seat: dict[int, int] = {}
    moves_by_person: dict[bytes, int] = {}


class Findings(Struct, frozen=True):
    """What an audit found, with parties still as numbers."""

    result: Result = Result()
    opening: Round | None = None
    final: Round | None = None
    missing: tuple[int, ...] = ()
    seedless: tuple[int, ...] = ()
    culprits: tuple[int, ...] = ()
    offence: str = ""

    @staticmethod
    def against_host(offence: str) -> "Findings":
        return Findings(culprits=(HOST,), offence=offence)

    def verdict(self, unheard: Sequence[tuple[int, ...]], name_of: Callable[[int], str]) -> Verdict:
        """`unheard` has, for each earlier deal of the round that was given up, the parties that it awaited."""
        if self.culprits:
            return Verdict("failed", f"{listed(map(name_of, self.culprits))} {self.offence}")
        if self.seedless:
            who = listed(map(name_of, self.seedless))
            return Verdict("partly verified", f"{who} came back without this round's seed, as after restoring a backup")
        if missing := sorted(set(self.missing).union(*unheard)):
            again = f"; dealt {len(unheard) + 1} times" if unheard else ""
            return Verdict("partly verified", f"not heard from: {listed(map(name_of, missing))}{again}")
        return Verdict("verified")


def audit(live: LiveRound) -> Findings:
    deal = live.deal
    if HOST in map(deal.holder, deal.awaited):
        return Findings.against_host("did not reveal its seed")
    checked = deal.audit()
    if checked.culprits:
        return Findings(culprits=checked.culprits, offence=checked.offence)
    cards = [live.card(number) for number in checked.cards]
    for told in live.told:
        if any(cards[place : place + 1] != [card] for place, card in zip(told.positions, told.cards, strict=True)):
            return Findings.against_host("told a player a card that the shuffle did not give")
    history = live.round.history if live.round else ()
    final = opening = live.dealt_from(_completed(cards, live.game.rules))
    try:
        for step in history:
            final = final.play_as_written(step.move)
    except IllegalMove:
        # Only the host can let this through: in a sealed deal each card is proved as it is played.
        return Findings.against_host(f"let '{step.move}' be played from a hand that did not hold it")
    if final.result is None:
        return Findings(culprits=(HOST if live.disputer is None else live.disputer,), offence="disputed a sound deal")
    unproven_winner = final.result.winner is not None and deal.keeper(final.result.winner) in deal.awaited
    result = Result() if unproven_winner else final.result
    if None in checked.cards:  # the guessed cards count towards the score, but must never be shown as a hand
        opening = live.dealt_from(cards)
        final = reduce(Round.play, (step.move for step in history), opening)
    return Findings(result, opening, final, tuple(sorted(deal.awaited)))


def _completed(cards: Sequence[Card | None], rules: Rules) -> list[Card]:
    """Positions that cannot be opened get the cards unaccounted for, the highest going to hands before the stock."""
    spare = iter(sorted(set(rules.deck).difference(cards), key=lambda card: (-rules.points(card), card)))
    return [next(spare) if card is None else card for card in cards]
