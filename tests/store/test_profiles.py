import os

import pytest

from rummy_lan.store.profiles import Profiles
from rummy_lan.table.errors import SaveError


def test_a_profile_keeps_its_key_and_preferences_whatever_the_spelling():
    first = Profiles().claim("Zoë Ann")
    first.preferences.sort = "rank"
    first.save_preferences()
    first.close()
    again = Profiles().claim(" zoe  ANN")
    assert (again.name, again.identity.key, again.preferences.sort) == ("Zoë Ann", first.identity.key, "rank")


def test_a_second_terminal_gets_another_profile_and_reading_takes_no_lock():
    first, second = Profiles().claim("Ann"), Profiles().claim(None)
    assert (second.name, Profiles().find(None).name) == ("Ann 2", "Ann")
    assert first.identity.key != second.identity.key


def test_a_first_run_uses_the_login_name(monkeypatch):
    monkeypatch.setenv("LOGNAME", "sam")
    assert Profiles().claim(None).name == "Sam"


@pytest.mark.parametrize("name", ["../../up", "CON", "😀", ".", "山" * 32])
def test_any_name_stays_inside_the_data_folder(home, name):
    profile = Profiles().claim(name)
    assert (profile.name, profile.folder.parent) == (name, home / "profiles")


@pytest.mark.skipif(os.name == "nt", reason="POSIX permissions")
def test_only_its_owner_can_read_a_profile():
    assert Profiles().claim("Ann").folder.stat().st_mode & 0o077 == 0


def test_a_damaged_key_is_reported_and_never_replaced():
    key_file = Profiles().claim("Ann").folder / "key.json"
    key_file.write_text("{")
    with pytest.raises(SaveError, match="Restore it"):
        Profiles().claim("Ann")
    assert key_file.read_text() == "{"


def test_a_data_folder_that_cannot_be_made_gets_a_message(home):
    home.write_text("a file")
    with pytest.raises(SaveError, match="RUMMY_HOME"):
        Profiles().claim("Ann")
