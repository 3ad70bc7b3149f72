"""The choices that `play` and `host` offer, and the settings that they make."""

import argparse

from msgspec.structs import replace

from ..bots import LEVELS, level_named
from ..table.protocol.messages import Settings
from .options import add_pace_option, add_rule_options, rules_from


def add_table_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--bots", metavar="LEVEL", help=f"{', '.join(LEVELS)}, module:name or ./file.py:name")
    add_pace_option(parser, "the pause before a bot's move and between rounds")
    add_rule_options(parser)


def settings_from(args: argparse.Namespace, remembered: Settings) -> Settings:
    pace = remembered.pace if args.pace is None else args.pace
    return replace(remembered, rules=rules_from(args, remembered.rules), pace=pace)


def checked_bot(spec: str | None) -> str | None:
    """Raises UnknownBot now, rather than at the bot's first turn."""
    if spec is None or level_named(spec):
        return spec and level_named(spec)
    from ..bots.external.guard import check_bot

    check_bot(spec)
    return spec
