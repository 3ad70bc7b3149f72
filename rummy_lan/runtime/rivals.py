"""Notices when somebody else has the better claim to host a game."""

import asyncio

from ..fair.keys import table_id
from ..table.saves import Bookmark
from .hosting import Hosting
from .lookout import Lookout

_LOOK_EVERY = 0.5
_OLD_HOST_IS_ALIVE_AFTER = 5.0  # one that had lost the table would have stepped down by then


async def watch_for_rivals(
    hosting: Hosting, predecessor: Bookmark | None, interface: str | None
) -> tuple[Bookmark, bytes]:
    """Returns the old table's bookmark and the game, once this host should step down and follow.

    A host looks only while it waits for people. It yields to any successor. One that is still gathering a take-over
    also yields to a lower seat's, or to the old host.
    """
    table = hosting.table
    while True:
        await asyncio.sleep(_LOOK_EVERY)
        if table.hold and table.hold.why != "asked" and (ledger := table.ledger):
            gathering = predecessor if table.is_taking_over else None
            old = gathering or Bookmark(table.curve_key, "", 0, bool(table.charter.code))
            if await _rival_appears(hosting, old, interface):
                return old, ledger.log.game


async def _rival_appears(hosting: Hosting, old: Bookmark, interface: str | None) -> bool:
    from .dialer import successors

    table, loop = hosting.table, asyncio.get_running_loop()
    hold, old_id, last_missed = table.hold, table_id(old.curve_key).hex(), loop.time()
    lookout = Lookout(interface)
    try:
        while table.hold is hold and (ledger := table.ledger):
            others = [listing for listing in lookout.listings if listing.id != table.id.hex()]
            if not any(listing.id == old_id for listing in others):
                last_missed = loop.time()
            gathering_seat = ledger.seat_of(table.identity.key) if table.is_taking_over else None
            for seat, rival in successors(others, old, ledger):
                has_begun = not any(t.gathering for t in others if t.id == table_id(rival.curve_key).hex())
                if gathering_seat is None or has_begun or seat < gathering_seat:
                    return True
            if loop.time() - last_missed > _OLD_HOST_IS_ALIVE_AFTER:
                return True
            await lookout.change(within=_LOOK_EVERY)
        return False
    finally:
        await lookout.close()
