"""Describes a position as the numbers that the expert's network reads. Changing them means fitting it again."""

from collections.abc import Sequence
from functools import cache
from math import log, sqrt

from ...rules import DECK, Card, Round, Rules
from ...rules.cards import Mask, cards_in, points_in
from ...rules.melds import melds_under
from ..casual import partners
from .odds import NEIGHBOURS, Odds, neighbours_of
from .routes import Outlook

_POINTS = tuple(card.points for card in DECK)


def table_features(round_: Round, odds: Odds) -> list[float]:
    """What stays the same whatever the player to move does: the rules, the stage of the round, and the rivals."""
    rules, rivals = round_.rules, odds.rivals
    sizes = [round_.hand_sizes[seat] for seat in rivals]
    known = [round_.known[seat] for seat in rivals]
    fits = _fits(round_)
    to_improve = [size - (cards & fits).bit_count() for size, cards in zip(sizes, known, strict=True)]
    mean_unseen = points_in(odds.unseen) / (odds.unseen.bit_count() or 1)
    points = points_in(sum(known)) + mean_unseen * sum(odds.hidden[seat] for seat in rivals)
    holding_back = [seat for seat in rivals if seat not in round_.laid_earlier]
    held_takes = [min(odds.takes[seat], 5) for seat in holding_back]
    last_pass = round_.turnovers == rules.turnovers
    return [
        rules.seats == 2,
        4 / rules.seats - 1,
        rules.seats > 4,
        rules.meld_before_layoff,
        rules.endless_stock,
        rules.discard_to_go_out,
        rules.one_meld_a_turn,
        round_.turnovers > 0,
        len(round_.stock) / 12 - 1,
        last_pass * 2 / (1 + len(round_.stock) / rules.seats),
        log(1 + min(odds.turns_each, 25)) - 1.5,
        min(round_.idle_turns / rules.seats, 12) / 4,
        min(sizes) / 3 - 1.5,
        sizes[0] / 3 - 1.5,
        sizes[-1] / 3 - 1.5,
        sum(sizes) / 8 - 2,
        sizes.count(1),
        sizes.count(2),
        min(to_improve) <= 1,
        len(holding_back) / len(rivals),
        sum(held_takes) / 3,
        max(held_takes, default=0) / 2,
        sum(known).bit_count() / 4,
        log(points + 5) - 4.3,
        min(odds.takes[rivals[0]], 5) / 2,
        known[0].bit_count() / 2,
    ]


