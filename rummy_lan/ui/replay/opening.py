"""Opens a replay from the command line, on the full screen or in the console."""

from ...store.history import History
from ..front import Display, uses_full_screen
from ..wording.voice import Voice
from .story import Story


async def open_replay(history: History, story: Story | None, voice: Voice, console: bool) -> None:
    """That game, or with None the list."""
    if uses_full_screen(Display(plain=console, screen_reader=voice.spoken), history.preferences):
        from ..screens.stage import Stage
        from ..screens.terminal import open_terminal
        from . import picker

        with open_terminal() as terminal:
            stage = Stage(terminal, history.preferences)
            await (picker.view(story, stage) if story else picker.browse(history, stage))
    else:
        from ..console.lines import Lines
        from . import stepper

        async with Lines() as lines:
            await (stepper.step_through(story, lines, voice) if story else stepper.browse(history, lines, voice))
