"""A host whose store is restored from a backup catches up from its guests."""

import pytest

from rummy_lan.table.ledger.record import check_record
from rummy_lan.table.protocol import limits
from rummy_lan.table.protocol.messages import Begin
from tests.table.world import (
    GONE,
    LONG_GAME,
    TWO_ROUNDS,
    always_on,
    play_on,
    seated,
    set_auto,
    take_a_turn,
    until_round,
)


def restore(world, host, backup):
    host.games = backup
    host.restart()
    world.wait(limits.SILENT_AFTER + 3)


@pytest.mark.parametrize("sealed", [False, True])
def test_a_backup_from_this_round_plays_on_from_the_same_hands(sealed, monkeypatch):
    monkeypatch.setattr("rummy_lan.table.ledger.log.CATCH_UP_PIECE", 4000 if sealed else 600)
    world, ann, bob = seated("Bob", auto=False, sealed=sealed)
    backup = ann.games.backup()
    for machine in (ann, bob, ann):
        take_a_turn(machine)
    views = ann.snapshot.view, bob.snapshot.view
    restore(world, ann, backup)
    assert (ann.snapshot.view, bob.snapshot.view) == views
    play_on(world)
    assert bob.ledger.outcomes[0].verdict.status == "verified"


@pytest.mark.parametrize("sealed", [False, True])
def test_a_backup_from_an_earlier_round_keeps_the_scores_and_voids_this_round_with_no_blame(sealed):
    world, ann, bob = seated("Bob", auto=False, sealed=sealed, rules=TWO_ROUNDS)
    backup = ann.games.backup()
    set_auto(world, True)
    world.run(until=lambda: any(bob.ledger.game.totals) and bob.ledger.round)
    set_auto(world, False)
    world.settle()
    rounds = bob.ledger.outcomes[:]
    restore(world, ann, backup)
    *kept, void = bob.ledger.outcomes
    assert kept == rounds and (void.result.winner, void.verdict.status) == (None, "partly verified")
    assert "restoring a backup" in void.verdict.detail
    play_on(world)
    assert not check_record(bob.games.record(bob.ledger.log.game)).failed


def test_the_host_signs_nothing_until_the_guest_with_the_most_is_back():
    world, ann, bob, cy = seated("Bob", "Cy", auto=False)
    backup, bob.cut_off = ann.games.backup(), True
    take_a_turn(ann)
    entries = cy.ledger.log.entries[:]
    bob.cut_off, cy.cut_off = False, True
    restore(world, ann, backup)
    world.wait(GONE)
    assert ann.table.state == "resuming" and ann.ledger.log.entries == bob.ledger.log.entries != entries
    cy.cut_off = False
    world.wait(3)
    assert bob.ledger.log.entries == entries and bob.snapshot.can_move


def test_an_always_on_table_gets_back_a_game_that_began_after_its_backup():
    world, pi, bob = always_on("Bob")
    backup = pi.games.backup()
    bob.ask(Begin())
    take_a_turn(bob)
    game = bob.ledger.log.game
    restore(world, pi, backup)
    play_on(world)
    assert bob.ledger.log.game == game and bob.ledger.game.over


def test_a_guest_who_comes_back_by_joining_is_waited_for_like_one_who_resumes():
    world, ann, bob = seated("Bob", auto=False, rules=LONG_GAME)
    backup = ann.games.backup()
    until_round(world, bob, 3)
    bob.quit()
    restore(world, ann, backup)
    bob.visit(ann.address)
    world.wait(3)
    assert bob.snapshot.ending is None and len(ann.ledger.outcomes) >= 2
