"""What the two home screens call for "Stats". Both raise SaveError."""

import shutil
from typing import TYPE_CHECKING

from ...background import in_background
from ...store.history import History
from ..wording.voice import Voice
from .report import report

if TYPE_CHECKING:
    from ..console.lines import Lines
    from ..screens.stage import Stage


async def print_stats(history: History, lines: "Lines", voice: Voice) -> None:
    lines.write(*report(await in_background(history.statistics), voice, shutil.get_terminal_size().columns))


async def show_stats(history: History, stage: "Stage") -> None:
    from .page import StatsPage

    await stage.show(StatsPage(await in_background(history.statistics)))
