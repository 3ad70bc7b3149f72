"""The page's `closed` line: the last that it hears from a host who closes the table, or the web port, on purpose."""

from collections.abc import Sequence

from ...table.guest.changes import parting
from ...table.guest.events import Ended, Event, HostChanged
from ...table.guest.snapshot import Snapshot
from ..common.json_lines.writer import line
from ..common.wording.status import status_line

_ENDING = parting("closed", "")

TABLE_CLOSED = line("closed", message=_ENDING.reason)
CLOSED_MID_GAME = line("closed", message=status_line(Snapshot(host_closed=True)))
PORT_CLOSED = line("closed", message="The host has shut phones and browsers out.")


def farewell_in(events: Sequence[Event]) -> str | None:
    """The line for those events, if the host's goodbye is among them."""
    for event in events:
        if isinstance(event, HostChanged) and event.change == "closed":
            return CLOSED_MID_GAME
        if isinstance(event, Ended) and event.ending == _ENDING:
            return TABLE_CLOSED
    return None
