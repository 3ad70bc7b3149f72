"""Runs a command's one event loop, which never waits for its output, and lets a signal end it in good order."""

import asyncio
import signal
import socket
import sys
from collections.abc import Coroutine, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any, TypeVar

from ..output import background_output
from ..streams import is_terminal
from .errors import Terminated

T = TypeVar("T")


def run_loop(main: Coroutine[Any, Any, T], needs_output: bool = True) -> T:
    """Raises KeyboardInterrupt or Terminated after cancelling `main`; or OSError, if it needs output and that fails."""
    loop = asyncio.SelectorEventLoop()  # Windows' default loop has no add_reader, which ZeroMQ's sockets need
    task = loop.create_task(main)
    failures: list[Exception] = []
    on_terminal = is_terminal(sys.stdout)

    def on_output_error(error: OSError) -> None:
        if needs_output and not failures:
            failures.append(Terminated() if on_terminal else error)  # a terminal fails only by hanging up
            with suppress(RuntimeError):  # the loop has closed
                loop.call_soon_threadsafe(task.cancel)

    try:
        with (
            background_output(on_output_error),
            asyncio.Runner(loop_factory=lambda: loop) as runner,
            _cancel_on_signals(task),
        ):
            result = runner.run(asyncio.wait_for(task, None))
    except asyncio.CancelledError:
        raise (failures[0] if failures else Terminated) from None
    if failures:
        raise failures[0]
    return result


@contextmanager
def _cancel_on_signals(task: asyncio.Task[Any]) -> Iterator[None]:
    loop = task.get_loop()
    with ExitStack() as stack:
        if sys.platform == "win32":
            # There a signal does not interrupt select, so Ctrl-C would wait for the loop's next timer.
            reader, writer = map(stack.enter_context, socket.socketpair())
            writer.setblocking(False)
            stack.callback(signal.set_wakeup_fd, signal.set_wakeup_fd(writer.fileno()))
            loop.add_reader(reader, reader.recv, 4096)
            stack.callback(loop.remove_reader, reader)
            for number in (signal.SIGTERM, signal.SIGBREAK):
                usual = signal.signal(number, lambda *_: loop.call_soon_threadsafe(task.cancel))
                stack.callback(signal.signal, number, usual)
        else:
            for number in (signal.SIGTERM, signal.SIGHUP):
                if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
                    loop.add_signal_handler(number, task.cancel)
        yield
