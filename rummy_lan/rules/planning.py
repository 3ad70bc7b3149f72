"""Questions about a hand that have one right answer: is there a way out, what fits, and how does it group?"""

from collections.abc import Iterable

from .cards import Card, Mask, cards_in, mask_of, points_in
from .melds import Meld, melds_under
from .moves import TAKE, Move
from .round import Round, View
from .ruleset import Rules


def way_out(view: View) -> tuple[Move, ...] | None:
    """Moves that empty the hand this turn, if there are any. Before the draw, they start by taking the upcard."""
    if not view.is_my_turn:
        return None
    if view.has_drawn:
        return _search(view.round, set())
    rest = _search(view.round.play(TAKE), set())
    return rest and (TAKE, *rest)


def _search(position: Round, failed: set[tuple[Mask, ...]]) -> tuple[Move, ...] | None:
    if position.ending == "out":
        return ()
    table = tuple(sorted(meld.mask for meld in position.melds))
    if table in failed or _stranded(position).bit_count() > 1:
        return None
    last_card = position.hand_sizes[position.turn] == 1
    for move in sorted(position.legal_moves(), key=lambda move: -len(move.cards)):
        if move.kind != "discard" or last_card:
            rest = _search(position.play(move), failed)
            if rest is not None:
                return (move, *rest)
    failed.add(table)
    return None


def _stranded(position: Round) -> Mask:
    """The mover's cards that no meld and no chain of lay-offs can reach."""
    book, hand = melds_under(position.rules), position.known[position.turn]
    reached = 0
    for meld in book.within(hand):
        reached |= meld.mask
    for meld in position.melds:
        while fitting := meld.fits & hand:
            reached |= fitting
            meld = book[meld.mask | fitting & -fitting]
    return hand & ~reached


def melds_fitted(cards: Iterable[Card], view: View) -> list[int]:
    """The numbers of the melds that would take all these cards."""
    book, mask = melds_under(view.rules), mask_of(cards)
    return [number for number, meld in enumerate(view.melds, 1) if mask and meld.mask | mask in book]


def group_into_melds(cards: Iterable[Card], rules: Rules) -> tuple[tuple[Meld, ...], tuple[Card, ...]]:
    """The melds that leave the fewest points loose, and the loose cards."""
    hand = mask_of(cards)
    melds = _best_melds(sorted(melds_under(rules).within(hand), key=lambda meld: -len(meld.cards)))
    return melds, cards_in(hand - sum(meld.mask for meld in melds))


def _best_melds(candidates: list[Meld]) -> tuple[Meld, ...]:
    choices = (
        (meld, *_best_melds([other for other in candidates[index + 1 :] if not other.mask & meld.mask]))
        for index, meld in enumerate(candidates)
    )
    return max(choices, key=lambda melds: points_in(sum(meld.mask for meld in melds)), default=())
