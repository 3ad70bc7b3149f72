"""The one rule-set type, and its two presets."""

from functools import cached_property
from types import MappingProxyType
from typing import Any, Literal

from msgspec import Struct, structs

from .cards import (
    ACE,
    CARDS,
    DECK_SIZE,
    JOKER,
    JOKERS_A_DECK,
    MAX_DECKS,
    WILD_POINTS,
    Card,
    Mask,
    cards_in,
    mask_of,
)

MIN_SEATS, MAX_SEATS = 2, 8
MOST_SEATS_FOR_ONE_DECK = 6
ACE_POINTS = (1, 11, 15)
SCORINGS = ("winner", "penalty")
MAX_TARGET, MAX_ROUNDS = 10_000, 200
STALLED_AFTER_TURNS_EACH = 25
MOST_SCORELESS_ROUNDS = 20


class Rules(Struct, frozen=True, forbid_unknown_fields=True, dict=True, cache_hash=True):
    """Everything in which one table's Rummy may differ from another's. A game has a `target` or `rounds`."""

    preset: Literal["classic", "quick"] = "classic"
    seats: int = 4
    ace_high: bool = True
    round_the_corner: bool = False
    meld_before_layoff: bool = False
    endless_stock: bool = False
    discard_to_go_out: bool = False
    one_meld_a_turn: bool = False
    target: int | None = 200
    rounds: int | None = None
    decks: int = 1
    jokers: bool = False
    deuces_wild: bool = False
    scoring: Literal["winner", "penalty"] = "winner"
    ace_points: int = 1
    rummy_bonus: bool = True

    def __post_init__(self) -> None:
        if not MIN_SEATS <= self.seats <= MAX_SEATS:
            raise ValueError(f"A table has {MIN_SEATS} to {MAX_SEATS} seats, not {self.seats}.")
        if (self.target is None) == (self.rounds is None):
            raise ValueError("A game ends at a target score or after a number of rounds: give one of the two.")
        if self.target is not None and not 1 <= self.target <= MAX_TARGET:
            raise ValueError(f"The target score must be from 1 to {MAX_TARGET}, not {self.target}.")
        if self.rounds is not None and not 1 <= self.rounds <= MAX_ROUNDS:
            raise ValueError(f"The number of rounds must be from 1 to {MAX_ROUNDS}, not {self.rounds}.")
        if self.round_the_corner and not self.ace_high:
            raise ValueError("Runs round the corner (K-A-2) need the ace to be high as well as low.")
        if not 1 <= self.decks <= MAX_DECKS:
            raise ValueError(f"A table plays with 1 or {MAX_DECKS} decks, not {self.decks}.")
        if self.seats > MOST_SEATS_FOR_ONE_DECK and self.decks == 1:
            raise ValueError(f"One deck is enough for {MOST_SEATS_FOR_ONE_DECK} seats: {self.seats} need two decks.")
        if self.scoring not in SCORINGS:
            raise ValueError(f"The scoring is winner or penalty, not {self.scoring}.")
        if self.ace_points not in ACE_POINTS:
            raise ValueError(f"An ace counts 1, 11 or 15 points, not {self.ace_points}.")

    def changed(self, **changes: Any) -> "Rules":
        """These rules with some fields changed, and whatever those changes imply."""
        implied: dict[str, Any] = {}
        if changes.get("target") is not None:
            implied["rounds"] = None
        if changes.get("rounds") is not None:
            implied["target"] = None
        if changes.get("round_the_corner"):
            implied["ace_high"] = True
        if changes.get("ace_high") is False:
            implied["round_the_corner"] = False
        if changes.get("seats", 0) > MOST_SEATS_FOR_ONE_DECK:
            implied["decks"] = MAX_DECKS
        return Rules(**structs.asdict(self) | implied | changes)

    @cached_property
    def deck(self) -> tuple[Card, ...]:
        """The whole pack, unshuffled."""
        return CARDS[: self.decks * DECK_SIZE] + CARDS[JOKER:][: self.jokers * self.decks * JOKERS_A_DECK]

    @cached_property
    def all_cards(self) -> Mask:
        return mask_of(self.deck)

    @cached_property
    def wilds(self) -> Mask:
        return mask_of(card for card in self.deck if card.is_joker or (self.deuces_wild and card.rank == 2))

    def is_wild(self, card: Card) -> bool:
        return bool(self.wilds >> card & 1)

    def points(self, card: Card) -> int:
        """What the card counts if it is left in a hand."""
        return self._points[card]

    def points_in(self, cards: Mask) -> int:
        return sum(map(self._points.__getitem__, cards_in(cards)))

    @cached_property
    def _points(self) -> tuple[int, ...]:
        return tuple(
            WILD_POINTS if self.is_wild(card) else self.ace_points if card.rank == ACE else card.points
            for card in CARDS
        )

    @property
    def lowest_wins(self) -> bool:
        return self.scoring == "penalty"

    @property
    def hand_size(self) -> int:
        return 10 if self.seats == 2 else 7 if self.seats <= 4 or self.decks > 1 else 6

    @property
    def turnovers(self) -> int | None:
        """How often an empty stock is turned over before the round ends with no score; None for always."""
        if self.endless_stock:
            return None
        return 2 if self.seats == 6 and self.decks == 1 else 1  # that stock has only 15 cards

    @property
    def has_usual_length(self) -> bool:
        """Whether the game is as long as its preset's at a table of this size."""
        return self.target == usual_target(self.seats) if self.preset == "classic" else "rounds" not in self.house_rules

    @property
    def house_rules(self) -> dict[str, Any]:
        """The fields that differ from the preset, with their values here."""
        preset = structs.asdict(RULESETS[self.preset])
        return {field: value for field, value in structs.asdict(self).items() if value != preset[field]}


def usual_target(seats: int) -> int:
    """The target for a table that names none. Fewer hands give fewer points, so this keeps games about as long."""
    return {2: 100, 3: 150}.get(seats, 200)


RULESETS = MappingProxyType(
    {
        "classic": Rules(),
        "quick": Rules("quick", ace_high=False, meld_before_layoff=True, endless_stock=True, target=None, rounds=3),
    }
)
