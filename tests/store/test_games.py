import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from rummy_lan.store.games import MIGRATIONS, Games
from rummy_lan.store.profiles import Profiles
from rummy_lan.table.errors import SaveError
from rummy_lan.table.ledger.record import check_record
from rummy_lan.table.saves import NewEntries, Seed

FIXTURES = Path(__file__).parents[1] / "fixtures"
GAME = bytes(16)


@pytest.fixture
def path(tmp_path):
    with closing(Games(tmp_path / "games.sqlite")) as games:
        games.save([NewEntries(GAME, 0, [b"first"]), Seed(GAME, b"context", -1, b"seed")])
    return tmp_path / "games.sqlite"


def test_what_was_saved_is_there_after_reopening(path):
    saved = Games(path).recall(GAME)
    assert (saved.entries, saved.seeds) == ([b"first"], [Seed(GAME, b"context", -1, b"seed")])


def test_a_full_disk_gets_a_message_and_loses_nothing(path):
    games = Games(path)
    games._db.execute("PRAGMA max_page_count = 1")  # SQLite's own way to be out of room
    with pytest.raises(SaveError, match="free some space"):
        games.save([NewEntries(GAME, 1, [b"second"]), NewEntries(GAME, 2, [bytes(100_000)])])
    assert Games(path).recall(GAME).entries == [b"first"]


def test_an_entry_is_never_overwritten(path):
    with pytest.raises(SaveError):
        Games(path).save([NewEntries(GAME, 0, [b"another"])])
    assert Games(path).recall(GAME).entries == [b"first"]


@pytest.mark.parametrize("start", [0, 4096])
def test_a_damaged_store_gets_a_message_and_is_left_as_it_is(path, start):
    damaged = path.read_bytes()[:start] + b"garbage!" * 8000
    path.write_bytes(damaged)
    with pytest.raises(SaveError, match="damaged"):
        Games(path).recall(GAME)
    assert path.read_bytes() == damaged


def test_a_damaged_entry_is_not_blamed_on_the_host(path):
    with pytest.raises(SaveError, match="saved game is damaged"):
        Games(path).recall(GAME).ledger()


def test_a_newer_schema_asks_for_an_upgrade(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute(f"PRAGMA user_version = {len(MIGRATIONS) + 1}")
    with pytest.raises(SaveError, match="Upgrade"):
        Games(path)


@pytest.mark.parametrize("record", ["record-1.rummy", "record-1-sealed.rummy"])
def test_a_record_of_version_1_still_verifies(record):
    report = check_record((FIXTURES / record).read_bytes())
    assert report.finished and {outcome.verdict.status for outcome in report.ledger.outcomes} == {"verified"}


def test_a_profile_of_version_1_still_opens_whole(home):
    shutil.copytree(FIXTURES / "home-1", home)
    profile = Profiles().find(None)
    unfinished, finished = profile.games.summaries()
    assert (profile.name, profile.preferences.table.rules.rounds) == ("Ann", 1)
    assert finished.seats[1].player.key == profile.identity.key
    assert check_record(profile.games.record(finished.game)).finished
    assert profile.last_unfinished()[1] == unfinished
    assert profile.games.saved_table(unfinished.table).game == unfinished.game
    assert profile.games.address(finished.table) and len(profile.games.recall(unfinished.game).seeds) == 2
