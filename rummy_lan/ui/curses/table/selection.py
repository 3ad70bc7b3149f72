"""What the selected cards could do, and the keys that would do it. The rules have the last word on every move."""

from collections.abc import Sequence
from typing import Literal

from ....rules import Card, View, melds_fitted, way_out
from ....rules.cards import mask_of
from ....rules.melds import in_meld_order, melds_under, why_not_a_meld
from ....table.guest.snapshot import Snapshot
from ...common.wording.phrases import either
from ...common.wording.status import best_lays
from ..cards import CARD_STYLE
from ..toolkit.widgets import Key
from .holding import Holding

Verb = Literal["meld", "layoff", "discard"]
_LAYS: tuple[tuple[str, str, Verb], ...] = (("m", "meld", "meld"), ("l", "lay off", "layoff"))


def describe(cards: Sequence[Card], view: View) -> str:
    mask, fitted = mask_of(cards), melds_fitted(cards, view)
    meld, named = melds_under(view.rules).get(mask), CARD_STYLE.cards(in_meld_order(cards))
    uses = [f"a {'run' if meld.is_run else 'set'}"] if meld else []
    if fitted:
        uses.append(f"can be laid off on meld {either(map(str, fitted))}")
    if uses:
        return f"✓ {named}: {', and '.join(uses)}."
    if len(cards) == 1:
        return f"{named} is selected{', and fits no meld' * bool(view.melds)}."
    return f"✗ {CARD_STYLE.text(why_not_a_meld(mask))}"


def likeliest_verb(cards: Sequence[Card], view: View) -> Verb:
    """What Enter does with these cards."""
    if mask_of(cards) in melds_under(view.rules):
        return "meld"
    if melds_fitted(cards, view) and view.round.may_lay_off:
        return "layoff"
    return "discard" if len(cards) == 1 else "meld"


def suggestion(verb: Verb, hand: Holding, view: View) -> Sequence[Card]:
    """The cards to select for a player who presses a move's key with none: those at the cursor, if they will do."""
    if verb == "discard":
        return [hand.current] if hand.current else []
    lays = [lay.cards for lay in best_lays(view) if lay.kind == verb]
    return max(lays, key=lambda cards: (hand.current in cards, len(cards)), default=())


def move_keys(snapshot: Snapshot, hand: Holding) -> list[Key]:
    view, cards = snapshot.view, hand.chosen
    if view is None or not snapshot.can_move:
        return []
    out = [Key("o", "go out")] if way_out(view) else []
    if not view.has_drawn:
        return [Key("d", "draw"), Key("t", f"take {CARD_STYLE.card(view.upcard)}" if view.upcard else "take"), *out]
    if not cards:
        lays = [Key(key, label) for key, label, verb in _LAYS if suggestion(verb, hand, view)]
        return [*out, *lays, Key("x", f"discard {CARD_STYLE.cards(suggestion('discard', hand, view))}")]
    verb = likeliest_verb(cards, view)
    is_possible = verb != "meld" or mask_of(cards) in melds_under(view.rules)
    enter = [Key("enter", verb.replace("layoff", "lay off"))] if is_possible else []
    discard = [Key("x", f"discard {CARD_STYLE.cards(cards)}")] if len(cards) == 1 else []
    return [*enter, *discard, *out]


def hand_keys(hand: Holding) -> list[Key]:
    if not hand.cards:
        return []
    return [Key("←→", "move"), Key(" ", "select"), Key("escape", "clear") if hand.selected else Key("<>", "arrange")]
