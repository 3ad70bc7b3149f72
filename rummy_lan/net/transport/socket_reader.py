"""Plain ZeroMQ sockets on an asyncio loop, which cost far less CPU than zmq.asyncio."""

import asyncio
import os
import struct
from collections.abc import Callable
from typing import TypeAlias

import zmq

Socket: TypeAlias = "zmq.Socket[bytes]"

MAX_FRAME = 65536
GOODBYE_MS = 300  # how long a closing socket keeps trying to send
BATCH = 16  # messages read before timers and other sockets get their turn
_CURVE_OVERHEAD = 33

# Plain integers: pyzmq's enums cost more than the calls that they are passed to.
NOW = int(zmq.NOBLOCK)
_EVENTS = int(zmq.EVENTS)
_POLLIN = int(zmq.POLLIN)


def limit(socket: Socket, *, unread: int, unsent: int) -> None:
    """Bound what one peer can cost: the size of a frame, and the messages queued each way."""
    # ZMTP heartbeats stay off: they abort the process when a peer has a backlog (libzmq issues 3937 and 4364).
    socket.maxmsgsize = MAX_FRAME + _CURVE_OVERHEAD
    socket.rcvhwm = unread
    socket.sndhwm = unsent


class SocketReader:
    """Calls `read_one` while the socket has input, and `after_batch` between. Closing it closes the socket."""

    def __init__(
        self, socket: Socket, read_one: Callable[[], None], after_batch: Callable[[], None] = lambda: None
    ) -> None:
        self.closed = False
        self._socket = socket
        self._read_one, self._after_batch = read_one, after_batch
        self._skipping = False
        self._check_due = False
        self._loop = asyncio.get_running_loop()
        self._descriptor = socket.fileno()
        self._loop.add_reader(self._descriptor, self._on_signal)
        self.check_soon()

    def check_soon(self) -> None:
        """Call after sending: the descriptor is edge-triggered, and a send can swallow its signal."""
        if not self._check_due:
            self._check_due = True
            self._loop.call_soon(self._read_batch)

    def last_frame(self) -> zmq.Frame | None:
        """The next frame if it ends its message. Otherwise None, and the rest of that message is skipped."""
        frame = self._socket.recv(NOW, copy=False)
        self._skipping = frame.more
        return None if self._skipping else frame

    def drain(self) -> None:
        """Read all that is left, once the peer has gone."""
        while self._step():
            pass

    def close(self, linger_ms: int = 0) -> None:
        if not self.closed:
            self.closed = True
            self._loop.remove_reader(self._descriptor)
            self._socket.close(linger_ms)

    def _on_signal(self) -> None:
        if not self._check_due:
            self._read_batch()

    def _read_batch(self) -> None:
        self._check_due = True  # sends made meanwhile are covered by the last look
        read, may_have_more = 0, True
        try:
            while read < BATCH and self._step():
                read += 1
            if read:
                self._after_batch()
            may_have_more = read > 0 and self._has_input()
        finally:
            self._check_due = False
            if may_have_more:
                self.check_soon()

    def _has_input(self) -> bool:
        return not self.closed and bool(self._socket.get(_EVENTS) & _POLLIN)  # type: ignore[operator]

    def _step(self) -> bool:
        if not self._has_input():
            return False
        if self._skipping:
            self.last_frame()
        else:
            self._read_one()
        return True


class Monitor:
    """Calls `on_event` with each of a socket's `events` and its value. Close it before that socket."""

    def __init__(self, socket: Socket, on_event: Callable[[int, int], None], events: int = zmq.EVENT_ALL) -> None:
        # Not pyzmq's default name, which holds a descriptor's number and can recur while the last is still bound.
        address = f"inproc://monitor-{os.urandom(8).hex()}"
        socket.monitor(address, events)
        pair = socket.context.socket(zmq.PAIR)
        pair.rcvhwm = 0  # or libzmq would stop when the queue is full
        pair.connect(address)
        self._socket = socket
        self._reader = SocketReader(pair, lambda: on_event(*struct.unpack("=HI", pair.recv_multipart(NOW)[0])))

    def close(self) -> None:
        if not self._reader.closed:
            self._socket.disable_monitor()  # an event for a closed monitor would freeze the whole context
            self._reader.close()
