"""The console's home: a numbered menu, under the tables on the network as they come and go."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import NamedTuple

from ...runtime.app import App
from ...runtime.errors import OPENING_ERRORS, CodeNeeded, SeveralTables
from ...runtime.session import Session
from ...store.history import History
from ...table.protocol.advert import Listing
from ...table.text import clean
from ..common.commands.choices import HOSTING_CHOICES, PREFERENCE_CHOICES, SOLO_CHOICES
from ..common.commands.plan import NewTableDraft, UsualTableDraft
from ..common.lines import Lines
from ..common.wording.phrases import named, tally
from ..common.wording.tables import describe_listing
from .asking import ask_name, ask_settings, ask_until_joined, index_from, numbered
from .printer import card_style_for


class _Item(NamedTuple):
    """`act` gets whatever was typed after the item's word or number. None is for quitting."""

    word: str
    label: str
    act: Callable[[str], Awaitable[Session | None]] | None


class Home:
    def __init__(self, app: App, lines: Lines) -> None:
        self._app, self._lines = app, lines
        self._listings: list[Listing] = []

    async def choose(self) -> Session | None:
        """Until a table is open. None once the person quits."""
        while True:
            items = self._items()
            greeting = f"Rummy. You are {self._app.profile.name}."
            self._lines.write(greeting, *numbered([item.label for item in items]))
            picked = await self._pick(items)
            if picked is None or picked[0].act is None:
                return None
            try:
                if session := await picked[0].act(picked[1]):
                    return session
            except OPENING_ERRORS as error:
                self._lines.write(str(error))
            if self._lines.are_used_up:
                return None

    def _items(self) -> list[_Item]:
        game = self._app.resumable()
        scores = tally((seat.player.name, seat.total) for seat in game.seats) if game else "there is none"
        return [
            _Item("play", "Play against bots", self._play),
            _Item("host", "Host a table", self._host),
            _Item("join", "Join a table", partial(self._join, True)),
            _Item("watch", "Watch a table", partial(self._join, False)),
            _Item("link", "Join by invite link, address or code", self._follow_link),
            _Item("resume", f"Resume your unfinished game ({scores})", lambda _: self._app.resume()),
            _Item("learn", "Learn to play", self._learn),
            _Item("replay", "Replay a past game", self._replay),
            _Item("stats", "Stats", self._stats),
            _Item("name", "Change your name", self._rename),
            _Item("settings", "Settings", self._settings),
            _Item("quit", "Quit", None),
        ]

    async def _pick(self, items: Sequence[_Item]) -> tuple[_Item, str] | None:
        lines, self._listings = self._lines, []
        lines.write("Type a number. Tables on the network appear here as they are found.")
        async with self._app.table_list(lines.wake) as table_list:
            if not table_list.available:
                lines.write("This machine has no network just now, but you can play against bots.")
            while True:
                await lines.until(lambda: bool(lines.waiting) or lines.at_end or table_list.listings != self._listings)
                self._announce(table_list.listings)
                if lines.waiting or lines.at_end:
                    answer = await lines.read()
                    if answer is None or (picked := self._item_named(answer, items)):
                        return None if answer is None else picked
                    lines.write(f"Type a number from 1 to {len(items)}{f', not {clean(answer, 20)!r}' * bool(answer)}.")

    @staticmethod
    def _item_named(answer: str, items: Sequence[_Item]) -> tuple[_Item, str] | None:
        by_word = {item.word: item for item in items}
        if "://" in answer:
            return by_word["join"], answer
        word, _, rest = answer.partition(" ")
        index = index_from(word, len(items))
        word = {"q": "quit", "exit": "quit", "set": "settings"}.get(word.casefold(), word.casefold())
        item = by_word.get(word) if index is None else items[index]
        return (item, rest.strip()) if item else None

    def _announce(self, listings: list[Listing]) -> None:
        was, still_here = set(map(describe_listing, self._listings)), {listing.id for listing in listings}
        self._lines.write(
            *(f"* {line}" for line in map(describe_listing, listings) if line not in was),
            *(f"* {named(listing.name)} has closed." for listing in self._listings if listing.id not in still_here),
        )
        self._listings = listings

    async def _play(self, _: str) -> Session:
        return await self._app.play(self._app.profile.preferences.table)

    async def _host(self, _: str) -> Session | None:
        draft = NewTableDraft(self._app.profile)
        agreed = await ask_settings(self._lines, HOSTING_CHOICES, draft, "open the table")
        return await draft.plan.host(self._app) if agreed else None

    async def _join(self, playing: bool, typed: str) -> Session | None:
        if not typed and len(self._listings) > 1:
            return await ask_until_joined(self._app, self._lines, SeveralTables(self._listings), playing)
        target = typed or next(iter(self._listings), None)
        if not isinstance(target, Listing):
            self._lines.write("Looking for the table.")
        try:
            return await self._app.join(target, playing)
        except (SeveralTables, CodeNeeded) as doubt:
            return await ask_until_joined(self._app, self._lines, doubt, playing)

    async def _follow_link(self, typed: str) -> Session | None:
        target = typed or await self._lines.read("Type the link, the address or the four-word code.")
        return await self._join(True, target) if target else None

    async def _learn(self, _: str) -> None:
        from .lessons import learn

        await learn(self._app.profile, self._lines)

    async def _replay(self, _: str) -> None:
        from .replay import browse

        profile = self._app.profile
        await browse(History(profile), self._lines, card_style_for(profile.preferences, self._lines))

    async def _stats(self, _: str) -> None:
        from ..open_stats import print_stats

        profile = self._app.profile
        await print_stats(History(profile), self._lines, card_style_for(profile.preferences, self._lines))

    async def _rename(self, _: str) -> None:
        self._lines.write("Each name has its own games and settings.")
        await ask_name(self._app, self._lines, self._app.profile.name)

    async def _settings(self, _: str) -> None:
        profile = self._app.profile
        draft = UsualTableDraft(profile)
        await ask_settings(self._lines, (*PREFERENCE_CHOICES, *SOLO_CHOICES), draft, "finish")
        if profile.preferences.screen_reader:
            await self._lines.stop_editing()
