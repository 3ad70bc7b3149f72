"""What a private host prints, pasted into `rummy join`."""

import pytest

from tests.processes.players import Household
from tests.ui.piped import LOOPBACK, Piped, hosting


@pytest.fixture
def invite():
    with Piped(*hosting("--name", "Ann", "--private", "--headless")) as host:
        link = host.expect("^Invite: (.*)")[1]
        yield {"link": link, "address": link.split("/")[2], "code": host.expect("^Code: (.*)")[1]}


@pytest.mark.parametrize(
    "form", ["Code: {code}", "The code is “{code}”. See you!", "[{link}]({link})🎉", "{address}\nCode: {code}"]
)
def test_an_invite_works_as_it_was_pasted(form, invite, tmp_path):
    with Household(tmp_path) as house:
        table = house.start("Bob", "join", form.format(**invite)).until(lambda line: line["type"] in ("table", "error"))
        assert table["type"] == "table"


@pytest.mark.parametrize("form", ["Code: {slip}", "{slip}", "rummy://{address}/maple-rivver-stone-ladder"])
def test_a_misspelt_word_is_named_with_the_likely_one(form, invite, tmp_path):
    text = form.format(slip="maple rivver stone ladder", **invite)
    done = Household(tmp_path).run("join", text, "--name", "Bob", *LOOPBACK)
    assert (done.returncode, done.stderr) == (5, "No code has the word 'rivver'. Did you mean 'river'?\n")


def test_a_table_whose_name_looks_like_a_misspelt_code_can_be_joined(invite, tmp_path):
    with Household(tmp_path) as house:
        house.table = f"night card game {house.port}"
        house.host().until(lambda line: line["type"] == "table")
        assert house.start("Bob", "join", house.table).until(lambda line: True)["type"] == "table"
