"""A guest's end: one attempt at an encrypted connection to a host."""

import asyncio
import atexit
import os
from collections.abc import Callable
from functools import cache
from typing import Literal

import zmq
from zmq.utils import z85

from ..addresses import PORTS, may_dial
from ..errors import Hangup
from .socket_reader import GOODBYE_MS, MAX_FRAME, NOW, Monitor, Socket, SocketReader, limit

CONNECT_SECONDS = 2.0  # after this, a fresh attempt gets through sooner than TCP's own retries
HANDSHAKE_SECONDS = 5.0
_A_DAY_MS = 24 * 60 * 60 * 1000

_open_clients: set["Client"] = set()


class Client:
    """A CURVE DEALER. Keys are raw 32-byte X25519 keys, and `address` is an IPv4 address.

    `on_closed` is called at most once: after every message that arrived, and never after `close()`. A pulled cable
    closes nothing, so the protocol has to ping.
    """

    def __init__(
        self,
        address: str,
        port: int,
        host_key: bytes,
        secret: bytes,
        interface: str | None,
        on_message: Callable[[bytes], None],
        on_closed: Callable[[Hangup], None],
    ) -> None:
        self._state: Literal["connecting", "connected", "closed"] = "connecting"
        self._on_message = on_message
        self._on_closed = on_closed
        self._loop = asyncio.get_running_loop()
        self._dealer = dealer = _dealer(secret)
        self._reader = SocketReader(dealer, self._receive)
        self._monitor = Monitor(dealer, self._follow_handshake)
        _open_clients.add(self)

        if len(host_key) != 32:
            self._deadline = self._give_up_in(0, Hangup.WRONG_KEY)
        elif port not in PORTS or not may_dial(address, interface):
            self._deadline = self._give_up_in(0, Hangup.UNREACHABLE)
        else:
            self._deadline = self._give_up_in(CONNECT_SECONDS, Hangup.UNREACHABLE)
            dealer.curve_serverkey = host_key
            source = f"{interface}:0;" if interface else ""
            dealer.connect(f"tcp://{source}{address}:{port}")

    @property
    def connected(self) -> bool:
        return self._state == "connected"

    def send(self, data: bytes) -> bool:
        """Queue one message, even before the handshake. False if closed, far behind, or it exceeds MAX_FRAME."""
        if self._state == "closed" or len(data) > MAX_FRAME:
            return False
        self._reader.check_soon()
        try:
            self._dealer.send(data, NOW)
        except zmq.Again:
            return False
        return True

    def close(self) -> None:
        """Returns at once. What is queued is still sent, for GOODBYE_MS at most, even if the process is exiting."""
        self._close(GOODBYE_MS if self.connected else 0)

    def _close(self, linger_ms: int) -> None:
        self._state = "closed"
        _open_clients.discard(self)
        self._deadline.cancel()
        self._monitor.close()
        self._reader.close(linger_ms)

    def _receive(self) -> None:
        if (frame := self._reader.last_frame()) is not None:
            self._state = "connected"  # a message can overtake the monitor's news of the handshake
            self._on_message(frame.bytes)

    def _follow_handshake(self, event: int, _: int) -> None:
        match event:
            case zmq.EVENT_CONNECTED:
                self._deadline.cancel()
                self._deadline = self._give_up_in(HANDSHAKE_SECONDS, Hangup.UNREACHABLE)
            case zmq.EVENT_HANDSHAKE_SUCCEEDED:
                self._deadline.cancel()
                self._state = "connected"
            case zmq.EVENT_HANDSHAKE_FAILED_AUTH:
                self._end(Hangup.REFUSED)
            case zmq.EVENT_CLOSED:
                self._end(Hangup.UNREACHABLE)
            case zmq.EVENT_DISCONNECTED | zmq.EVENT_HANDSHAKE_FAILED_NO_DETAIL | zmq.EVENT_HANDSHAKE_FAILED_PROTOCOL:
                self._end(Hangup.DROPPED if self.connected else Hangup.WRONG_KEY)

    def _give_up_in(self, seconds: float, why: Hangup) -> asyncio.TimerHandle:
        return self._loop.call_later(seconds, self._end, why)

    def _end(self, why: Hangup) -> None:
        try:
            self._reader.drain()  # the host's goodbye comes before the news that it has gone
        finally:
            if self._state != "closed":
                self._close(0)
                self._on_closed(why)


def _dealer(secret: bytes) -> Socket:
    dealer = _context().socket(zmq.DEALER)
    dealer.curve_secretkey = secret
    dealer.curve_publickey = zmq.curve_public(z85.encode(secret))
    # Automatic ids can be guessed and claimed by another guest. Those that start with a zero byte are reserved.
    dealer.routing_id = b"r" + os.urandom(15)
    # Reconnecting would deliver stale moves, so a dropped socket is closed long before this. With -1 for "never",
    # libzmq would throw away the messages that had come and were still unread, such as the host's goodbye.
    dealer.reconnect_ivl = _A_DAY_MS
    dealer.linger = 0  # now, not only on closing: a broken connection would hold its unsent messages for ever
    limit(dealer, unread=256, unsent=256)
    return dealer


@cache
def _context() -> "zmq.Context[Socket]":
    """One context for all clients, which sends their goodbyes in the background and is waited for at exit."""
    context = zmq.Context()
    context.max_sockets = 4096  # three for each client
    atexit.register(_finish, context)
    return context


def _finish(context: "zmq.Context[Socket]") -> None:
    for client in list(_open_clients):
        client.close()
    context.destroy(linger=0)
