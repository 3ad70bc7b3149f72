"""The person at this machine, and all that they bring to any table."""

import asyncio
from dataclasses import dataclass
from pathlib import Path

from ..fair.keys import Identity
from ..store.games import Games
from ..table.guest.machine import Guest
from ..table.host.machine import Host
from ..table.host.table import Table
from ..table.ledger.fold import DealMaker
from ..table.saves import SavedTable
from .host_driver import HostDriver
from .recorder import Recorder


@dataclass(frozen=True)
class LocalPlayer:
    identity: Identity
    name: str
    games: Games
    interface: str | None = None
    auto: str | None = None  # the bot that plays their seat
    recorder: Recorder | None = None
    fault_folder: Path | None = None  # for the report on an outside bot that fails

    def guest(self, playing: bool = True, resuming: bytes | None = None, prepared: DealMaker | None = None) -> Guest:
        return Guest(self.identity, self.name, playing, self.games.recall, resuming, prepared=prepared)

    def host(self, charter: SavedTable, prepared: DealMaker | None = None) -> Host:
        now = asyncio.get_running_loop().time()
        return Host(Table(self.identity, self.name, charter, self.games.recall, now, prepared=prepared))

    def open_table(self, charter: SavedTable, port: int | None = None, or_any_port: bool = False) -> HostDriver:
        """With no `port`, no socket is opened. Raises NetError or SaveError."""
        hosting = HostDriver(self.host(charter), self.games)
        try:
            if port:
                hosting.open_door(self.interface, port, or_any_port)
        except BaseException:
            hosting.stop()
            raise
        return hosting
