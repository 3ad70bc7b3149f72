import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from rummy_lan.store.profiles import Profiles
from rummy_lan.table.errors import SaveError
from tests.table.test_text import DIFFERENT_NAMES


def test_a_profile_keeps_its_key_and_preferences_whatever_the_spelling():
    first = Profiles().claim("Zoë Ann")
    first.preferences.sort = "rank"
    first.save_preferences()
    first.close()
    again = Profiles().claim(" zoe\u0308-  ANN")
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


@pytest.mark.parametrize(("one", "other"), DIFFERENT_NAMES)
def test_names_that_look_different_are_different_profiles(one, other):
    for name in (one, other, one, other):
        profile = Profiles().claim(name)
        profile.close()
        assert profile.name == name
    assert len({profile.identity.key for profile in Profiles().all()}) == 2


def test_a_new_name_that_only_lacks_an_accent_is_told_of_the_other():
    told = []
    Profiles().claim("José").close()
    for _ in range(2):
        Profiles(told.append).claim("Jose").close()
    assert told == ['Jose is a new player here. To play as José, use --name "José".']


@pytest.mark.parametrize(
    ("folder", "name", "default"),
    [("p-रम", "राम", "रीमा"), ("p-jose", "José", "jose"), ("p-f09f9880", "😀", "😀"), ("p-ann", "Annie", "Ann")],
)
def test_a_released_folder_opens_as_the_default_that_it_was(home, folder, name, default):
    (home / "profiles" / folder).mkdir(parents=True)
    (home / "profiles" / folder / "key.json").write_text(f'{{"name": "{name}", "secret": "{"A" * 43}="}}', "utf-8")
    (home / "default").write_text(default, "utf-8")
    assert Profiles().claim(None).name == name and len(Profiles().all()) == 1


def test_terminals_that_start_at_once_share_one_key_for_a_name(home):
    with ThreadPoolExecutor(4) as pool:
        claimed = list(pool.map(lambda _: Profiles().claim("Ann"), range(4)))
    assert len({profile.name for profile in claimed}) == 4
    assert all(Profiles().find(profile.name).identity.key == profile.identity.key for profile in claimed)


@pytest.mark.parametrize("content", [None, b"", b"{", b'{"name": "Ann", "secret": "AAAA"}', b'{"name": "\xff"}'])
def test_a_missing_or_damaged_key_is_never_replaced_and_the_advice_works(content):
    first = Profiles().claim("Ann")
    first.close()
    key_file = first.folder / "key.json"
    backup = key_file.read_bytes()
    key_file.unlink() if content is None else key_file.write_bytes(content)
    for use in (Profiles().claim, Profiles().find):
        with pytest.raises(SaveError, match=r"key\.json.*Restore it.*rename the folder"):
            use(None)
    assert (key_file.read_bytes() if key_file.exists() else None) == content
    aside = first.folder.rename(first.folder.with_name("old"))
    with closing(Profiles().claim(None)) as fresh:
        assert fresh.identity.key != first.identity.key
    shutil.rmtree(first.folder)
    aside.rename(first.folder)
    key_file.write_bytes(backup)
    assert Profiles().find(None).identity.key == first.identity.key


@pytest.mark.parametrize("content", [b"", bytes(3), b"A\xff\xfe"])
def test_a_damaged_default_name_is_asked_for_again(home, content):
    Profiles().claim("Ann").close()
    (home / "default").write_bytes(content)
    assert Profiles().default_name is None


def test_a_damaged_lock_file_does_not_keep_its_owner_out():
    first = Profiles().claim("Ann")
    first.close()
    (first.folder / "lock").write_bytes(b"garbage!" * 600)
    assert Profiles().claim("Ann").name == "Ann"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"screen_reader": true,\n"table": {"pace": 2,}, "sort": "rank",}', "line 2"),
        ('{"screen_reader": true, "bell": "no", "table": {"pace": 2}, "sort": "rank"}', "$.bell"),
        ('{"screen_reader": true, "table": {"pace": 2}, "sort": "rank", "lessons_d', "line 1"),
    ],
)
def test_damaged_preferences_are_named_and_lose_nothing(text, cause):
    told = []
    profile = Profiles(told.append).claim("Ann")
    path = profile.folder / "preferences.json"
    path.write_text(text)
    kept = profile.preferences
    assert (kept.screen_reader, kept.sort, kept.table.pace) == (True, "rank", 2)
    assert len(told) == 1 and str(path) in told[0] and cause in told[0] and "preferences-damaged-1.json" in told[0]
    profile.save_preferences()
    assert path.with_name("preferences-damaged-1.json").read_text() == text
    assert Profiles(told.append).find("Ann").preferences == kept and len(told) == 1


def test_a_data_folder_that_cannot_be_made_gets_a_message(home):
    home.write_text("a file")
    with pytest.raises(SaveError, match="RUMMY_HOME"):
        Profiles().claim("Ann")


def test_a_name_also_means_the_profiles_made_for_its_other_terminals():
    for profile in [Profiles().claim(name) for name in ("Ann", "Ann", "Ben")]:
        profile.close()
    assert [profile.name for profile in Profiles().ranked("ann", lambda each: len(each.name))] == ["Ann 2", "Ann"]
