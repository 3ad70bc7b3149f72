"""rummy learn"""

import argparse
from contextlib import closing, suppress

from ..runtime.app import App, Options
from ..ui.common.commands.reply import Refused
from ..ui.common.lessons.course import LESSONS, lesson_named
from ..ui.open_lessons import open_lessons
from .errors import CommandError, Exit
from .loop import Terminated, run_loop
from .options import add_display_options, add_name_option
from .sitting import display_from


def configure(parser: argparse.ArgumentParser) -> None:
    names = ", ".join(lesson.name for lesson in LESSONS)
    parser.add_argument("lesson", nargs="*", help=f"1 to {len(LESSONS)}, or a name: {names} (default: the list)")
    add_name_option(parser)
    add_display_options(parser, json=False)


def run(args: argparse.Namespace) -> int:
    try:
        lesson = lesson_named(" ".join(args.lesson)) if args.lesson else None
    except Refused as refusal:
        raise CommandError(f"{refusal} `rummy learn` lists them.") from None
    with closing(App(Options(args.name))) as app, suppress(Terminated):
        run_loop(open_lessons(app, display_from(args), lesson))
    return Exit.OK
