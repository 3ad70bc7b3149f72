import json
import re
import subprocess
import sys
from pathlib import Path
from typing import get_args

from rummy_lan.table.guest.events import Event
from tests.lan import free_port
from tests.tmux import DEADLINE, RUMMY
from tests.ui.piped import LOOPBACK, script

MANUAL = (Path(__file__).parents[3] / "docs" / "json.md").read_text(encoding="utf-8")


def parsed(output):
    messages = [json.loads(line) for line in output.splitlines()]
    assert {message["v"] for message in messages} == {1}
    return messages


def test_the_manuals_client_plays_a_whole_game():
    client = re.search("```python\n(.*?)```", MANUAL, re.DOTALL)[1]
    command = [sys.executable, "-c", client, "play", "--rounds", "2", "--pace", "0"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=DEADLINE)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith("Final scores: ")


def test_bad_lines_get_error_objects_and_change_nothing():
    bad = ["{oops", '{"move": 7}', "{}", "[" * 900, '{"v": 2, "move": "draw"}', "discard 2H", "pick"]
    messages = parsed(script("\n".join([*bad, '{"move": "take"}']), "play", "--json", "--pace", "0"))
    errors = [message for message in messages if message["type"] == "error"]
    first, second = (message for message in messages if message["type"] == "turn")
    assert len(errors) == len(bad)
    assert errors[-1]["choices"] == first["legal_moves"] == ["draw", "take"]
    assert set(second["hand"]) == {*first["hand"], first["upcard"]}


def test_the_manual_names_every_event_and_every_field():
    messages = parsed(script("", "play", "--json", "--auto", "--pace", "0", "--rounds", "1"))
    events = {message["event"]: message for message in messages if message["type"] == "event"}
    assert events["round_ended"]["verdict"] == "verified"
    assert events["round_ended"]["scores"] == events["game_ended"]["scores"]
    assert all(f"`{field}`" in MANUAL for message in messages for field in message)
    documented = MANUAL.replace("_", "")
    assert {kind.__name__ for kind in get_args(Event) if f"`{kind.__name__.lower()}`" not in documented} == {
        "YourMove",  # a turn
        "Refusal",  # an error
    }


def test_a_table_that_cannot_be_reached_is_a_fatal_error_object():
    command = [*RUMMY, "join", f"127.0.0.1:{free_port()}", "--json", *LOOPBACK]
    done = subprocess.run(command, input="", capture_output=True, text=True, timeout=DEADLINE)
    (error,) = parsed(done.stdout)
    assert (error["type"], error["fatal"], done.returncode) == ("error", True, 4)
