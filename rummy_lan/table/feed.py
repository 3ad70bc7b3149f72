"""Keeps each of a host's visitors up to date with the room, the log and its own cards."""

from collections.abc import Iterable

from msgspec.structs import replace

from .codec import encode
from .log import Log
from .messages import Entries, FromHost, HostMessage, Room
from .referee import Referee
from .roster import Visitor

Sends = list[tuple[bytes, bytes]]
"""Each is a connection and a message."""


class Feed:
    def __init__(self) -> None:
        self.sends: Sends = []
        self.room: Room | None = None
        self._packed_room = b""

    def send(self, visitor: Visitor, message: HostMessage) -> None:
        self.broadcast([visitor], message)

    def broadcast(self, visitors: Iterable[Visitor], message: HostMessage) -> None:
        packed = encode(FromHost(message))
        self.sends += [(visitor.connection, packed) for visitor in visitors]

    def publish(self, room: Room) -> None:
        """Number the room, if it differs from the last."""
        serial = self.room.serial if self.room else 0
        if replace(room, serial=serial) != self.room:
            self.room = replace(room, serial=serial + 1)
            self._packed_room = encode(FromHost(self.room))

    def update(self, visitors: Iterable[Visitor]) -> None:
        """Send each the entries and the room that it lacks. This runs for every spectator at every move."""
        pieces: dict[tuple[Log, int], tuple[bytes, int, bool]] = {}  # nearly everyone wants the same one
        sends, room = self.sends, self.room
        for visitor in visitors:
            log, first = visitor.log, visitor.entries_sent
            if log is not None and first < len(log.entries) and not visitor.catching_up:
                piece = pieces.get((log, first)) or pieces.setdefault((log, first), _packed_piece(log, first))
                packed, visitor.entries_sent, visitor.catching_up = piece  # the guest asks for each further piece
                sends.append((visitor.connection, packed))
            if room is not None and visitor.room_sent != room.serial:
                visitor.room_sent = room.serial
                sends.append((visitor.connection, self._packed_room))

    def tell_cards(self, visitor: Visitor, referee: Referee) -> None:
        """The new cards of a seated player who has the whole log."""
        if visitor.member and visitor.playing and visitor.log is referee.ledger.log and not visitor.catching_up:
            seat = referee.ledger.seat_of(visitor.member.key)
            if seat is not None:
                told, visitor.told = referee.tell(seat, visitor.told)
                if told:
                    self.send(visitor, told)


def _packed_piece(log: Log, first: int) -> tuple[bytes, int, bool]:
    """The message, where it ends, and whether there is more."""
    piece = log.piece_from(first)
    end = first + len(piece)
    return encode(FromHost(Entries(log.game, first, piece, more=end < len(log)))), end, end < len(log)
