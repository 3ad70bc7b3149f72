import pytest

from rummy_lan.rules import DRAW, IllegalMove
from rummy_lan.table.guest import events
from rummy_lan.table.ledger.record import check_record
from rummy_lan.table.protocol import limits
from rummy_lan.table.protocol.messages import Away, Begin, Pause, Ready
from rummy_lan.table.succession import successors
from tests.table.world import TWO_ROUNDS, World, move, play_on, seated, set_auto, take_a_turn

GONE = limits.SILENT_AFTER + limits.GRACE + 2


def test_a_bot_stands_in_after_the_grace_and_gives_the_seat_back_with_its_hand():
    world, ann, bob = seated("Bob", auto=False)
    take_a_turn(ann)
    bob.cut_off = True
    world.wait(limits.SILENT_AFTER + 1)
    assert (ann.snapshot.seats[1].present, ann.snapshot.view.turn) == (False, 1)
    world.wait(limits.GRACE + 1)
    assert (ann.snapshot.seats[1].stand_in, ann.snapshot.view.turn) == (True, 0)
    bob.cut_off = False
    world.wait(3)
    take_a_turn(ann)
    assert bob.snapshot.can_move
    assert len(bob.snapshot.view.hand) == bob.snapshot.view.hand_sizes[1]


@pytest.mark.parametrize("sealed", [False, True])
@pytest.mark.parametrize("who", [0, 1])
def test_after_a_power_cut_the_same_round_goes_on(who, sealed):
    world, *machines = seated("Bob", auto=False, sealed=sealed)
    take_a_turn(machines[0])
    move(machines[1], "draw")
    views = [machine.snapshot.view for machine in machines]
    machines[who].crash(power_cut=True)
    world.wait(8)
    machines[who].restart()
    world.wait(3)
    assert [machine.snapshot.view for machine in machines] == views
    play_on(world)
    assert machines[1].ledger.outcomes[0].verdict.status == "verified"


def test_the_seat_belongs_to_the_key_not_the_name():
    world, ann, bob = seated("Bob", auto=False)
    bob.quit()
    other = world.guest("Bob", ann)
    assert (other.snapshot.me, other.snapshot.name) == (None, "Bob 2")


def test_a_move_made_as_the_network_drops_is_played_once_it_returns():
    world, ann, bob = seated("Bob", auto=False)
    take_a_turn(ann)
    bob.cut_off = True
    move(bob, "draw")
    world.wait(10)
    bob.cut_off = False
    world.wait(3)
    assert ann.snapshot.view.hand_sizes[1] == 8


def test_a_pause_stops_moves_and_clocks():
    world, ann, bob = seated("Bob", auto=False)
    bob.ask(Pause(True))
    with pytest.raises(IllegalMove, match="paused"):
        ann.guest.play([DRAW])
    bob.quit()
    world.wait(GONE)
    ann.ask(Pause(False))
    assert ann.snapshot.can_move and not ann.snapshot.seats[1].stand_in


@pytest.mark.parametrize("sealed", [False, True])
def test_others_can_lend_a_seat_but_only_its_owner_takes_it_back(sealed):
    _, ann, bob = seated("Bob", auto=False, sealed=sealed)
    ann.ask(Away(True, seat=1))
    take_a_turn(ann)
    assert ann.snapshot.can_move
    ann.ask(Away(False, seat=1))
    assert "Only Bob" in ann.seen(events.Refusal)[0].reason
    bob.ask(Away(False))
    take_a_turn(ann)
    assert bob.snapshot.can_move


def test_there_is_no_turn_timer_unless_asked_for_and_it_costs_one_turn():
    world, ann, _ = seated("Bob", auto=False)
    world.wait(200)
    assert ann.snapshot.can_move
    world, ann, bob = seated("Bob", auto=False, turn_limit=30.0)
    world.wait(31)
    assert bob.snapshot.can_move and not bob.snapshot.seats[0].stand_in


def test_a_host_that_loses_everyone_at_once_pauses():
    world, ann, bob, _ = seated("Bob", "Cy", auto=False)
    ann.cut_off = True
    world.wait(GONE)
    assert ann.snapshot.status.hold.why == "cut off"
    assert not any(seat.stand_in for seat in ann.snapshot.seats)
    ann.cut_off = False
    world.wait(3)
    assert bob.snapshot.status.hold is None


def test_after_resume_no_clock_runs_until_all_are_back_or_the_host_goes_on():
    world, ann, bob, cy = seated("Bob", "Cy", auto=False)
    cy.quit()
    ann.crash()
    ann.restart()
    world.wait(GONE)
    bob.ask(Pause(False))
    assert (bob.snapshot.status.hold.why, bob.snapshot.seats[2].stand_in) == ("resumed", False)
    ann.ask(Pause(False))
    assert ann.snapshot.can_move


def test_a_machine_left_out_of_the_shuffle_does_not_call_the_round_verified():
    world, ann, bob = seated("Bob", start=False)
    bob.cut_off = True
    ann.ask(Begin())
    world.wait(limits.SHUFFLE_WAIT + 1)
    bob.cut_off = False
    world.finish()
    assert str(ann.snapshot.outcomes[0].verdict) == "verified"
    assert str(bob.snapshot.outcomes[0].verdict) == "partly verified: Bob had no part in the shuffle"


def test_a_guest_who_missed_the_end_is_given_it_even_during_the_next_game():
    world, ann, bob = seated("Bob", auto=False)
    bob.cut_off, ann.auto = True, True
    world.finish(ann)
    ann.auto = False
    ann.ask(Begin())
    bob.cut_off = False
    world.wait(3)
    assert [game.over for game in bob.games.summaries()] == [False, True]


