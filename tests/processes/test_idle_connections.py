"""A host with few file descriptors, and more connections than that."""

import socket
import sys
from contextlib import ExitStack

import pytest

from tests.processes.players import Household, Player
from tests.tmux import DEADLINE
from tests.ui.piped import LOOPBACK


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit")
def test_idle_connections_cost_no_guest_no_newcomer_and_no_save(tmp_path):
    with Household(tmp_path) as house, ExitStack() as stack:
        table = "--port", house.port, "--pace", 0, "--rounds", 1, "--wait-for", 3, "--record", tmp_path / "game"
        limited = "sh", "-c", 'ulimit -n 256 && exec "$@"', "sh"
        host = stack.enter_context(Player("host", "--json", "--auto", "--name", "Ann", *table, *LOOPBACK, via=limited))
        host.until(lambda line: line["type"] == "table")
        bob = house.start("Bob", "join", f"127.0.0.1:{house.port}", "--auto")
        bob.until(lambda line: line["type"] == "table")

        idle = [stack.enter_context(socket.create_connection(("127.0.0.1", house.port), DEADLINE)) for _ in range(260)]
        idle[0].settimeout(5)  # libzmq itself would wait 10 s for the handshake
        while idle[0].recv(100):
            pass
        cy = house.start("Cy", "join", f"127.0.0.1:{house.port}", "--auto")
        assert host.results() == bob.results() == cy.results()
        assert host.exit_code() == 0
        assert not any("host_changed" in line for line in bob.heard)
    assert house.run("verify", tmp_path / "game").returncode == 0
