import random
import subprocess
import sys
from itertools import islice

import pytest
from msgspec.structs import replace

from rummy_lan.bots import LEVELS, make_bot
from rummy_lan.bots.match import Arena, Match, Tally
from rummy_lan.rules import DRAW, TAKE, parse_cards, parse_move, way_out
from rummy_lan.rules.cards import cards_in, mask_of

from ..positions import CLASSIC, position, random_round, shuffled
from .play import HOUSE_RULES, mixed_positions, positions_of


def choice(level, round_):
    return make_bot(level, 1).choose(round_.view(round_.turn))


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("rules", HOUSE_RULES)
def test_every_level_can_step_into_any_position(level, rules):
    for round_ in islice(random_round(rules, seed=3), 0, 200, 5):
        if round_.result is None:
            assert choice(level, round_) in round_.legal_moves()


def with_hidden_cards_shuffled(round_, chance):
    rivals = [seat for seat in range(round_.rules.seats) if seat != round_.turn]
    stock = [] if round_.turnovers else list(round_.stock)
    hidden = stock + [card for seat in rivals for card in cards_in(round_.known[seat] & ~round_.seen)]
    chance.shuffle(hidden)
    known = list(round_.known)
    for seat in rivals:
        known[seat] &= round_.seen
        known[seat] |= mask_of(hidden.pop() for _ in range(round_.hand_sizes[seat] - known[seat].bit_count()))
    return replace(round_, known=tuple(known), stock=tuple(hidden) or round_.stock)


@pytest.mark.parametrize("level", LEVELS)
def test_hidden_cards_change_no_choice(level):
    chance = random.Random(1)
    pairs = [(round_, with_hidden_cards_shuffled(round_, chance)) for round_ in islice(mixed_positions(), 0, None, 12)]
    assert sum(real != other for real, other in pairs) > 40
    assert all(choice(level, real) == choice(level, other) for real, other in pairs)


@pytest.mark.parametrize("level", ["casual", "expert"])
def test_no_way_out_is_missed(level):
    chances = [round_ for round_ in mixed_positions() if way_out(round_.view(round_.turn))]
    assert len(chances) > 10
    for round_ in chances:
        seat = round_.turn
        while round_.turn == seat and not round_.ending:
            round_ = round_.play(choice(level, round_))
        assert round_.result.winner == seat


@pytest.mark.parametrize(
    ("hand", "table", "move"),
    [
        ("7H 7D 2S 9C KD", {"upcard": "7C", "drawn": False}, "take"),
        ("7H 7D 2S 9C KD", {"upcard": "4C", "drawn": False}, "draw"),
        ("7H 7D 2S 9C KD", {"upcard": "4C", "melds": ["AC 2C 3C"], "drawn": False}, "take"),
        ("7H 7D 7C 2S 9C KD", {}, "meld 7H 7D 7C"),
        ("4C 2S 9H KD", {"melds": ["AC 2C 3C"]}, "layoff 4C 1"),
        ("KH KD 2S 9C", {}, "discard 9C"),
    ],
)
def test_casual_follows_the_tips(hand, table, move):
    assert choice("casual", position(hand, **table)) == parse_move(move)


FULL_HANDS = ["AS 3S 5S 8S 10S QS 2C", "AH 3H 5H 8H 10H QH 4C", "AD 3D 5D 8D 10D QD 6C"]


def test_the_expert_holds_a_meld_back_for_rummy():
    assert choice("expert", position("7H 7D 7C JC QC 9C 2H KS", others=FULL_HANDS)).kind == "discard"


def test_the_expert_sheds_points_when_rummy_is_far_off_and_the_others_are_nearly_out():
    melds = ["AS 2S 3S", "4H 5H 6H", "8D 9D 10D", "QS QH QD", "JS JH JD"]
    laid = frozenset({1, 2, 3})
    late = position("KH KD KC 2D 5C 9S 7C 10H", others=["3C", "4D", "6S"], melds=melds, laid_earlier=laid)
    assert choice("expert", replace(late, scores=(150, 150, 150, 150))) == parse_move("meld KH KD KC")


@pytest.mark.parametrize(("gone", "kept"), [("9S 9C", "5"), ("5S 5C", "9")])
def test_the_expert_gives_up_the_pair_whose_cards_are_gone(gone, kept):
    round_ = position("AC 2C 3C 4C 9H 9D 5H 5D", others=["KS KH", "QS QH", "JS JH"], upcard="KD", turnovers=1)
    buried = parse_cards(gone)
    stock = tuple(card for card in round_.stock if card not in buried)
    stock = tuple(sorted(stock, key=lambda card: card.rank not in (5, 9)))
    stock = (*stock[2:4], stock[4], *stock[:2], *stock[5:])
    round_ = replace(round_, stock=stock, discards=(*buried, *round_.discards), seen=round_.seen | mask_of(buried))
    move = choice("expert", round_)
    while move.kind != "discard":
        move = choice("expert", round_ := round_.play(move))
    assert str(move.cards[0])[0] == {"5": "9", "9": "5"}[kept]


@pytest.mark.parametrize(("top", "move"), [("7C", DRAW), ("KC", TAKE)])
def test_the_expert_knows_the_top_of_a_turned_over_stock(top, move):
    round_ = position("7H 7D 2S 3S 4S 5S QD", upcard="8H", stock=top, drawn=False, turnovers=1)
    assert choice("expert", round_) == move


@pytest.mark.parametrize(("stronger", "weaker", "games"), [("casual", "beginner", 8), ("expert", "casual", 12)])
def test_each_level_outscores_the_one_below(stronger, weaker, games):
    match = Match(CLASSIC.changed(rounds=3), (stronger, weaker, weaker, weaker), 1, shuffled)
    tallies = [Tally() for _ in match.entrants]
    for number in range(games):
        game = Arena(match).play(number).game
        for seat, entrant in enumerate(match.seating(number)):
            tallies[entrant].add(game, seat)
    assert tallies[0].points > 1.5 * sum(tally.points for tally in tallies[1:]) / 3


def test_a_table_of_experts_finishes_its_rounds():
    assert [positions_of(("expert",), CLASSIC, seed)[-1].ending for seed in range(3)] == ["out"] * 3


def test_the_built_in_bots_load_no_heavy_library():
    code = "import sys, rummy_lan.bots; print({'numpy', 'multiprocessing', 'subprocess'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
