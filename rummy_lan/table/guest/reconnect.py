"""Where a guest that has lost its host should try next: the same table, wherever it now is, or a successor."""

from ...fair.keys import table_id
from ..protocol.advert import Listing
from ..saves import TableAddress
from ..succession import successors
from .machine import Guest

_HOME_ANSWERS_WITHIN = 1.5  # when a network returns, a successor may be sighted a moment before the old table


class Reconnect:
    def __init__(self, guest: Guest, bookmark: TableAddress) -> None:
        self.bookmark = bookmark  # where the guest is, or last was
        self._guest = guest
        self._known = {table_id(bookmark.curve_key): bookmark}
        self._heirs_seen_since: float | None = None

    @property
    def home(self) -> TableAddress:
        """The table that the guest's log names. While a take-over gathers, that is still the old one."""
        ledger = self._guest.ledger
        return self._known.get(ledger.table, self.bookmark) if ledger and self._guest.in_game else self.bookmark

    def reached(self, bookmark: TableAddress) -> None:
        self.bookmark = self._known[table_id(bookmark.curve_key)] = bookmark
        self._heirs_seen_since = None

    def best_guess(self, listings: list[Listing], now: float) -> TableAddress:
        """The game's own table for as long as it is there, and only then a successor."""
        guest, home, ledger = self._guest, self.home, self._guest.ledger
        heirs = successors(listings, home, ledger, guest.identity.key) if ledger and guest.in_game else []
        since = now if self._heirs_seen_since is None else self._heirs_seen_since
        self._heirs_seen_since = since if heirs else None
        seen = _listing_of(home, listings)
        has_left_home = seen.state == "lobby" if seen else now - since > _HOME_ANSWERS_WITHIN
        return heirs[0].bookmark if heirs and has_left_home else where_seen(home, listings)


def where_seen(table: TableAddress, listings: list[Listing]) -> TableAddress:
    """The same bookmark, unless the table is listed at another place."""
    seen = _listing_of(table, listings)
    return TableAddress(table.curve_key, seen.address, seen.port, table.private) if seen else table


def _listing_of(table: TableAddress, listings: list[Listing]) -> Listing | None:
    wanted = table_id(table.curve_key).hex()
    return next((listing for listing in listings if listing.id == wanted), None)
