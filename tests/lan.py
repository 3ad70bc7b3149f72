"""A private LAN of network namespaces, and free loopback ports, for tests."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parent.parent / "scripts" / "lan"
_TOOLS = {**os.environ, "PATH": os.pathsep.join([*os.get_exec_path(), "/usr/sbin", "/sbin"])}
_reservations = []


def _can_make_a_lan():
    if sys.platform != "linux" or not shutil.which("nsenter"):
        return False
    trial = [SCRIPT, "nft", "add", "table", "inet", "trial"]
    return subprocess.run(trial, env={**_TOOLS, "HOSTS": "1"}, capture_output=True).returncode == 0


needs_lan = pytest.mark.skipif(not _can_make_a_lan(), reason="needs network namespaces, iproute2 and nftables")


def free_port(tables=1):
    """The first of enough free loopback ports for those tables and a page. No other test process is given them."""
    for _ in range(100):
        port = 20000 + 4 * secrets.randbelow(3000)  # below the ports of outgoing connections
        with suppress(OSError), ExitStack() as held:
            for each in range(port, port + 2 * tables + 1):
                if each % 4 == 0:  # holding the UDP port marks four TCP ports as ours
                    held.enter_context(socket.socket(type=socket.SOCK_DGRAM)).bind(("127.0.0.1", each))
                socket.create_server(("127.0.0.1", each)).close()
            _reservations.append(held.pop_all())
            return port
    raise RuntimeError("no free pair of ports")


class Lan:
    """Hosts 1 to `hosts`, at 10.77.0.N on one switch that nothing leaves. Stop what you start on them."""

    def __init__(self, hosts=3):
        self._hosts = hosts

    def __enter__(self):
        self._holder = subprocess.Popen(
            [SCRIPT, "sh", "-c", "echo ready; exec cat"],  # ends with its input, even if the tests are killed
            env={**_TOOLS, "HOSTS": str(self._hosts)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        assert self._holder.stdout.readline() == b"ready\n", "the LAN could not be made"
        return self

    def __exit__(self, *_):
        self._holder.communicate(timeout=10)

    @staticmethod
    def address(host):
        """The address that a host starts with."""
        return f"10.77.0.{host}"

    def command(self, host, *argv):
        """An argv that runs `argv` on a host (0 is the switch), in the same process and working folder."""
        holder = self._holder.pid
        network = f"--net=/proc/{holder}/root/run/netns/h{host}" if host else "--net"
        user = "--user --preserve-credentials" if os.geteuid() else ""
        enter = f'exec nsenter --target {holder} {user} --mount {network} env -C "$PWD" "$@"'
        return ["sh", "-c", enter, "lan", *map(str, argv)]

    def run(self, host, *argv):
        """Run a command on a host to its end, and return what it printed."""
        done = subprocess.run(self.command(host, *argv), env=_TOOLS, capture_output=True, text=True, timeout=30)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def unplug(self, host):
        self.run(0, "ip", "link", "set", f"v{host}", "down")

    def plug(self, host):
        self.run(0, "ip", "link", "set", f"v{host}", "up")

    def readdress(self, host, address):
        self.run(host, "sh", "-c", f"ip -4 addr flush dev eth0 && ip addr add {address}/24 dev eth0")

    def lose(self, host, percent):
        """Lose that share of the packets that reach a host from the LAN; 0 ends the loss."""
        rule = f"add rule inet loss input iifname eth0 numgen random mod 100 <= {percent - 1} drop" if percent else ""
        self.run(host, "nft", f"{_input_chain('loss')}; flush chain inet loss input; {rule}")

    def block(self, host, nft_rule):
        """Drop what reaches a host and matches, such as "udp dport 5353" or "tcp dport 7866 drop"."""
        match = nft_rule.removesuffix("drop")
        verdict = "" if "reject" in match else "drop"
        self.run(host, "nft", f"{_input_chain('filter')}; add rule inet filter input {match} {verdict}")

    def unblock(self, host):
        self.run(host, "nft", "flush chain inet filter input")


def _input_chain(table):
    return f"add table inet {table}; add chain inet {table} input {{ type filter hook input priority 0; }}"