def test_a_sealed_round_is_void_if_a_machine_stays_away():
    world, ann, bob = seated("Bob", auto=False, sealed=True)
    bob.cut_off = True
    move(ann, "draw")
    world.wait(limits.SILENT_AFTER + 1)
    assert (ann.snapshot.awaited, ann.snapshot.can_move) == (("Bob",), False)
    ann.auto = True
    world.finish(ann)
    void, played = ann.ledger.outcomes[0], ann.ledger.outcomes[-1]
    assert (str(void.verdict), void.result.winner, void.final) == ("partly verified: not heard from: Bob", None, None)
    assert played.left_out == (1,)


def test_a_sealed_round_gets_its_whole_grace_however_long_the_turn_has_been():
    world, ann, bob = seated("Bob", auto=False, sealed=True)
    take_a_turn(ann)
    world.wait(limits.GRACE + 5)
    bob.cut_off = True
    world.wait(limits.SILENT_AFTER + 1)
    ann.ask(Away(True, seat=1))
    assert not ann.ledger.outcomes


def test_the_hosts_own_move_that_meets_a_pause_is_played_after_it():
    world, ann, bob = seated("Bob", auto=False)
    bob.guest.ask(Pause(True))
    bob.flush()
    move(ann, "draw")
    bob.ask(Pause(False))
    world.wait(2)
    assert bob.snapshot.view.has_drawn


def lose_the_host_in_round_two(**table):
    world, ann, bob, cy = seated("Bob", "Cy", rules=TWO_ROUNDS, start=False, **table)
    ann.guest.ask(Begin())
    world.run(until=lambda: cy.ledger and cy.ledger.game.totals != (0,) * 4 and cy.ledger.round)
    ann.crash()
    world.wait(GONE)
    return world, ann, bob, cy


@pytest.mark.parametrize("table", [{}, {"sealed": True, "private_table": True}])
def test_a_player_takes_over_and_the_others_follow_with_the_scores(table):
    world, _, bob, cy = lose_the_host_in_round_two(**table)
    first_round = cy.ledger.outcomes[0]
    assert bob.snapshot.can_take_over
    bob.take_over()
    world.finish()
    report = check_record(cy.games.record(cy.ledger.log.game))
    assert report.finished and not report.failed
    assert (report.ledger.outcomes[0], report.ledger.host_name) == (first_round, "Bob")
    assert cy.seen(events.HostChanged)[-1] == events.HostChanged("taken over", "Bob")
    assert len(cy.games.summaries()) == 1


def test_the_old_host_comes_back_as_a_guest():
    world, ann, bob, _ = lose_the_host_in_round_two()
    set_auto(world, False)
    bob.take_over()
    world.wait(3)
    ann.visit(ann.bookmark, ann.games.summaries()[0].game)
    world.wait(3)
    assert (ann.snapshot.me, ann.snapshot.seats[0].stand_in, len(ann.snapshot.view.hand)) == (0, False, 7)


def test_a_take_over_collects_a_round_that_only_a_follower_saw_finish():
    world, ann, bob, cy = seated("Bob", "Cy", rules=TWO_ROUNDS, auto=False)
    bob.cut_off, ann.auto, cy.auto = True, True, True
    world.run(until=lambda: cy.ledger.outcomes)
    ann.crash()
    bob.cut_off = False
    world.wait(GONE)
    assert not bob.ledger.outcomes
    first_round = cy.ledger.outcomes[0]
    bob.take_over()
    play_on(world)
    assert bob.ledger.outcomes[0] == first_round


def test_a_take_over_that_lacks_finished_rounds_is_not_followed_even_by_the_old_host():
    world, ann, bob, cy = seated("Bob", "Cy", rules=TWO_ROUNDS, auto=False)
    bob.cut_off, ann.auto, cy.auto = True, True, True
    world.run(until=lambda: cy.ledger.outcomes and cy.ledger.round)
    ann.auto = cy.auto = False
    bob.take_over()
    bob.ask(Pause(False))
    bob.cut_off = False
    for machine in (ann, cy):
        assert not successors(world.listings(), machine.bookmark, machine.ledger, machine.identity.key)


def test_the_first_host_finds_the_game_after_two_take_overs():
    world, ann, bob, cy = lose_the_host_in_round_two()
    set_auto(world, False)
    bob.take_over()
    world.wait(3)
    bob.crash()
    world.wait(GONE)
    cy.take_over()
    cy.ask(Pause(False))
    ann.visit(ann.bookmark, ann.games.summaries()[0].game)
    world.wait(3)
    assert (ann.snapshot.me, ann.ledger.host_name) == (0, "Cy")


def test_nobody_follows_a_spectator_or_while_they_still_have_the_host():
    world, ann, bob, cy = seated("Bob", "Cy", auto=False)
    bob.cut_off = True
    world.wait(GONE)
    bob.take_over()
    bob.cut_off = False
    world.wait(5)
    assert cy.ledger.table == ann.table.id
    di = world.guest("Di", ann, playing=False)
    ann.crash(), bob.crash()
    di.take_over()
    world.wait(GONE)
    assert cy.snapshot.host_lost and not di.snapshot.can_take_over


def always_on(*names, **table):
    world = World()
    pi = world.host("Pi", headless=True, **table)
    return world, pi, *(world.guest(name, pi, auto=False) for name in names)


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


def test_a_stand_ins_move_is_dropped_if_the_person_is_back_first():
    world, ann, bob = seated("Bob", auto=False)
    take_a_turn(ann)
    cue = bob.ledger.cue
    ann.host.play_for_bot(cue, DRAW, world.now)
    assert ann.table.ledger.cue == cue
