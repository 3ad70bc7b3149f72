"""Runs a program in a hidden Windows console of the test's own, as tests/tmux.py does elsewhere."""

import json
import os
import struct
import subprocess
import sys
from pathlib import Path

import pytest

from tests.tmux import DEADLINE, Screen

windows_only = pytest.mark.skipif(sys.platform != "win32", reason="needs a Windows console")

_ENHANCED, _ALT, _CTRL = 0x100, 0x2, 0x8
_KEYS = {
    "Enter": (0x0D, 13, 0), "Escape": (0x1B, 27, 0), "Left": (0x25, 0, _ENHANCED), "KPLeft": (0x25, 0, 0),
    "KPEnter": (0x0D, 13, _ENHANCED), "C-Left": (0x25, 0, _ENHANCED | _CTRL), "C-c": (0x43, 3, _CTRL),
    "M-d": (0x44, 100, _ALT),
}  # fmt: skip


class Console(Screen):
    def __init__(self, command, colours=False):
        """Wine's console shows escape sequences as text, and windows-curses sends them for `colours`."""
        self._relay = subprocess.Popen(
            [sys.executable, Path(__file__).with_name("console_relay.py"), *map(str, command)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env=os.environ | {"NO_COLOR": "" if colours else "1"},
            creationflags=subprocess.CREATE_NO_WINDOW,
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._relay.communicate(timeout=DEADLINE)

    def ask(self, *request):
        """Call a method of console_relay.Relay."""
        print(json.dumps(request), file=self._relay.stdin, flush=True)
        return json.loads(self._relay.stdout.readline())

    def screen(self, history=False):
        return self.ask("screen")

    def press(self, *keys):
        """Keys by tmux's names."""
        self.ask("keys", [_KEYS.get(key) or (0, ord(key), 0) for key in keys])

    def type(self, text):
        """All at once, as a paste comes."""
        self.ask("keys", [(0, unit, 0) for (unit,) in struct.iter_unpack("H", text.encode("utf-16-le"))])

    def wait_for_exit(self):
        self.wait_until(lambda _: self.ask("exit_code") is not None, "the program to end")
        return self.ask("exit_code")
