"""Opens a replay from the command line, on the full screen or in the console."""

from ..store.history import History
from .common.replay.story import Story
from .common.wording.card_style import CardStyle
from .front import Display, uses_full_screen


async def open_replay(history: History, story: Story | None, card_style: CardStyle, console: bool) -> None:
    """That game, or with None the list."""
    if uses_full_screen(Display(plain=console, screen_reader=card_style.spoken), history.preferences):
        from .curses.replay import picker
        from .curses.toolkit.screen_loop import ScreenLoop
        from .curses.toolkit.terminal import open_terminal

        with open_terminal() as terminal:
            screen = ScreenLoop(terminal, history.preferences)
            await (picker.view(story, screen) if story else picker.browse(history, screen))
    else:
        from .common.lines import Lines
        from .console import replay as stepper

        async with Lines() as lines:
            await (
                stepper.step_through(story, lines, card_style) if story else stepper.browse(history, lines, card_style)
            )
