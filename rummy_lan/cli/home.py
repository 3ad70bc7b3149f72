"""rummy, with no command."""

import argparse
from importlib.metadata import version

from .errors import Exit
from .front_end import run_at_table
from .options import add_display_options, add_interface_option, add_name_option


def configure(parser: argparse.ArgumentParser) -> None:
    add_name_option(parser)
    add_interface_option(parser)
    add_display_options(parser, json=False)
    parser.set_defaults(auto=False, auto_bot=None, record=None)


def run(args: argparse.Namespace) -> int:
    if args.version:
        print(f"rummy-lan {version('rummy-lan')}")
        return Exit.OK
    return run_at_table(args, None)
