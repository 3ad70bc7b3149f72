"""Runs a command's one event loop, and lets a signal end it in good order."""

import asyncio
import signal
import sys
from collections.abc import Coroutine
from typing import Any, TypeVar

T = TypeVar("T")


class Terminated(Exception):
    """SIGTERM or a hang-up. All that was open has been closed."""


def run_loop(main: Coroutine[Any, Any, T]) -> T:
    """Raises KeyboardInterrupt or Terminated, after cancelling `main`."""
    # Windows' default loop has no add_reader, which ZeroMQ's sockets need.
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        try:
            return runner.run(_until_signalled(main))
        except asyncio.CancelledError:
            raise Terminated from None


async def _until_signalled(main: Coroutine[Any, Any, T]) -> T:
    task = asyncio.current_task()
    if task and sys.platform != "win32":
        for number in (signal.SIGTERM, signal.SIGHUP):
            asyncio.get_running_loop().add_signal_handler(number, task.cancel)
    return await main
