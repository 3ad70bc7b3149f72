"""Standard output and error written on threads, so that a terminal or pipe that has stopped holds nothing up."""

import io
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from tempfile import SpooledTemporaryFile
from typing import Any, TextIO

MAX_BACKLOG = 256 << 20  # bytes that may wait for a reader
STALL_SECONDS = 1.0  # a reader that takes nothing for this long is taken to have stopped
_BACKLOG_IN_MEMORY = 1 << 20
_CHUNK = 4096


class BackgroundWriter(io.RawIOBase):
    """A stream whose `write` neither waits nor raises. Its backlog is in memory, or in a temporary file when long."""

    def __init__(self, stream: TextIO, on_error: Callable[[OSError], object] = lambda _: None) -> None:
        """`on_error` is called on the writing thread."""
        self.dropped = 0  # bytes for which there was no room
        # Unbuffered: Python aborts if a thread holds a buffer's lock at the exit.
        self._target = getattr(stream.buffer, "raw", stream.buffer)
        self._on_error = on_error
        self._backlog = SpooledTemporaryFile(_BACKLOG_IN_MEMORY, buffering=0)  # noqa: SIM115
        self._start = self._end = 0
        self._changed = threading.Condition()
        threading.Thread(target=self._write_backlog, daemon=True).start()

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return self._target.fileno()

    def isatty(self) -> bool:
        return self._target.isatty()

    def write(self, data: Any) -> int:
        with self._changed:
            if self._keep(data):
                self._end += len(data)
                self._changed.notify_all()
            else:
                self.dropped += len(data)
        return len(data)

    def drain(self, patience: float | None) -> None:
        """Wait until all is written, or until the reader has taken nothing for `patience` seconds."""
        with self._changed:
            while self._end and self._changed.wait(patience):
                pass

    def _keep(self, data: bytes) -> bool:
        with suppress(OSError):  # the disk is full
            self._backlog.seek(self._end)
            return self._end + len(data) <= MAX_BACKLOG and self._backlog.write(data) == len(data)
        return False

    def _write_backlog(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._end)
                self._backlog.seek(self._start)
                chunk = self._backlog.read(min(_CHUNK, self._end - self._start))
            try:
                # Whole lines where possible, so that two streams into one pipe do not cut each other's.
                written = self._target.write(chunk[: chunk.rfind(b"\n") + 1] or chunk)
            except OSError as error:
                written = len(chunk)
                self._on_error(error)
            if written is None:  # another program has made the stream non-blocking
                time.sleep(0.01)
                continue
            with self._changed:
                self._start += written
                if self._start == self._end:
                    self._start = self._end = 0
                    self._backlog.truncate(0)
                self._changed.notify_all()


@contextmanager
def background_output(on_error: Callable[[OSError], object]) -> Iterator[None]:
    """Meanwhile `print` never waits. `on_error` hears of each failure of standard output.

    At the end it waits for the readers: after a signal, only for as long as they keep reading.
    """
    sys.stdout.flush()
    output, errors = BackgroundWriter(sys.stdout, on_error), BackgroundWriter(sys.stderr)
    patience = None
    try:
        with redirect_stdout(_as_text(output, sys.stdout)), redirect_stderr(_as_text(errors, sys.stderr)):
            yield
    except BaseException as error:
        patience = None if isinstance(error, Exception) else STALL_SECONDS
        raise
    finally:
        output.drain(patience)
        if output.dropped:
            errors.write(f"{output.dropped:,} bytes of output were left out: nothing was reading it.\n".encode())
        errors.drain(patience)


def drain_output() -> None:
    """Wait for standard output to be written, unless its reader has stopped."""
    if isinstance(sys.stdout.buffer, BackgroundWriter):
        sys.stdout.buffer.drain(STALL_SECONDS)


def _as_text(writer: Any, original: TextIO) -> TextIO:
    return io.TextIOWrapper(writer, original.encoding, "replace", line_buffering=True)
