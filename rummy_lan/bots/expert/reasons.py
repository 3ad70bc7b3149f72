"""Says why the expert moves as it does, in facts that the player can check from their own seat."""

from collections.abc import Sequence

from ...rules import Card, Move, View
from ...rules.cards import RANK_PLURALS, Mask, cards_in, mask_of
from ...rules.melds import melds_under
from ...rules.sentence import Cards, joined, sentence
from ..casual import next_lay, partners

_HOW_MANY = {2: "two", 3: "three"}
_FEW_CARDS = 3


def reason_for_going_out(view: View, moves: Sequence[Move]) -> str:
    prize = "go out this turn" if view.seat in view.round.laid_earlier else "go rummy this turn, for double points"
    if moves[0].kind == "draw":
        return sentence("{}, and with it you can {}", _top_of_stock(view), prize)
    return sentence("with {} you can {}", view.upcard, prize) if moves[0].kind == "take" else f"you can {prize}"


def reason_for(view: View, moves: Sequence[Move]) -> str:
    """For the first of `moves`, which are the expert's plan for the turn."""
    move = moves[0]
    if move.kind == "take":
        return _use_for(view.discards[-1], view) or sentence("{} gives your hand better ways to go out", view.upcard)
    if move.kind == "draw":
        return _for_drawing(view)
    if move.kind == "discard":
        return _for_discarding(view, move.cards[0]) + _for_holding_back(view)
    return _for_laying(view, move)


def _for_drawing(view: View) -> str:
    upcard, top = view.discards[-1], view.round.stock[0]
    if top is not None and (use := _use_for(top, view)):
        return sentence("{}; {}", _top_of_stock(view), use)
    if _use_for(upcard, view):
        return sentence("{} has a use, but the stock looks the better chance", upcard)
    return sentence("{} makes no meld with your cards", upcard)


def _top_of_stock(view: View) -> str:
    return sentence("the turned-over stock has {} on top", view.round.stock[0])


def _use_for(card: Card, view: View) -> str | None:
    """What a card that is not yet in the hand would do there."""
    hand = mask_of(view.hand)
    melds = [meld for meld in melds_under(view.rules).within(hand | 1 << card) if card in meld.cards]
    if melds:
        longest = max(melds, key=lambda meld: len(meld.cards))
        return sentence("{} makes a meld with {}", card, Cards(other for other in longest.cards if other != card))
    for number, meld in enumerate(view.melds, 1):
        if meld.fits >> card & 1:
            return sentence("{} fits meld {}", card, number)
    if company := _company(card, view):
        return sentence("{} is one card short of a meld with {}", card, joined(" or ", cards_in(company)))
    return None


def _company(card: Card, view: View) -> Mask:
    """The held cards that would make a meld with this one and a third that is not gone."""
    hand, gone = mask_of(view.hand), _gone(view)
    cards = 0
    for pair in partners(view.rules)[card]:
        if not pair & gone:
            cards |= pair & hand
    return cards


def _gone(view: View) -> Mask:
    """The cards on the table or in the discard pile."""
    return mask_of(view.discards) | sum(meld.mask for meld in view.melds)


def _for_discarding(view: View, card: Card) -> str:
    points = _points(card.points)
    gone = sum(other.rank == card.rank for other in cards_in(_gone(view)))
    if gone >= 2:
        return f"{points}, and {_HOW_MANY[gone]} {RANK_PLURALS[card.rank - 1]} are gone"
    if not _company(card, view):
        return f"{points}, and it is not close to a meld with your other cards"
    return f"{points}, and it looks the easiest card to spare"


def _for_holding_back(view: View) -> str:
    if not next_lay(view):
        return ""
    if view.seat in view.round.laid_earlier or view.round.laid_this_turn:
        return "; what you could lay can wait"
    return "; lay nothing yet, to keep the chance of going rummy"


def _for_laying(view: View, move: Move) -> str:
    sheds = f"it sheds {_points(sum(card.points for card in move.cards))}"
    fewest = min(size for seat, size in enumerate(view.hand_sizes) if seat != view.seat)
    if fewest <= _FEW_CARDS:
        return f"{sheds}, and another player is down to {fewest} card{'s' * (fewest != 1)}"
    if view.seat in view.round.laid_earlier:
        return f"{sheds}, and you can no longer go rummy"
    return sheds


def _points(count: int) -> str:
    return f"{count} point{'s' * (count != 1)}"
