"""Keeps each of a host's visitors up to date with the room, the log and its own cards."""

from msgspec.structs import replace

from . import limits
from .codec import encode
from .log import Log
from .messages import Entries, FromHost, HostMessage, Room
from .referee import Referee
from .roster import Visitor


def piece_of(log: Log, first: int) -> list[bytes]:
    """As many entries as fit one message."""
    piece, size = [], 0
    for raw in log.entries[first : first + 1000]:
        size += len(raw)
        if size > limits.CATCH_UP_PIECE:
            break
        piece.append(raw)
    return piece


class Feed:
    def __init__(self) -> None:
        self.sends: list[tuple[bytes, bytes]] = []  # connection, message
        self.room: Room | None = None
        self._packed_room = b""
        self._last_piece: tuple[object, int, bytes] = (None, 0, b"")

    def send(self, visitor: Visitor, message: HostMessage) -> None:
        self.sends.append((visitor.connection, encode(FromHost(message))))

    def broadcast(self, visitors: list[Visitor], message: HostMessage) -> None:
        packed = encode(FromHost(message))
        self.sends += [(visitor.connection, packed) for visitor in visitors]

    def publish(self, room: Room) -> None:
        """Number the room, if it differs from the last."""
        serial = self.room.serial if self.room else 0
        if replace(room, serial=serial) != self.room:
            self.room = replace(room, serial=serial + 1)
            self._packed_room = encode(FromHost(self.room))

    def update(self, visitor: Visitor, referee: Referee | None = None) -> None:
        log = visitor.log
        if log is not None and visitor.entries_sent < len(log.entries) and not visitor.catching_up:
            self._send_entries(visitor, log)
        if self.room and visitor.room_sent != self.room.serial:
            visitor.room_sent = self.room.serial
            self.sends.append((visitor.connection, self._packed_room))
        if referee and visitor.member and visitor.playing and log is referee.ledger.log and not visitor.catching_up:
            seat = referee.ledger.seat_of(visitor.member.key)
            if seat is not None:
                told, visitor.told = referee.tell(seat, visitor.told)
                if told:
                    self.send(visitor, told)

    def _send_entries(self, visitor: Visitor, log: Log) -> None:
        wanted = log.hashes[-1], visitor.entries_sent
        if self._last_piece[0] != wanted:  # nearly everyone wants the same piece
            piece = piece_of(log, visitor.entries_sent)
            end = visitor.entries_sent + len(piece)
            message = Entries(log.game, visitor.entries_sent, piece, more=end < len(log))
            self._last_piece = wanted, end, encode(FromHost(message))
        _, visitor.entries_sent, packed = self._last_piece
        visitor.catching_up = visitor.entries_sent < len(log.entries)  # the guest asks for each further piece
        self.sends.append((visitor.connection, packed))
