"""Draws positions for tests: name the cards that matter, and the rest of the deck fills in."""

import random

from msgspec.structs import replace

from rummy_lan.rules import DECK, RULESETS, Round, parse_cards, parse_move
from rummy_lan.rules.cards import mask_of
from rummy_lan.rules.melds import melds_under

CLASSIC, QUICK = RULESETS["classic"], RULESETS["quick"]


def position(hand, *, others=None, melds=(), upcard=None, stock="", rules=CLASSIC, drawn=True, **fields):
    """Seat 0 is to move and, unless `drawn` is false, has drawn."""
    named = parse_cards(" ".join([hand, *(others or ()), *melds, upcard or "", stock]))
    assert len(set(named)) == len(named)
    spare = [card for card in DECK if card not in named]
    hands = [parse_cards(text) for text in (hand, *(others or ()))]
    while others is None and len(hands) < rules.seats:
        hands.append([spare.pop() for _ in range(3)])
    top = parse_cards(upcard)[0] if upcard else spare.pop()
    laid = tuple(melds_under(rules)[mask_of(parse_cards(meld))] for meld in melds)
    start = Round(
        rules=rules.changed(seats=len(hands)),
        dealer=len(hands) - 1,
        scores=(0,) * len(hands),
        turn=0,
        known=tuple(map(mask_of, hands)),
        hand_sizes=tuple(map(len, hands)),
        stock=(*parse_cards(stock), *spare),
        discards=(top,),
        seen=1 << top | sum(meld.mask for meld in laid),
        melds=laid,
        has_drawn=drawn,
    )
    return replace(start, **fields)


def after(round_, *moves):
    for move in moves:
        round_ = round_.play(parse_move(move))
    return round_


def shuffled(seed):
    return random.Random(seed).sample(DECK, 52)


def random_round(rules, seed):
    """Every position of one round of random play, to its end."""
    chance, round_ = random.Random(seed), Round.deal(rules, shuffled(seed))
    yield round_
    while round_.result is None:
        round_ = round_.play(chance.choice(round_.legal_moves()))
        yield round_
