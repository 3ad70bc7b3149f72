import os
from pathlib import Path

import pytest

from rummy_lan.cli import main
from rummy_lan.runtime.recorder import Recorder
from rummy_lan.store.profiles import Profiles
from rummy_lan.table.errors import SaveError
from rummy_lan.table.ledger.record import MAX_RECORD, check_record
from tests.ui.games import finished, install

RECORD = (Path(__file__).parents[1] / "fixtures" / "record-1.rummy").read_bytes()


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("command", [["play", "--plain", "--record"], ["replay", "--yes", "--export"]])
@pytest.mark.parametrize("kind", ["text", "fifo"])
def test_only_a_record_is_replaced(capsys, command, kind):
    if kind == "fifo" and not hasattr(os, "mkfifo"):
        pytest.skip("this system has no named pipes among its files")
    install(finished())
    notes = Path("notes")
    notes.write_text("a rummy-lan record is due") if kind == "text" else os.mkfifo(notes)
    before = notes.stat()
    assert main([*command, "notes"]) != 0 and "is not a Rummy record" in capsys.readouterr().err
    assert os.path.samestat(notes.stat(), before) and notes.stat().st_size == before.st_size


def test_an_export_replaces_a_record_only_when_told_to():
    install(finished())
    Path("old").write_bytes(RECORD)
    assert main(["replay", "--export", "old"]) != 0 and Path("old").read_bytes() == RECORD
    assert main(["replay", "--export", "old", "--yes"]) == 0 and Path("old").read_bytes() != RECORD


def test_a_rematch_has_a_file_of_its_own_and_replaces_only_a_record(tmp_path):
    Path("game.rummy").write_bytes(RECORD)
    Path("game-3.rummy").write_text("notes")
    recorder, (first, second, third) = Recorder(tmp_path / "game.rummy"), map(finished, range(3))
    for machine, name in (first, "game.rummy"), (second, "game-2.rummy"):
        recorder.write(machine.games, machine.ledger)
        assert check_record(Path(name).read_bytes()).ledger.log.game == machine.ledger.log.game
    with pytest.raises(SaveError, match="--export FILE"):
        recorder.write(third.games, third.ledger)
    assert Path("game-3.rummy").read_text() == "notes"


def test_a_name_that_starts_with_a_tilde_is_a_files_name(capsys):
    install(finished())
    assert main(["verify", "~game.rec"]) == 2 and "Cannot read ~game.rec" in capsys.readouterr().err
    assert main(["replay", "--export", "~game.rec"]) == main(["verify", "~game.rec"]) == 0


def test_a_file_over_the_limit_is_refused(capsys):
    Path("huge").write_bytes(RECORD)
    os.truncate("huge", MAX_RECORD + 1)
    assert main(["verify", "huge"]) == 1 and "the limit is 128 MB" in capsys.readouterr().err


def test_reading_forgives_a_missing_accent_but_not_another_name(capsys):
    for name in ("José", "राम"):
        Profiles().claim(name).close()
    assert main(["stats", "--json", "--name", "jose"]) == 0 and "Jos\\u00e9" in capsys.readouterr().out
    assert main(["stats", "--name", "रीमा"]) == 2


def test_an_export_to_a_folder_gets_a_name_there(tmp_path):
    install(finished())
    assert main(["replay", "--export", "."]) == 0
    (exported,) = tmp_path.glob("rummy-*.rummy")
    assert check_record(exported.read_bytes()).finished
