"""Opens tables for one run of the program: play, host, join, watch and resume."""

import asyncio
import os
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from msgspec.structs import replace

from ..bots import level_named
from ..fair.keys import curve_key_of, table_id
from ..net.addresses import DEFAULT_PORT, local_addresses
from ..store.profiles import Profile, Profiles
from ..table.host.requests import set_new_code
from ..table.ledger.summary import Summary
from ..table.protocol.advert import Listing
from ..table.protocol.messages import Settings
from ..table.saves import SavedTable, TableAddress
from ..table.text import clean_name, default_table_name, folded
from .errors import NoTable, NotAdmitted, TableError
from .host_conflict import has_successor
from .host_driver import HostDriver
from .local_player import LocalPlayer
from .recorder import Recorder
from .session import Session
from .table_list import TableList


@dataclass(frozen=True)
class Options:
    """What holds for every table of this run. `auto` names a bot to play this person's seat."""

    name: str | None = None
    interface: str | None = None
    auto: str | None = None
    record: Path | None = None


class App:
    """The methods that open a table raise TableError, NetError or SaveError, each one line for the player."""

    def __init__(self, options: Options) -> None:
        self.options, self.profiles = options, Profiles(self._pass_on)
        self.store_notices: list[str] = []  # what the store has said, and no table has yet shown
        self._last_session: Session | None = None
        self.notice = ""  # set when this terminal had to take another profile than the one asked for
        self._profile: Profile | None = None
        self.recorder = Recorder(options.record) if options.record else None
        if options.interface:
            local_addresses(options.interface)

    @property
    def is_first_run(self) -> bool:
        """A person is here who has given no name yet: offer `login_name()`, and pass the answer to `choose_name`."""
        return not (self._profile or self.options.name or self.options.auto or self.profiles.default_name)

    @property
    def profile(self) -> Profile:
        return self._profile or self._claim(self.options.name)

    def choose_name(self, name: str) -> None:
        """Play as that profile, now and by default."""
        self.close()
        self.profiles.set_default(clean_name(name))
        self._claim(name)

    def table_list(self, on_change: Callable[[], None]) -> TableList:
        return TableList(self.options.interface, on_change)

    def resumable(self) -> Summary | None:
        """The game that `resume` would carry on, among this profile's."""
        last = self.profile.last_unfinished()
        return last[1] if last else None

    def close(self) -> None:
        if self._profile:
            self._profile.close()
            self._profile = None

    async def play(self, settings: Settings, bots: str | None = None) -> Session:
        """A game against bots, at once, with no socket. `bots` names a bot in place of the settings' level."""
        charter = self._charter(replace(settings, wait_for=1, sealed=False, turn_limit=0), bots)
        return self._sit(self._player.open_table(charter))

    async def host(
        self, settings: Settings, bots: str | None = None, private: bool = False, port: int | None = None
    ) -> Session:
        """With no `port`, the default one or else a free one."""
        charter = self._charter(settings, bots)
        if private:
            set_new_code(charter, os.urandom)
        return self._sit(self._player.open_table(charter, port or DEFAULT_PORT, or_any_port=port is None))

    def host_headless(self, settings: Settings, bots: str | None, private: bool, port: int) -> HostDriver:
        """The same table as last time, with its key, its code and any game in progress."""
        charter = self._charter(settings, bots)
        kept = self.profile.games.headless_table()
        if kept:
            charter = replace(kept, settings=charter.settings, bots=charter.bots)
        if private and not charter.code:
            set_new_code(charter, os.urandom)
            charter.members = []  # the seats in a game in progress still admit their holders
        elif not private:
            charter.code, charter.salt, charter.code_key = "", b"", b""
        charter.headless = True
        return self._player.open_table(charter, port)

    async def join(self, target: str | Listing | None, playing: bool = True) -> Session:
        """Also raises SeveralTables, with the choices, and CodeNeeded."""
        from .search import Search

        try:
            bookmark, code_key = await Search(self.options.interface, self._private_tables).find(target)
        except TableError as error:
            error.playing = playing
            raise
        table = table_id(bookmark.curve_key)
        if playing:
            self._prefer(lambda profile: profile.last_unfinished(table))
        session = self._session(playing)
        try:
            await session.dial(bookmark, code_key)
            if (ending := session.snapshot.ending) and ending.kind == "refused":
                raise NotAdmitted(ending.reason)
        except BaseException:
            await session.close()
            raise
        return session

    async def resume(self, pace: float | None = None, number: int | None = None) -> Session:
        """The last unfinished game, or the one with that number in the list of games."""
        if number is None:
            self._prefer(Profile.last_unfinished)
        game, games = self._numbered(number) if number else self.resumable(), self.profile.games
        charter, bookmark = (games.saved_table(game.table), games.address(game.table)) if game else (None, None)
        if game is None or not (charter or bookmark):
            raise NoTable("There is no unfinished game to resume. `rummy play` starts a new one.")
        if charter and charter.headless:
            raise TableError("That game belongs to an always-on table. Start it with `rummy host --headless`.")
        if number is None and len(list(islice(self.profile.unfinished(), 2))) > 1:
            self.notice = "For another unfinished game, use `rummy resume N`; `rummy replay` lists their numbers."
        if charter and charter.port:
            bookmark = await self._superseded(charter, game)
        if charter and not bookmark:
            pace = charter.settings.pace if pace is None else pace
            charter.game, charter.settings = game.game, replace(charter.settings, wait_for=0, pace=pace)
            return self._sit(self._player.open_table(charter, charter.port, or_any_port=True), game.game)
        assert bookmark
        session = self._session(resuming=game.game)
        await session.dial(bookmark, wait=True)
        return session

    def _numbered(self, number: int) -> Summary:
        listed = self.profile.games.summaries(limit=number)[number - 1 :]
        if not listed or listed[0] not in (game for _, game in self.profile.unfinished()):
            raise NoTable(f"Game {number} is not one that you can resume. `rummy replay` lists your games.")
        return listed[0]

    def _claim(self, name: str | None) -> Profile:
        self._profile = profile = self.profiles.claim(name)
        wanted = clean_name(name or self.profiles.default_name or profile.name)
        busy = folded(wanted) != folded(profile.name)
        self.notice = f"{wanted} is playing in another terminal, so here you are {profile.name}." if busy else ""
        return profile

    def _prefer(self, last_game: Callable[[Profile], tuple[float, Summary] | None]) -> None:
        """Become the free profile that is seated in a game, unless this one is."""
        if self._profile and last_game(self._profile):
            return
        for profile in self.profiles.ranked(self.options.name, lambda each: (last_game(each) or (None,))[0]):
            if profile.claim():
                self.close()
                self._profile, self.notice = profile, ""
                return

    def _private_tables(self, table: str) -> TableAddress | None:
        profile = self._profile or self.profiles.find(self.options.name)
        return profile.games.address(bytes.fromhex(table)) if profile else None

    def _charter(self, settings: Settings, bots: str | None) -> SavedTable:
        spec = bots or settings.bots
        source, _, bot = spec.rpartition(":")
        if source.endswith(".py"):  # so that `resume` finds it from any folder
            spec = f"{Path(source).expanduser().resolve()}:{bot}"
        settings = replace(
            settings, name=settings.name or default_table_name(self.profile.name), bots=level_named(spec) or bot
        )
        return SavedTable(os.urandom(32), settings, spec)

    @property
    def _player(self) -> LocalPlayer:
        profile, options = self.profile, self.options
        return LocalPlayer(
            profile.identity,
            profile.name,
            profile.games,
            options.interface,
            options.auto,
            self.recorder,
            profile.folder,
        )

    def _session(self, playing: bool = True, resuming: bytes | None = None) -> Session:
        player = self._player
        session = Session(player, player.guest(playing, resuming))
        if self.notice:
            session.notify(self.notice)
            self.notice = ""
        self._last_session = session
        while self.store_notices:
            session.notify(self.store_notices.pop(0))
        return session

    def _pass_on(self, notice: str) -> None:
        if self._last_session and not self._last_session.snapshot.ending:
            asyncio.get_running_loop().call_soon(self._last_session.notify, notice)  # not in the middle of a save
        else:
            self.store_notices.append(notice)

    def _sit(self, hosting: HostDriver, resuming: bytes | None = None) -> Session:
        session = self._session(resuming=resuming)
        session.sit_with(hosting)
        if not resuming:
            hosting.on_change = lambda: self._remember(hosting.table.charter)
        return session

    def _remember(self, charter: SavedTable) -> None:
        """For next time. Whether a table is sealed, timed or waits for people is chosen afresh."""
        now, level = charter.settings, level_named(charter.bots) or self.profile.preferences.table.bots
        self.profile.remember_table(Settings(rules=now.rules, bots=level, pace=now.pace, hints=now.hints))

    async def _superseded(self, charter: SavedTable, game: Summary) -> TableAddress | None:
        """The old table's bookmark, if somebody has taken it over. A dialer finds the successor from that."""
        saved = self.profile.games.recall(game.game)
        if saved is None or sum(seat.player.key is not None for seat in game.seats) < 2:
            return None
        old = TableAddress(curve_key_of(charter.secret), private=bool(charter.code))
        return old if await has_successor(old, saved.ledger(), self.options.interface) else None
