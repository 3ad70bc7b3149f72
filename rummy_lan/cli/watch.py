"""rummy watch"""

import argparse

from .front_end import run_at_table
from .join import TARGET_HELP
from .options import add_seat_options


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("table", nargs="*", metavar="TABLE", help=TARGET_HELP)
    add_seat_options(parser, may_play=False)


def run(args: argparse.Namespace) -> int:
    return run_at_table(args, lambda app: app.join(" ".join(args.table), playing=False))