class HandFeatures:
    """What depends on the lays made so far and on the card that is given up."""

    def __init__(self, round_: Round, odds: Odds) -> None:
        self._round, self._odds = round_, odds
        self._hand = hand = round_.known[round_.turn]
        self._outlook = Outlook(round_, odds.coming)
        self.promise = {card: self._outlook.promise_without(card) for card in cards_in(hand)}
        self._fits = fits = _fits(round_)
        self._points = points_in(hand)
        self._may_find_a_home = {card: self._chance_of_a_home(card) for card in cards_in(hand)}
        previous = odds.rivals[-1]
        self._likely_thrown = neighbours_of(odds.thrown[previous])
        self._likely_kept = neighbours_of(round_.known[previous])
        has_laid = round_.laid_this_turn or round_.turn in round_.laid_earlier
        kept = hand.bit_count() - 1
        self._common = [
            not has_laid,
            round_.may_lay_off,
            kept / 3 - 1.5,
            kept == 1,
            kept == 2,
            len(round_.melds) / 2,
            sum(odds.with_rival[card] for card in cards_in(fits & ~hand)),
            _total(odds.coming, fits & ~hand) * 3,
        ]

    def without(self, card: Card, discarding: bool = True) -> list[float]:
        """The hand without `card`: after discarding it, or else before a draw from the stock."""
        gone, outlook, coming = 1 << card, self._outlook, self._odds.coming
        chances, wanted = [], []
        for routes in outlook.by_need[1:]:
            total, cards = 0.0, 0
            for used, chance, needed in routes:
                if not used & gone:
                    total += chance
                    cards |= needed
            chances.append(total)
            wanted.append(cards)
        ready = 0
        for cards in outlook.ready:
            if not cards & gone:
                ready |= cards
        loose = self._hand & ~ready & ~gone
        pairs = singles = 0.0
        for used, (chance, _) in outlook.threes.items():
            if used & loose == used:
                if used & used - 1:
                    pairs += chance
                else:
                    singles += chance
        homes = [self._may_find_a_home[other] for other in cards_in(loose)]
        outs = _total(coming, wanted[0])
        nearest = wanted[0] or wanted[1] or wanted[2]
        all_nearest = _total(coming, nearest) + 0.01
        return [
            *self._common,
            log(sum(chances) + 1e-4) / 2 + 1.5,
            outs * 3,
            sqrt(outs) * 2,
            sqrt(chances[1]) * 2,
            sqrt(chances[2]) * 4,
            sqrt(chances[3] + chances[4]) * 6,
            _total(coming, wanted[1] & ~wanted[0]),
            _total(coming, wanted[2] & ~wanted[1] & ~wanted[0]) / 2,
            ready.bit_count() / 3,
            len(homes) / 3 - 1,
            len(homes) == 1,
            pairs * 2,
            singles * 4,
            sum(homes) * 2,
            min(homes, default=0.0) * 4,
            (self._points - _POINTS[card]) / 20 - 1.5,
            points_in(loose) / 15 - 1,
            _total(self._odds.soon, wanted[0]) * 3,
            _total(self._odds.soon, wanted[1] & ~wanted[0]),
            _total(coming, nearest & self._likely_thrown) / all_nearest,
            _total(coming, nearest & self._likely_kept) / all_nearest,
            *(self._gift(card) if discarding else (1.0, 0.0, 0.0, 0.0, 0.0, 0.0)),
        ]

    def _gift(self, card: Card) -> tuple[float, ...]:
        """How much use the next player may have for this discard."""
        round_, holds = self._round, self._odds.with_next
        makes_a_meld = sum(holds[first] * holds[second] for first, second in _pairs(round_.rules)[card])
        return (
            0.0,
            sqrt(min(makes_a_meld, 1.0)) * 2,
            self._fits >> card & 1,
            min((NEIGHBOURS[card] & round_.known[self._odds.rivals[0]]).bit_count(), 2),
            bool(NEIGHBOURS[card] & self._odds.thrown[self._odds.rivals[0]]),
            _POINTS[card] / 5 - 1.3,
        )

    def _chance_of_a_home(self, card: Card) -> float:
        """Roughly, the chance that a rival lays something that the card fits."""
        holds, book = self._odds.with_rival, melds_under(self._round.rules)
        chance = sum(holds[a] * holds[b] * holds[c] for a, b, c in _homes(self._round.rules)[card])
        for meld in self._round.melds:
            if bridge := meld.fits & NEIGHBOURS[card] & ~self._hand:
                between = bridge.bit_length() - 1
                chance += holds[between] * (book[meld.mask | 1 << between].fits >> card & 1)
        return min(chance, 0.6)


def _fits(round_: Round) -> Mask:
    cards = 0
    for meld in round_.melds:
        cards |= meld.fits
    return cards


def _total(chances: Sequence[float], cards: Mask) -> float:
    return sum(map(chances.__getitem__, cards_in(cards))) if cards else 0.0


@cache
def _pairs(rules: Rules) -> list[list[tuple[Card, ...]]]:
    return [[cards_in(pair) for pair in partners(rules)[card]] for card in DECK]


@cache
def _homes(rules: Rules) -> list[list[tuple[Card, ...]]]:
    """For each card, the melds of three that it fits."""
    threes = [meld for meld in melds_under(rules).values() if len(meld.cards) == 3]
    return [[meld.cards for meld in threes if meld.fits >> card & 1] for card in DECK]
