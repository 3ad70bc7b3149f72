"""Starts the programs to be measured, and asks the kernel what they cost."""

import os
import re
import select
import subprocess
import sys
import tempfile
import time
from collections.abc import Container, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Self

PATIENCE = 60.0  # with a program that is silent
LONGEST_WAIT = 600.0  # with one that keeps writing
LOOPBACK = "127.0.0.1"
ON_LOOPBACK = ["--interface", LOOPBACK]
RUMMY = [str(Path(sys.executable).with_name("rummy"))]
HOST = [*RUMMY, "host"]
GAP = 0.015  # between moves, so that one is over before the next begins
_QUIET = 0.04  # longer than the full screen holds a frame back

ports = count(20_000, 24)  # a table takes two, and a host may have ten and a web port


def new_home() -> dict[str, str]:
    """The environment of someone who has never played. It lasts as long as the section."""
    return {"RUMMY_HOME": tempfile.mkdtemp(dir=os.environ["RUMMY_HOME"])}


class Process:
    """A child on pipes, ended on leaving the `with`."""

    def __init__(self, command: Sequence[object], env: Mapping[str, str] | None = None, stream: int = subprocess.PIPE):
        self._command, environment = [*map(str, command)], os.environ | dict(env or new_home())
        self.home = {"RUMMY_HOME": environment["RUMMY_HOME"]}
        self._unread = b""
        self._written = bytearray()
        self._started = self._last_read = time.perf_counter()
        self._child = subprocess.Popen(
            self._command, stdin=stream, stdout=stream, env=environment, bufsize=0, start_new_session=True
        )
        if self._child.stdin and self._child.stdout:
            self._input, self._output = self._child.stdin.fileno(), self._child.stdout.fileno()
        self._proc = Path(f"/proc/{self._child.pid}")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._child:
            self._child.kill()

    def write(self, text: str) -> None:
        os.write(self._input, text.encode())

    def fileno(self) -> int:
        """Of its output, for `select`."""
        return self._output

    def has_line(self) -> bool:
        """Whether a whole line has been read from it, and not yet taken."""
        return b"\n" in self._unread

    def lines(self) -> list[bytes]:
        """The whole lines that have come, without waiting for any."""
        *lines, self._unread = (self._unread + self.read(0)).split(b"\n")
        return lines

    def has_output(self) -> bool:
        return bool(self._unread or select.select([self._output], [], [], 0)[0])

    def read(self, within: float = PATIENCE) -> bytes:
        """Whatever has come, or nothing in that time."""
        if not select.select([self._output], [], [], within)[0]:
            return b""
        if data := os.read(self._output, 1 << 16):
            self._last_read = time.perf_counter()
            self._written += data
            return data
        raise EOFError(f"{self._command} has ended")

    def text(self) -> str:
        """All that has been read from it."""
        return self._written.decode(errors="replace")

    def line(self, containing: str = "") -> str:
        """The next line that has this text."""
        deadline = time.monotonic() + LONGEST_WAIT
        while time.monotonic() < deadline:
            if b"\n" in self._unread:
                line, _, self._unread = self._unread.partition(b"\n")
                if containing in line.decode():
                    return line.decode()
            elif data := self.read():
                self._unread += data
            else:
                break
        raise TimeoutError(f"{self._command} never wrote {containing!r}")

    def wait_for(self, text: str) -> None:
        self.line(text)

    def settle(self) -> str:
        """Wait until it neither writes nor computes, and return what it wrote."""
        written, deadline = self._unread, time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            before = self.cpu_ms()
            written += (data := self.read(_QUIET))
            if not data and self.cpu_ms() - before < 0.5:
                self._unread = b""
                return written.decode(errors="replace")
        raise TimeoutError(f"{self._command} never came to rest")

    def finish(self, codes: Container[int] = (0,)) -> bytes:
        """End its input, and return the rest of its output. Its CPU time can still be read afterwards."""
        assert self._child.stdin
        self._child.stdin.close()
        written = self._unread
        with suppress(EOFError):
            while data := self.read():
                written += data
            raise TimeoutError(f"{self._command} never finished")
        if (code := os.waitid(os.P_PID, self._child.pid, os.WEXITED | os.WNOWAIT).si_status) not in codes:  # type: ignore[union-attr]
            raise ChildProcessError(f"{self._command} ended with code {code}")
        return written

    def answered_ms(self) -> float:
        """From its start until the last output that was read."""
        return (self._last_read - self._started) * 1000

    def cpu_ms(self) -> float:
        """Of all its threads, in user and kernel mode. Unlike /proc/PID/stat, this counts in nanoseconds."""
        return time.clock_gettime(~self._child.pid << 3 | 2) * 1000  # what clock_getcpuclockid(3) returns

    def main_thread_cpu_ms(self) -> float:
        return int((self._proc / "schedstat").read_text().split()[0]) / 1e6

    def memory_mb(self) -> float:
        pages = int((self._proc / "statm").read_text().split()[1])
        return pages * os.sysconf("SC_PAGE_SIZE") / 1e6

    def descriptors(self) -> int:
        return len(list((self._proc / "fd").iterdir()))


@contextmanager
def headless_host(*options: object, command: Sequence[str] = HOST) -> Iterator[tuple[Process, int]]:
    """The real command, and its port."""
    port = next(ports)
    with Process([*command, "--headless", *ON_LOOPBACK, "--port", port, "--pace", 0, *options]) as host:
        host.line("Invite")
        yield host, port


def bytes_sent(port: int) -> int:
    """The TCP payload that has left this port, on the connections that are open."""
    sockets = subprocess.check_output(["ss", "-tinH", "state", "established", f"sport = :{port}"], text=True)
    return sum(map(int, re.findall(r"bytes_sent:(\d+)", sockets)))
