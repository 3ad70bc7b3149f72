"""Keeps each of a host's visitors up to date with the room, the log and its own cards."""

from collections.abc import Iterable

from msgspec.structs import replace

from ..ledger.log import Log
from ..protocol.codec import encode
from ..protocol.messages import Entries, FromHost, HostMessage, TableStatus
from .roster import Connection
from .sequencer import Sequencer

Sends = list[tuple[bytes, bytes]]
"""Each is a connection and a message."""


class Feed:
    def __init__(self) -> None:
        self.sends: Sends = []
        self.status: TableStatus | None = None
        self._packed_room = b""

    def send(self, visitor: Connection, message: HostMessage) -> None:
        self.broadcast([visitor], message)

    def broadcast(self, visitors: Iterable[Connection], message: HostMessage) -> None:
        packed = encode(FromHost(message))
        self.sends += [(visitor.connection, packed) for visitor in visitors]

    def publish(self, status: TableStatus) -> None:
        """Number the room, if it differs from the last."""
        serial = self.status.serial if self.status else 0
        if replace(status, serial=serial) != self.status:
            self.status = replace(status, serial=serial + 1)
            self._packed_room = encode(FromHost(self.status))

    def update(self, visitors: Iterable[Connection]) -> None:
        """Send each the entries and the room that it lacks. This runs for every spectator at every move."""
        pieces: dict[tuple[Log, int], tuple[bytes, int, bool]] = {}  # nearly everyone wants the same one
        sends, status = self.sends, self.status
        for visitor in visitors:
            log, first = visitor.log, visitor.entries_sent
            if log is not None and first < len(log.entries) and not visitor.catching_up:
                piece = pieces.get((log, first)) or pieces.setdefault((log, first), _packed_piece(log, first))
                packed, visitor.entries_sent, visitor.catching_up = piece  # the guest asks for each further piece
                sends.append((visitor.connection, packed))
            if status is not None and visitor.room_sent != status.serial:
                visitor.room_sent = status.serial
                sends.append((visitor.connection, self._packed_room))

    def tell_cards(self, visitor: Connection, sequencer: Sequencer) -> None:
        """The new cards of a seated player who has the whole log."""
        if visitor.member and visitor.playing and visitor.log is sequencer.ledger.log and not visitor.catching_up:
            seat = sequencer.ledger.seat_of(visitor.member.key)
            if seat is not None:
                told, visitor.told = sequencer.tell(seat, visitor.told)
                if told:
                    self.send(visitor, told)


def _packed_piece(log: Log, first: int) -> tuple[bytes, int, bool]:
    """The message, where it ends, and whether there is more."""
    piece = log.piece_from(first)
    end = first + len(piece)
    return encode(FromHost(Entries(log.game, first, piece, more=end < len(log)))), end, end < len(log)
