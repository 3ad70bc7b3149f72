"""Notices when somebody else has the better claim to host a game."""

import asyncio
from collections.abc import Callable

from ..fair.keys import table_id
from ..table.ledger.fold import Ledger
from ..table.protocol.advert import Listing
from ..table.saves import TableAddress
from ..table.succession import successors
from .host_driver import HostDriver
from .table_list import TableList

_LOOK_EVERY = 0.5
_FIRST_LOOK = 0.8
_OLD_HOST_IS_ALIVE_AFTER = 5.0  # one that had lost the table would have stepped down by then


async def has_successor(old: TableAddress, ledger: Ledger, interface: str | None) -> bool:
    """A short look, by a host that is about to resume."""
    loop = asyncio.get_running_loop()
    deadline, host = loop.time() + _FIRST_LOOK, ledger.log.host_key
    return await _look(
        interface, lambda: loop.time() < deadline, lambda seen: bool(successors(seen, old, ledger, host))
    )


async def watch_for_rivals(hosting: HostDriver, interface: str | None) -> tuple[TableAddress, bytes]:
    """Returns the old table's bookmark and the game, once this host should step down and follow.

    A host looks only while it waits for people. It yields to any successor. One that is still gathering a take-over
    yields only to one that has begun, to a lower seat's, or to the old host.
    """
    table = hosting.table
    while True:
        await asyncio.sleep(_LOOK_EVERY)
        if table.hold and table.hold.why != "asked" and (ledger := table.ledger):
            curve_key = table.charter.predecessors[0].curve_key if table.is_taking_over else table.curve_key
            old = TableAddress(curve_key, private=bool(table.charter.code))
            if await _rival_appears(hosting, old, ledger, interface):
                return old, ledger.log.game


async def _rival_appears(hosting: HostDriver, old: TableAddress, ledger: Ledger, interface: str | None) -> bool:
    table, loop = hosting.table, asyncio.get_running_loop()
    hold, old_id, last_missed = table.hold, table_id(old.curve_key).hex(), loop.time()
    own_seat = ledger.seat_of(table.identity.key) if table.is_taking_over else None

    def outranked(listings: list[Listing]) -> bool:
        nonlocal last_missed
        others = [listing for listing in listings if listing.id != table.id.hex()]
        if not any(listing.id == old_id for listing in others):
            last_missed = loop.time()
        return loop.time() - last_missed > _OLD_HOST_IS_ALIVE_AFTER or any(
            own_seat is None or not rival.is_gathering or rival.seat < own_seat
            for rival in successors(others, old, ledger, table.identity.key)
        )

    return await _look(interface, lambda: table.hold is hold, outranked)


async def _look(interface: str | None, goes_on: Callable[[], bool], is_found: Callable[[list[Listing]], bool]) -> bool:
    async with TableList(interface) as table_list:
        while goes_on():
            if is_found(table_list.listings):
                return True
            await table_list.change(within=_LOOK_EVERY / 2)
        return False
