"""The least that any host like ours must do with a move: decrypt, check, sign, save durably, encrypt and send.

It has no rules, no message format and no event loop. `python -m benchmarks.floor PORT` is the host.
"""

import os
import sys
import time
from pathlib import Path
from statistics import median

import zmq
from zmq.utils import z85

from rummy_lan.fair.keys import SIGNATURE_SIZE, Identity, is_signed
from rummy_lan.store.games import Games
from rummy_lan.table.saves import NewEntries

from .player import PLAYERS
from .processes import GAP, LOOPBACK, PATIENCE, Process, ports
from .table_runs import MOVES, ROUND, Run

_HOST, _MOVER = Identity(b"host"), Identity(b"mover")
_MOVE_SIZE = 64


def floor_run() -> Run:
    port = next(ports)
    with Process([sys.executable, "-m", __name__, port]) as host, zmq.Context() as context:
        host.line("listening")
        mover, *others = [_connect(context, port) for _ in range(PLAYERS)]
        times = []
        for number in range(ROUND + MOVES):
            move = os.urandom(_MOVE_SIZE)
            time.sleep(GAP if number >= ROUND else 0)
            began = time.perf_counter()
            mover.send(move + _MOVER.sign("post", move))
            for player in others:
                player.recv()
            times.append((time.perf_counter() - began) * 1000)
            mover.recv()
        context.destroy(linger=0)
    return {"players": median(times[ROUND:])}


def _connect(context: "zmq.Context[zmq.Socket[bytes]]", port: int) -> "zmq.Socket[bytes]":
    socket = context.socket(zmq.DEALER)
    socket.curve_serverkey, socket.rcvtimeo = z85.encode(_HOST.curve_key), int(PATIENCE * 1000)
    socket.curve_publickey, socket.curve_secretkey = zmq.curve_keypair()
    socket.connect(f"tcp://{LOOPBACK}:{port}")
    socket.send(b"hello")
    socket.recv()
    return socket


def _serve(port: int) -> None:
    games, router = Games(Path(os.environ["RUMMY_HOME"], "games")), zmq.Context().socket(zmq.ROUTER)
    router.curve_server, router.curve_secretkey, router.rcvtimeo = True, _HOST.curve_secret, int(PATIENCE * 1000)
    router.bind(f"tcp://{LOOPBACK}:{port}")
    print("listening", flush=True)
    connections = []
    for _ in range(PLAYERS):
        router.send_multipart(hello := router.recv_multipart())
        connections.append(hello[0])
    for index in range(sys.maxsize):  # until it is ended, or runs out of patience
        _, post = router.recv_multipart()
        assert is_signed(_MOVER.key, post[-SIGNATURE_SIZE:], "post", post[:-SIGNATURE_SIZE])
        entry = post + _HOST.sign("entry", post)
        games.save([NewEntries(b"game", index, [entry])])
        for connection in connections:
            router.send(connection, zmq.SNDMORE)
            router.send(entry)


if __name__ == "__main__":
    _serve(int(sys.argv[1]))
