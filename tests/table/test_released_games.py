"""Games that were saved in mid-round by each released version play on from the same hands."""

import shutil
from contextlib import ExitStack, closing

import pytest

from rummy_lan.rules.cards import notation
from rummy_lan.store.profiles import Profiles
from rummy_lan.table.ledger.record import check_record
from tests.store.test_games import FIXTURES
from tests.table.world import World, play_on

HANDS = {"home-1-sealed": ("8S 4H 8H 2D QD AC 10C", "7S JS 9H 10H AD 7D 2C 3C")}


@pytest.mark.parametrize("fixture", HANDS)
def test_a_sealed_round_plays_on_and_every_round_is_verified(fixture, home):
    shutil.copytree(FIXTURES / fixture, home)
    world = World()
    with ExitStack() as profiles:
        for name in ("Ann", "Bob"):
            machine, profile = world.machine(name, auto=False), profiles.enter_context(closing(Profiles().claim(name)))
            machine.identity, machine.games = profile.identity, profile.games
            machine.restart()
        world.wait(2)
        assert tuple(notation(machine.snapshot.view.hand) for machine in world.machines) == HANDS[fixture]
        play_on(world)
        report = check_record(machine.games.record(machine.ledger.log.game))
    assert report.finished and {outcome.verdict.status for outcome in report.ledger.outcomes} == {"verified"}
