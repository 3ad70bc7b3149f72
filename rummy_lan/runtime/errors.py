"""Why a table could not be opened or joined. Each message is one line that says what to try next."""

from ..table.advert import Listing


class TableError(Exception):
    pass


class NoTable(TableError):
    """Nothing was found, or it could not be reached."""


class NotAdmitted(TableError):
    pass


class CodeNeeded(NotAdmitted):
    """The table is private: ask for its code, and join by that."""


class SeveralTables(TableError):
    def __init__(self, listings: list[Listing]) -> None:
        names = ", ".join(f"{listing.name} ({listing.address}:{listing.port})" for listing in listings)
        super().__init__(f"More than one table fits: {names}. Give the name or the address of one.")
        self.listings = listings
