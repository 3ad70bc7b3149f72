"""A headless table."""

from rummy_lan.table.protocol import limits
from rummy_lan.table.protocol.messages import Begin, Lock, Ready
from tests.table.world import GONE, always_on, move, play_on


def test_the_longest_seated_person_has_a_headless_tables_controls():
    _, _, bob, cy = always_on("Bob", "Cy")
    assert (bob.snapshot.in_control, cy.snapshot.in_control) == (True, False)
    bob.quit()
    assert cy.snapshot.in_control


def test_a_headless_table_deals_again_only_for_those_who_ask():
    world, pi, bob, cy = always_on("Bob", "Cy", wait_for=2)
    play_on(world)
    bob.auto = cy.auto = False
    bob.ask(Ready())
    assert pi.table.ledger is None
    cy.ask(Ready())
    assert bob.snapshot.phase == "playing"


def test_a_headless_table_puts_a_game_away_when_everyone_goes_and_takes_it_up_on_resume():
    world, pi, bob = always_on("Bob", wait_for=1)
    move(bob, "draw")
    view = bob.snapshot.view
    bob.quit()
    assert pi.table.ledger is None
    pi.crash()
    pi.restart()
    bob.restart()
    world.wait(1)
    assert bob.snapshot.view == view


def test_a_game_put_away_does_not_take_the_lobby_from_others():
    world, pi, bob = always_on("Bob")
    bob.ask(Begin())
    bob.quit()
    cy = world.guest("Cy", pi)
    bob.restart()
    world.wait(1)
    assert (bob.snapshot.phase, cy.snapshot.phase) == ("lobby", "lobby")


def test_an_emptied_table_advertises_that_it_is_open():
    world, pi, bob = always_on("Bob")
    bob.ask(Lock(True))
    assert pi.process.listener.listing.locked
    bob.quit()
    assert not pi.process.listener.listing.locked
    assert world.guest("Cy", pi).snapshot.in_control


def test_a_game_is_dated_by_the_clock_as_it_is_when_the_game_begins():
    world, pi, bob = always_on("Bob")
    pi.clock_offset = 10**9
    bob.ask(Begin())
    assert abs(bob.ledger.start.time - (10**9 + world.now)) < 2


def test_it_gives_way_to_players_who_have_taken_its_game_over():
    world, pi, bob, cy = always_on("Bob", "Cy", wait_for=2)
    pi.cut_off = True
    world.wait(GONE)
    bob.take_over()
    world.wait(5)
    pi.cut_off = False
    world.wait(3)
    assert (pi.table.state, list(pi.games.unfinished()), cy.ledger.host_name) == ("lobby", [], "Bob")


def test_a_game_is_put_away_once_none_of_its_players_has_been_heard_for_two_minutes():
    world, pi, bob = always_on("Bob", wait_for=1)
    bob.cut_off = True
    world.wait(limits.EMPTY_TABLE_WAIT - 10)
    assert pi.table.state == "cut off"
    world.wait(20)
    assert pi.table.state == "lobby"


def test_a_restart_deals_no_rematch_that_nobody_asked_for():
    world, pi, _, _ = always_on("Bob", "Cy", wait_for=2)
    play_on(world)
    pi.restart()
    world.wait(10)
    assert pi.table.state == "lobby" and len(pi.table.roster.players()) == 2


def test_watching_for_a_moment_costs_no_seat_in_a_game_that_was_put_away():
    world, pi, bob = always_on("Bob", wait_for=1)
    bob.quit()
    world.wait(GONE)
    bob.playing = False
    bob.visit(pi.address)
    world.settle()
    bob.quit()
    assert pi.table.roster.holds_seat(bob.identity.key)
