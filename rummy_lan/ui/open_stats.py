"""What the two home screens call for "Stats". Both raise SaveError."""

import shutil
from typing import TYPE_CHECKING

from ..background import in_background
from ..store.history import History
from .common.stats.report import report
from .common.wording.card_style import CardStyle

if TYPE_CHECKING:
    from .common.lines import Lines
    from .curses.toolkit.screen_loop import ScreenLoop


async def print_stats(history: History, lines: "Lines", card_style: CardStyle) -> None:
    lines.write(*report(await in_background(history.statistics), card_style, shutil.get_terminal_size().columns))


async def show_stats(history: History, screen: "ScreenLoop") -> None:
    from .curses.stats import StatsPage

    await screen.show(StatsPage(await in_background(history.statistics)))
