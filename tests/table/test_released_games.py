"""Games that were saved in mid-round by each released version play on from the same hands."""

import shutil
from contextlib import ExitStack, closing

import pytest

from rummy_lan.rules.cards import notation
from rummy_lan.store.profiles import Profiles
from rummy_lan.table.errors import BadRecord, SaveError
from rummy_lan.table.ledger.record import check_record
from rummy_lan.table.protocol import limits
from tests.store.test_games import FIXTURES
from tests.table.world import World, play_on, seated

HANDS = {
    "home-1-sealed": ("8S 4H 8H 2D QD AC 10C", "7S JS 9H 10H AD 7D 2C 3C"),
    "home-2": ("6S 7S 5H 7H 9H 10H 2D", "AS 3S 5S 8S 3H 4H 6D QD"),
}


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


def test_a_log_of_a_later_format_asks_for_an_upgrade_and_a_later_protocol_changes_nothing(monkeypatch):
    _, ann = seated(auto=False)
    game = ann.ledger.log.game
    monkeypatch.setattr(limits, "PROTOCOL_VERSION", limits.PROTOCOL_VERSION + 1)
    assert ann.games.recall(game).ledger().round == ann.ledger.round
    monkeypatch.setattr("rummy_lan.table.ledger.fold.LOG_VERSION", 1)
    with pytest.raises(SaveError, match="Upgrade"):
        ann.games.recall(game).ledger()
    with pytest.raises(BadRecord, match="Upgrade"):
        check_record(ann.games.record(game))
