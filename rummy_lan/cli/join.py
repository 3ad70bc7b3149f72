"""rummy join"""

import argparse

from .front_end import run_at_table
from .options import add_seat_options

TARGET_HELP = "a table's name, an invite link, a private code or an address (default: the only table found)"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("table", nargs="*", metavar="TABLE", help=TARGET_HELP)
    parser.add_argument("--bots", metavar="LEVEL", dest="level", help="with --auto, the same as --auto-bot")
    add_seat_options(parser)


def run(args: argparse.Namespace) -> int:
    args.auto_bot = args.auto_bot or (args.level if args.auto else None)
    return run_at_table(args, lambda app: app.join(" ".join(args.table)))
