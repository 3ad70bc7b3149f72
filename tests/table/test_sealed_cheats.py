"""Misbehaving hosts and guests against honest ones, under the sealed deal."""

from itertools import combinations
from math import prod

import pytest

from rummy_lan.fair import group
from rummy_lan.fair.sealed_deal import SealedDeal, _Secrets
from rummy_lan.fair.shuffle import shuffle
from rummy_lan.rules import DECK, Result
from rummy_lan.table.guest import events
from rummy_lan.table.protocol import limits
from rummy_lan.table.protocol.entries import Abandon, Dispute, Play, Score
from rummy_lan.table.protocol.messages import Begin, Submit
from tests.table.cheating import by_host, forge, rewrite_shares
from tests.table.world import ONE_ROUND, first_round, move, seated, take_a_turn

TWO_SEATS = ONE_ROUND.changed(seats=2)
OFF_THE_CURVE = next(point for n in range(9) if not group.is_point(point := n.to_bytes(32, "big")))


def points_of(data):
    return [data[start : start + 32] for start in range(0, len(data), 32)]


def table_with_a_cheat(stage, change, **table):
    """Bob is the last to shuffle and to lock."""
    world, ann, bob = seated("Bob", start=False, sealed=True, **{"rules": TWO_SEATS, **table})
    rewrite_shares(bob, stage, lambda data: b"".join(change(points_of(data), bob)))
    ann.session.ask(Begin())
    return world, ann, bob


@pytest.mark.parametrize(
    ("stage", "change", "reason"),
    [
        ("shuffle", lambda points, _: [OFF_THE_CURVE, *points[1:]], "not on the curve"),
        ("shuffle", lambda points, _: [points[1], *points[1:]], "duplicate"),
        ("shuffle", lambda points, _: points[1:], "wrong number"),
        ("lock", lambda points, _: [*points[:-1], OFF_THE_CURVE], "not on the curve"),
        ("lock", lambda points, _: points[:52], "wrong number"),
        ("play", lambda keys, _: keys[::-1], "position key"),
        ("play", lambda keys, _: [bytes(32), *keys[1:]], "position key"),
    ],
)
def test_a_bad_point_count_or_key_is_refused_on_receipt(stage, change, reason):
    world, ann, bob = table_with_a_cheat(stage, change)
    world.run(until=lambda: bob.seen(events.Refusal))
    assert reason in bob.seen(events.Refusal)[0].reason
    assert (ann.ledger.live.deal.stage, ann.ledger.round) == (stage, None)


def substitute_a_card(points, _):
    return sorted([group.times_generator(12345), *points[1:]])


def fold_anothers_point_into_its_own(points, bob):
    """Position 1 is Bob's. He locks Ann's first card there too, hoping to have it opened for him."""
    secrets = bob.guest.replica.hands.keyholder._secrets
    deck = list(bob.ledger.live.deal.decks[-1])
    deck[1] = deck[0]
    return [*secrets.lock(tuple(deck)), *points[52:]]


def pick_its_own_card(points, bob):
    """As the last to lock, Bob puts a point of his choosing at his own position."""
    return [points[0], group.multiply(7, [next(iter(group.card_points()))])[0], *points[2:]]


@pytest.mark.parametrize(
    ("stage", "cheat"),
    [("shuffle", substitute_a_card), ("lock", fold_anothers_point_into_its_own), ("lock", pick_its_own_card)],
)
def test_the_audit_names_whoever_spoiled_the_deck(stage, cheat):
    world, ann, _ = table_with_a_cheat(stage, cheat)
    outcome = first_round(world, ann)
    assert str(outcome.verdict).startswith(f"failed: Bob did not {stage}")
    assert outcome.result == Result()


def test_the_last_to_post_their_keys_still_disputes_a_spoiled_hand():
    world, ann, bob = table_with_a_cheat("lock", lambda points, _: [group.times_generator(7), *points[1:]], auto=False)
    assert str(first_round(world, ann).verdict) == "failed: Bob did not lock the deck as its seed says"
    assert not bob.seen(events.Moved)


def test_a_false_dispute_names_its_author():
    world, ann, bob = seated("Bob", auto=False, sealed=True)
    bob.say_raw(Submit(bob.ledger.reply_to, bob.ledger.post(1, Dispute([]), bob.identity)))
    assert str(first_round(world, ann).verdict) == "failed: Bob disputed a sound deal"


def test_a_cheat_who_never_reveals_scores_nothing():
    world, ann, bob = table_with_a_cheat("lock", pick_its_own_card)
    world.run(until=lambda: ann.ledger and ann.ledger.live and ann.ledger.live.deal.stage == "play")
    rewrite_shares(bob, "reveal", lambda seed: None)
    outcome = first_round(world, ann)
    assert outcome.verdict.status != "verified" and "Bob" in outcome.verdict.detail
    assert outcome.result.winner != 1


