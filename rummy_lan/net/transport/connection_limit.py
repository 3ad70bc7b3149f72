"""Keeps a server's connections from using up the process's file descriptors."""

import socket
import sys
from contextlib import suppress

import zmq

from .socket_reader import Monitor, Socket

if sys.platform != "win32":
    import resource

DESCRIPTORS = 4096  # macOS starts with 256, which about 200 guests use up
_RESERVE = 64  # for the store, mDNS, bots and the rest of the program


class ConnectionLimit:
    """libzmq accepts without limit. When too many are open, this hangs up on the oldest that has sent no message."""

    def __init__(self, router: Socket, port: int) -> None:
        self._port = port
        self._most = max(_raise_descriptor_limit() - _RESERVE, _RESERVE // 4)
        self._open: set[int] = set()
        self._silent: dict[int, None] = {}  # oldest first
        self._monitor = Monitor(router, self._count, zmq.EVENT_ACCEPTED | zmq.EVENT_DISCONNECTED)

    def note_message(self, frame: zmq.Frame) -> None:
        if self._silent:
            self._silent.pop(frame.get(zmq.SRCFD), None)

    def close(self) -> None:
        self._monitor.close()

    def _count(self, event: int, descriptor: int) -> None:
        if event == zmq.EVENT_DISCONNECTED:
            self._forget(descriptor)
            return
        self._open.add(descriptor)
        self._silent[descriptor] = None
        if len(self._open) > self._most:
            oldest = next(iter(self._silent))
            self._forget(oldest)
            self._hang_up(oldest)

    def _forget(self, descriptor: int) -> None:
        self._open.discard(descriptor)
        self._silent.pop(descriptor, None)

    def _hang_up(self, descriptor: int) -> None:
        """libzmq then closes it. If it has done so already, the number may be another socket's by now."""
        with suppress(OSError):
            connection = socket.socket(fileno=descriptor)
            try:
                if connection.family == socket.AF_INET and connection.getsockname()[1] == self._port:
                    connection.shutdown(socket.SHUT_RDWR)
            finally:
                connection.detach()


def _raise_descriptor_limit() -> int:
    """Returns how many descriptors may be used."""
    if sys.platform == "win32":
        return DESCRIPTORS
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = DESCRIPTORS if hard == resource.RLIM_INFINITY else min(hard, DESCRIPTORS)
    try:
        if 0 <= soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
    except (ValueError, OSError):
        return soft
    return wanted
