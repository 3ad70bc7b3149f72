"""rummy resume"""

import argparse

from .options import add_seat_options, number_between
from .sitting import sit


def configure(parser: argparse.ArgumentParser) -> None:
    add_seat_options(parser)
    parser.add_argument("--pace", metavar="SECONDS", type=number_between(0, 60), help="a new pace, if you are the host")


def run(args: argparse.Namespace) -> int:
    return sit(args, lambda app: app.resume(args.pace))
