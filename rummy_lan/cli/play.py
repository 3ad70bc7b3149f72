"""rummy play"""

import argparse

from .front_end import run_at_table
from .options import add_seat_options, add_table_options, checked_bot, rules_from, settings_from


def configure(parser: argparse.ArgumentParser) -> None:
    add_seat_options(parser)
    add_table_options(parser)


def run(args: argparse.Namespace) -> int:
    rules_from(args)  # refuse a senseless value before any screen opens
    bots = checked_bot(args.bots)
    return run_at_table(args, lambda app: app.play(settings_from(args, app.profile.preferences.table), bots))