def test_a_card_is_played_only_with_the_key_that_opens_it():
    _, ann, bob = seated("Bob", auto=False, sealed=True)
    take_a_turn(ann)
    move(bob, "draw")
    hands, wished = bob.guest.replica.hands, bob.snapshot.view.unseen[0]
    for position, reason in [(1, "other than the one"), (0, "does not hold")]:
        play = Play("discard", bytes([wished]), 0, hands.keyholder.prove([position]), False)
        bob.say_raw(Submit(bob.ledger.reply_to, bob.ledger.post(1, play, bob.identity)))
        assert reason in bob.seen(events.Refusal)[-1].reason


@pytest.mark.parametrize("body", [by_host(Play("draw", b"", 0, b"", True)), Score(Result()), Abandon()], ids=repr)
def test_no_key_or_seed_leaves_for_a_faked_draw_or_end_of_round(body):
    _, ann, bob = seated("Bob", auto=False, sealed=True)
    take_a_turn(ann)
    sent = []
    bob.tamper = lambda message, _: sent.append(message)
    forge(ann, bob, body)
    bob.world.wait(limits.PING_EVERY)
    assert not [message for message in sent if isinstance(message, Submit)]
    assert bob.snapshot.ending or bob.ledger.outcomes[0].verdict.status == "partly verified"


def withhold_the_seed_of(winner):
    for seed in range(20):
        world, ann, bob = seated("Bob", seed=seed, start=False, sealed=True, rules=TWO_SEATS)
        rewrite_shares(bob, "reveal", lambda seed: None)
        ann.session.ask(Begin())
        world.run(until=lambda ann=ann: ann.ledger and ann.ledger.round and ann.ledger.round.ending)
        end = ann.ledger.round
        if end.ending == "out" and (end.turn == 1) == winner:
            return end, ann.snapshot.view, first_round(world, ann)
    raise AssertionError("no such round")


def test_a_winner_scores_only_once_its_seed_has_passed():
    _, _, outcome = withhold_the_seed_of(winner=True)
    assert (outcome.result, str(outcome.verdict)) == (Result(), "partly verified: not heard from: Bob")


def test_a_loser_without_a_seed_holds_the_highest_cards_unaccounted_for():
    end, view, outcome = withhold_the_seed_of(winner=False)
    hidden = end.hand_sizes[1] - len(end.hand(1))
    points = sum(sorted((card.points for card in view.unseen), reverse=True)[:hidden])
    assert outcome.result.points == (points + sum(card.points for card in end.hand(1))) * (1 + outcome.result.rummy)


def cards_opened_by(host, positions):
    """Tries all that the host's machine has stored, holds and has received on those positions of the deck."""
    ledger = host.table.ledger
    deal, saved = ledger.live.deal, host.games.recall(ledger.log.game)
    seeds = {seed.party: seed.seed for seed in saved.seeds} | deal.seeds
    opened = {
        told.cards[told.positions.index(p)] for told in host.ledger.live.told for p in positions if p in told.positions
    }
    if seeds.keys() == deal.commitments.keys():
        deck = shuffle(deal.game, [seeds[party] for party in deal.parties])
        opened |= {deck[position] for position in positions}
    if isinstance(deal, SealedDeal):
        own = [_Secrets(deal.context, seed) for seed in seeds.values()]
        for position in positions:
            scalars = {
                *deal.position_keys[position].values(),
                *(s.keys[position] for s in own),
                *(s._blind for s in own),
            }
            for size in range(len(scalars) + 1):
                for some in combinations(scalars, size):
                    points = group.multiply(
                        pow(prod(some), -1, group.ORDER), [deck[position] for deck in deal.decks[len(deal.parties) :]]
                    )
                    opened |= {group.card_points()[point] for point in points if point in group.card_points()}
    return {DECK[card] for card in opened}


@pytest.mark.parametrize("sealed", [True, False])
def test_the_hosts_secrets_open_another_persons_hand_only_under_the_default_deal(sealed):
    _, ann, bob = seated("Bob", auto=False, sealed=sealed)
    take_a_turn(ann)
    move(bob, "draw")
    bobs, anns = (list(machine.guest.replica.hands.received(seat)) for seat, machine in ((1, bob), (0, ann)))
    assert cards_opened_by(ann, anns) >= set(ann.snapshot.view.hand)  # the probe works
    if sealed:
        assert cards_opened_by(ann, bobs) & set(bob.snapshot.view.hand) == set()
    else:
        assert cards_opened_by(ann, bobs) == set(bob.snapshot.view.hand)
