import re

from tests.tmux import RUMMY, Terminal, needs_tmux
from tests.ui.piped import LOOPBACK, Piped, hosting

pytestmark = needs_tmux


def test_a_first_run_asks_for_a_name_and_ctrl_c_restores_the_terminal():
    with Terminal([*RUMMY, "play", "--plain"]) as terminal:
        terminal.wait_for("What is your name?")
        terminal.enter("Zoë")
        assert re.search("Your hand: .*[♠♥♦♣]", terminal.wait_for("Your turn"))
        terminal.enter("who")
        terminal.wait_for("Zoë (you)")
        terminal.press("C-c")
        assert terminal.wait_for_exit() == 130
        assert "rummy resume" in terminal.screen()
        assert terminal.is_restored()


def test_a_code_is_asked_for_and_chat_spoils_neither_the_line_nor_the_screen():
    with Piped(*hosting("--name", "Ann", "--private")) as host:
        address, code = host.expect("^Invite: rummy://(.*)/(.*)").groups()
        with Terminal([*RUMMY, "join", address, "--name", "Bob", "--plain", *LOOPBACK], width=40) as terminal:
            terminal.wait_for("Type the code")
            terminal.enter(code.upper())
            terminal.enter("")
            terminal.wait_for("Waiting for Ann")
            terminal.type("say half a")
            terminal.wait_for("> say half a")
            host.send("say " + "Fair shuffle: checked. " * 5 + "done")
            screen = terminal.wait_until(lambda screen: "done\n> say half a" in screen and screen)
            assert all(row.startswith("[chat] ") for row in screen.splitlines() if "verified" in row)
            terminal.enter(" line")
            host.expect(r"\[chat\] Bob: half a line")
            terminal.press("C-d")
            assert terminal.wait_for_exit() == 0
