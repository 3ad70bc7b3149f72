"""A round as one seat sees it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec import Struct

from .cards import ALL_CARDS, Card, cards_in
from .errors import IllegalMove
from .melds import Meld
from .moves import Move, Step
from .ruleset import Rules

if TYPE_CHECKING:
    from .round import Round


class View(Struct, frozen=True):
    """All that a seat may know: its own hand, and whatever has been face up. `seat` is None for a spectator.

    `round` has had every other card taken out, so nothing hidden can be reached from here.
    """

    seat: int | None
    round: "Round"

    @property
    def hand(self) -> tuple[Card, ...]:
        return () if self.seat is None else self.round.hand(self.seat)

    @property
    def rules(self) -> Rules:
        return self.round.rules

    @property
    def turn(self) -> int:
        return self.round.turn

    @property
    def is_my_turn(self) -> bool:
        return self.round.turn == self.seat and self.round.ending is None

    @property
    def has_drawn(self) -> bool:
        return self.round.has_drawn

    @property
    def upcard(self) -> Card | None:
        return self.round.upcard

    @property
    def discards(self) -> tuple[Card, ...]:
        """The discard pile, upcard last."""
        return self.round.discards

    @property
    def melds(self) -> tuple[Meld, ...]:
        return self.round.melds

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        return self.round.hand_sizes

    @property
    def stock_size(self) -> int:
        return len(self.round.stock)

    @property
    def scores(self) -> tuple[int, ...]:
        """The totals before this round."""
        return self.round.scores

    @property
    def history(self) -> tuple[Step, ...]:
        return self.round.history

    @property
    def unseen(self) -> tuple[Card, ...]:
        """The cards that this seat has never seen: each is in the stock or in another hand."""
        return cards_in(ALL_CARDS & ~self.round.seen & ~sum(self.round.known))

    def known_cards(self, seat: int) -> tuple[Card, ...]:
        """What a perfect memory knows of a hand: upcards taken, and draws from a turned-over stock."""
        return self.round.hand(seat)

    def legal_moves(self) -> Sequence[Move]:
        return self.round.legal_moves() if self.is_my_turn else ()

    def play(self, move: Move) -> "View":
        """The view after this seat's own move. A card drawn from the stock stays unknown."""
        if self.round.turn != self.seat and self.round.ending is None:
            raise IllegalMove("You are watching, not playing." if self.seat is None else "It is not your turn.")
        return View(self.seat, self.round.play(move))
