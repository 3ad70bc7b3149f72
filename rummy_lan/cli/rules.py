"""rummy rules"""

import argparse
import shutil
import sys

from ..rules import RULESETS
from ..streams import is_terminal
from ..ui.common.wording.phrases import wrapped
from ..ui.common.wording.rules import rules_text
from .errors import CommandError, Exit
from .options import accept_plain, add_rule_options, rules_from

_WIDEST = 100


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("preset", nargs="?", metavar="PRESET", help=f"{' or '.join(RULESETS)} (default: classic)")
    accept_plain(parser)
    parser.add_argument("--name", help=argparse.SUPPRESS)
    add_rule_options(parser)


def run(args: argparse.Namespace) -> int:
    if args.preset is not None:
        preset = args.preset.strip().lower()
        if preset not in RULESETS:
            raise CommandError(f"There is no preset {args.preset[:20]!r}. Choose {' or '.join(RULESETS)}.")
        if args.rules not in (None, preset):
            raise CommandError(f"Give one preset, not both {preset} and {args.rules}.")
        args.rules = preset
    paragraphs = rules_text(rules_from(args))
    if is_terminal(sys.stdout):
        width = min(shutil.get_terminal_size().columns, _WIDEST)
        paragraphs = ["\n".join(wrapped(paragraph, width)) for paragraph in paragraphs]
    print("\n\n".join(paragraphs))
    return Exit.OK
