"""Runs a program in a real terminal: a tmux server of the test's own.

    with Terminal([*RUMMY, "play"]) as terminal:
        terminal.wait_for("Your turn")
        terminal.press("d", "Left", "Enter")

Every wait has a deadline, and a failure shows the screen.
"""

import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path

import pytest

from tests import host_leads

RUMMY = [sys.executable, host_leads.__file__]
DEADLINE = 30
needs_tmux = pytest.mark.skipif(shutil.which("tmux") is None, reason="tmux is not installed")

_CONFIG = 'set -g status off\nset -s escape-time 0\nset -g default-terminal "screen-256color"\n'
_UTF8 = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"
# A shell outlives the program, to keep its last screen, its exit code and the modes that it left the terminal in.
_WRAPPER = """
set -m; trap : INT; stty -g >{folder}/before
sh -c 'echo $$ >{folder}/pid; exec "$@"' sh {command}; code=$?
while [ $code -ge 145 ] && [ $code -le 150 ]; do echo "[stopped]"; read -r line; fg >/dev/null; code=$?; done
stty -g >{folder}/after; echo $code >{folder}/code; echo "[exit $code]"; exec cat
"""


class Screen:
    """Waits for what a subclass's `screen` shows."""

    def wait_until(self, condition, what="a condition", history=False):
        """Returns the first true value of `condition(screen)`."""
        deadline, pause = time.monotonic() + DEADLINE, 0.005
        while not (found := condition(screen := self.screen(history=history))):
            if time.monotonic() > deadline:
                pytest.fail(f"Waited in vain for {what}. The screen:\n{screen}", pytrace=False)
            threading.Event().wait(pause)  # a terminal cannot announce a change, so look again shortly
            pause = min(pause * 1.5, 0.08)
        return found

    def wait_for(self, *texts, history=False):
        """Returns the screen once it shows all of these."""
        return self.wait_until(lambda screen: all(t in screen for t in texts) and screen, repr(texts), history)

    def wait_for_match(self, pattern, history=False):
        return self.wait_until(lambda screen: re.search(pattern, screen), repr(pattern), history)

    def wait_until_gone(self, text):
        self.wait_until(lambda screen: text not in screen, f"{text!r} to go")


class Terminal(Screen):
    def __init__(self, command, width=80, height=24, env=None):
        """`env` adds to this process's environment; a value of None removes the variable."""
        self._folder = Path(tempfile.mkdtemp(prefix="tmux"))  # a socket's path must be short
        (self._folder / "conf").write_text(_CONFIG)
        changes = {"LC_ALL": _UTF8, "NO_COLOR": None, "COLORFGBG": None, **(env or {})}
        unset = [word for name, value in changes.items() if value is None for word in ("-u", name)]
        given = [f"{name}={value}" for name, value in changes.items() if value is not None]
        program = shlex.join(["env", *unset, *given, *map(str, command)])
        script = _WRAPPER.format(folder=shlex.quote(str(self._folder)), command=program)
        self.tmux("-f", self._folder / "conf", "new-session", "-d", "-x", width, "-y", height, "sh", "-c", script)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        if not (self._folder / "code").exists():
            with suppress(OSError, ValueError):
                os.kill(int((self._folder / "pid").read_text()), signal.SIGKILL)
        with suppress(subprocess.CalledProcessError):
            self.tmux("kill-server")
        shutil.rmtree(self._folder, ignore_errors=True)

    def tmux(self, *arguments):
        command = ["tmux", "-u", "-S", self._folder / "socket", *arguments]
        return subprocess.run(list(map(str, command)), check=True, capture_output=True, encoding="utf-8").stdout

    def screen(self, colours=False, history=False):
        """With `history`, also the lines that have scrolled off, and wrapped lines are joined."""
        return self.tmux("capture-pane", "-p", *["-e", "-N"] * colours, *["-J", "-S", "-"] * history)

    def state(self, name):
        """One of tmux's format variables, such as pane_title, alternate_on or cursor_flag."""
        return self.tmux("display-message", "-p", f"#{{{name}}}").strip()

    def press(self, *keys):
        """Keys by tmux's names: d, Space, Enter, Escape, Left, C-c."""
        self.tmux("send-keys", "--", *keys)

    def type(self, text):
        self.tmux("send-keys", "-l", "--", text.removesuffix(";") + r"\;" * text.endswith(";"))

    def enter(self, line):
        self.type(line)
        self.press("Enter")

    def resize(self, width, height):
        self.tmux("resize-window", "-x", width, "-y", height)

    @property
    def pid(self):
        path = self._folder / "pid"
        return int(self.wait_until(lambda _: path.exists() and path.read_text(), "the program to start"))

    def wait_for_exit(self):
        """Returns the exit code. After Ctrl-Z the screen says [stopped] instead, and Enter carries on."""
        return int(self.wait_for_match(r"\[exit (\d+)\]", history=True)[1])

    def is_restored(self):
        """After the exit: the modes, the screen, the cursor and the mouse are as the program found them."""
        same_modes = (self._folder / "before").read_text() == (self._folder / "after").read_text()
        return same_modes and [*map(self.state, ("alternate_on", "cursor_flag", "mouse_any_flag"))] == ["0", "1", "0"]
