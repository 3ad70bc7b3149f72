import re

import pytest

from rummy_lan.bots import advise, make_bot, second_guess
from rummy_lan.rules import DECK, DRAW, parse_cards, parse_move, way_out
from rummy_lan.rules.cards import RANK_NAMES, mask_of
from rummy_lan.rules.melds import melds_under

from ..positions import position
from .play import mixed_positions


def card(text):
    return parse_cards(text)[0]


class Claims:
    """Checks each clause of a reason against the whole round, hidden cards and all."""

    def __init__(self, round_, move):
        self.round, self.move, self.hand = round_, move, round_.hand(round_.turn)
        self.gone = [*round_.discards, *(laid for meld in round_.melds for laid in meld.cards)]
        self.can_rummy = round_.turn not in round_.laid_earlier
        self.can_lay = any(legal.kind in ("meld", "layoff") for legal in round_.legal_moves())

    def is_meld(self, *cards):
        return len(set(cards)) == len(cards) and mask_of(cards) in melds_under(self.round.rules)

    def one_short(self, first, second):
        return second in self.hand and any(self.is_meld(first, second, c) for c in DECK if c not in self.gone)

    def makes_a_meld(self, new):
        return any(self.is_meld(new, first, second) for first in self.hand for second in self.hand)

    def goes_out(self, how):
        after = self.round.play(self.move)
        return (after.ending == "out" or way_out(after.view(self.round.turn))) and (how == "rummy") == self.can_rummy

    def has_a_use(self, new):
        fits = any(self.is_meld(new, *meld.cards) for meld in self.round.melds)
        return fits or any(self.one_short(new, held) for held in self.hand)

    def checks(self):
        round_, cards = self.round, self.move.cards
        rivals = [size for seat, size in enumerate(round_.hand_sizes) if seat != round_.turn]
        return {
            r"(?:with \w+ )?you can go (out|rummy) this turn(?:, for double points)?": self.goes_out,
            r"the turned-over stock has (\w+) on top": lambda top: round_.turnovers and round_.stock[0] == card(top),
            r"(\w+) makes a meld with (.+)": lambda new, held: (
                self.is_meld(card(new), *parse_cards(held)) and set(parse_cards(held)) <= set(self.hand)
            ),
            r"(\w+) fits meld (\d)": lambda new, n: self.is_meld(card(new), *round_.melds[int(n) - 1].cards),
            r"(\w+) is one card short of a meld with (.+)": lambda new, held: all(
                self.one_short(card(new), card(other)) for other in held.split(" or ")
            ),
            r"(\w+) makes no meld with your cards": lambda new: not self.makes_a_meld(card(new)),
            r"(\w+) has a use, but the stock looks the better chance": lambda new: self.has_a_use(card(new)),
            r"(\w+) gives your hand better ways to go out": lambda new: card(new) == round_.upcard,
            r"(?:it sheds )?(\d+) points?": lambda points: int(points) == sum(shed.points for shed in cards),
            r"(two|three) (\w+) are gone": lambda count, ranks: (
                ranks.startswith(RANK_NAMES[cards[0].rank - 1])
                and sum(other.rank == cards[0].rank for other in self.gone) == {"two": 2, "three": 3}[count]
            ),
            r"it is not close to a meld with your other cards": lambda: (
                not any(self.one_short(cards[0], held) for held in self.hand)
            ),
            r"it looks the easiest card to spare": lambda: self.move.kind == "discard",
            r"what you could lay can wait": lambda: self.can_lay,
            r"lay nothing yet, to keep the chance of going rummy": lambda: (
                self.can_lay and round_.turn not in round_.play(self.move).laid_earlier
            ),
            r"another player is down to (\d) cards?": lambda count: int(count) in rivals,
            r"you can no longer go rummy": lambda: not self.can_rummy,
        }


def test_every_clause_of_every_reason_is_true():
    kinds_checked = set()
    for round_ in mixed_positions():
        advice = advise(round_.view(round_.turn))
        checks = Claims(round_, advice.move).checks()
        for clause in re.split(", and |; ", advice.reason):
            (pattern,) = [pattern for pattern in checks if re.fullmatch(pattern, clause)]
            assert checks[pattern](*re.fullmatch(pattern, clause).groups()), (advice, round_)
            kinds_checked.add(pattern)
    assert len(kinds_checked) >= 13


def test_a_hint_is_the_experts_move_and_is_never_second_guessed():
    for round_ in list(mixed_positions())[::15]:
        view = round_.view(round_.turn)
        assert advise(view).move == make_bot("expert").choose(view)
        assert second_guess(view, advise(view).move) is None


def test_a_hint_counts_the_cards_that_are_gone():
    view = position("KD 5H 6H 5C", melds=["JS QS KS", "JC QC KC"], laid_earlier=frozenset({0})).view(0)
    assert str(advise(view)) == "discard KD: 10 points, and two kings are gone"


def test_a_missed_way_out_is_second_guessed():
    view = position("7H 7D 2S", upcard="7C", drawn=False).view(0)
    assert str(second_guess(view, DRAW)) == "take: with 7C you can go rummy this turn, for double points"


@pytest.mark.parametrize("first", ["meld 7H 7D 7C", "meld 2S 3S 4S"])
def test_the_order_of_lays_is_not_second_guessed(first):
    assert second_guess(position("7H 7D 7C 2S 3S 4S KD").view(0), parse_move(first)) is None


def test_only_a_discard_that_costs_something_is_second_guessed():
    view = position("2S 3S 4S 5S 7H 8H KD QC").view(0)
    verdicts = [second_guess(view, parse_move(f"discard {thrown}")) for thrown in ("KD", "QC", "3S")]
    assert [verdict is not None for verdict in verdicts] == [False, False, True]
