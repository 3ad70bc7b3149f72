"""rummy stats"""

import argparse
import json
import shutil

import msgspec

from ..ui.common.stats.report import report
from .errors import Exit
from .options import accept_plain, add_name_option, add_screen_reader_option
from .records import history_of, other_profiles_lines, reading_style


def configure(parser: argparse.ArgumentParser) -> None:
    add_name_option(parser)
    parser.add_argument("--json", action="store_true", help="one JSON object")
    accept_plain(parser)
    add_screen_reader_option(parser)


def run(args: argparse.Namespace) -> int:
    history = history_of(args.name)
    stats = history.statistics()
    if args.json:
        print(json.dumps(msgspec.to_builtins(stats)))
    else:
        lines = report(stats, reading_style(args, history), shutil.get_terminal_size().columns)
        print(*lines, *other_profiles_lines(args, history), sep="\n")
    return Exit.OK
