"""The full-screen list of past games, and the way from it into each."""

import asyncio
from functools import partial

from ....background import in_background
from ....store.history import History
from ....table.errors import BadRecord, SaveError
from ....table.ledger.summary import Summary
from ...common.replay import game_list as shelf
from ...common.replay import words
from ...common.replay.cursor import Cursor
from ...common.replay.story import Story, story_of
from ...common.wording.phrases import counted
from ..toolkit.canvas import Canvas
from ..toolkit.dialogs import STEPS, Prompt, yes_or_no
from ..toolkit.editor import Editor
from ..toolkit.page import Page
from ..toolkit.screen_loop import ScreenLoop
from ..toolkit.terminal import open_terminal
from ..toolkit.widgets import Key, draw_footer, draw_title_bar, paragraph, window_on
from ..waiting import wait_on_screen
from .viewer import Viewer

_UNNOTICED = 0.3  # seconds
_KEYS = Key("↑↓", "move"), Key("enter", "replay"), Key("x", "export"), Key("d", "delete")


async def show_replay(history: History, story: Story | None) -> None:
    """Take the terminal for that game, or with None for the list."""
    with open_terminal() as terminal:
        screen = ScreenLoop(terminal, history.preferences)
        await (view(story, screen) if story else browse(history, screen))


async def browse(history: History, screen: ScreenLoop) -> None:
    """Show the list until the player leaves it. Raises SaveError if the games cannot be listed."""
    picker = Picker(history, await in_background(history.games))
    while game := await screen.show(picker):
        picker.results.clear()  # it is shown again, as it was left
        try:
            story = await _checked(history.record(game), history.key, screen)
        except (BadRecord, SaveError) as error:
            picker.notice = str(error)
            continue
        if story and story.chapters:
            await view(story, screen)
        elif story:
            picker.notice = words.nothing_to_show(story)


async def _checked(record: bytes, me: bytes, screen: ScreenLoop) -> Story | None:
    """None if the player gives up: a long sealed game takes seconds."""
    checking = asyncio.create_task(in_background(partial(story_of, record, me)))
    await wait_on_screen(screen, checking, "Checking the game…", _UNNOTICED)
    return None if checking.cancelled() else checking.result()


async def view(story: Story, screen: ScreenLoop) -> None:
    viewer = Viewer(Cursor(story))
    async with asyncio.TaskGroup() as tasks:
        thinking = tasks.create_task(viewer.think())
        await screen.show(viewer)
        thinking.cancel()


class Picker(Page[Summary | None]):
    def __init__(self, history: History, games: list[Summary]) -> None:
        super().__init__()
        self._history, self._games = history, games
        self._chosen = 0
        self._typed = ""  # a game's number
        self.notice = ""

    def draw(self, canvas: Canvas) -> None:
        games = self._games
        body = draw_title_bar(canvas, "Past games", [self._history.name, counted(len(games), "game")])
        said = paragraph(self.notice or ("" if games else shelf.NO_GAMES), body.width - 2, "accent")
        felt, foot = body.split_bottom(max(len(said), 2) + 1)
        box = felt.inset(1, 1)
        rows = window_on(len(games), box.height, self._chosen)
        for row, text in zip(rows, shelf.list_lines(games, self._history.key, rows), strict=True):
            line = box.row(row - rows.start)
            if row == self._chosen:
                canvas.fill(line, "lit")
            canvas.write(line, f"{'▸' if row == self._chosen else ' '} {text}")
            canvas.button(line, f"game {row}")
        draw_footer(canvas, foot, said, [*(_KEYS if games else ()), Key("q", "leave")])

    def press(self, key: str) -> None:
        self.notice, key = "", key.lower()
        if key in ("q", "escape"):
            self.finish(None)
        elif self._games:
            self._act(key, self._games[self._chosen])

    def _act(self, key: str, game: Summary) -> None:
        self._typed = self._typed + key if key.isdecimal() else ""
        if self._typed and int(self._typed) > len(self._games):
            self._typed = key
        if key == "enter" or key == f"game {self._chosen}":
            self.finish(game)
        elif key == "x":
            about = "Save this game's record, which anyone can replay and verify."
            self.open(Prompt("File:", about, partial(self._export, game), Editor(shelf.export_name(game))))
        elif key in ("d", "delete"):
            self.open(yes_or_no(shelf.delete_question(game), "delete it", "keep it", partial(self._delete, game)))
        elif key.startswith("game "):
            self._choose(int(key.removeprefix("game ")))
        elif self._typed:
            self._choose(int(self._typed) - 1)
        else:
            ends = {"home": -len(self._games), "end": len(self._games), "↑↓": 1}
            self._choose(self._chosen + (STEPS | ends).get(key, 0))

    def _choose(self, row: int) -> None:
        self._chosen = max(min(row, len(self._games) - 1), 0)

    def _export(self, game: Summary, file: str) -> str | None:
        try:
            self.notice = shelf.export(self._history, game, file)
        except (shelf.NotDone, SaveError) as error:
            return str(error)
        return None

    def _delete(self, game: Summary) -> None:
        try:
            self.notice = shelf.delete(self._history, game)
        except SaveError as error:
            self.notice = str(error)
            return
        self._games.remove(game)
        self._choose(self._chosen)
