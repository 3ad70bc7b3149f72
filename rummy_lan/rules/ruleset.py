"""The one rule-set type, and its two presets."""

from types import MappingProxyType
from typing import Any, Literal

from msgspec import Struct, structs

MIN_SEATS, MAX_SEATS = 2, 6
MAX_TARGET, MAX_ROUNDS = 10_000, 200
STALLED_AFTER_TURNS_EACH = 25
MOST_SCORELESS_ROUNDS = 20


class Rules(Struct, frozen=True, forbid_unknown_fields=True):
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
        return Rules(**structs.asdict(self) | implied | changes)

    @property
    def hand_size(self) -> int:
        return 10 if self.seats == 2 else 7 if self.seats <= 4 else 6

    @property
    def turnovers(self) -> int | None:
        """How often an empty stock is turned over before the round ends with no score; None for always."""
        if self.endless_stock:
            return None
        return 2 if self.seats == 6 else 1  # six seats leave a stock of only 15 cards

    @property
    def house_rules(self) -> dict[str, Any]:
        """The fields that differ from the preset, with their values here."""
        preset = structs.asdict(RULESETS[self.preset])
        return {field: value for field, value in structs.asdict(self).items() if value != preset[field]}


RULESETS = MappingProxyType(
    {
        "classic": Rules(),
        "quick": Rules("quick", ace_high=False, meld_before_layoff=True, endless_stock=True, target=None, rounds=3),
    }
)
