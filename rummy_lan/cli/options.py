"""The options that several commands share."""

import argparse
import os
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from ..bots import LEVELS, level_named
from ..paths import user_path
from ..rules import RULESETS, Rules
from ..rules.ruleset import MAX_SEATS, MIN_SEATS
from ..table.protocol.limits import MAX_NAME
from ..table.protocol.messages import Settings
from ..table.protocol.text import clean
from ..ui.common.wording.rules import SWITCHES
from .errors import CommandError

_SENTENCES = "sentences, with cards spelled out"


def add_name_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--name", type=text_up_to(MAX_NAME), help="the profile to use (default: the last one chosen)")


def add_interface_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--interface", metavar="ADDRESS", type=str.strip, help="use only this address of this computer")


def accept_plain(parser: argparse.ArgumentParser) -> None:
    """For a command that only ever prints lines, so that someone who always adds --plain is not refused."""
    parser.add_argument("--plain", action="store_true", help=argparse.SUPPRESS)


def add_screen_reader_option(parser: argparse._ActionsContainer, meaning: str = _SENTENCES) -> None:
    parser.add_argument("--screen-reader", action=argparse.BooleanOptionalAction, help=meaning)


def add_display_options(parser: argparse.ArgumentParser, json: bool = True) -> None:
    group = parser.add_argument_group("display")
    group.add_argument("--plain", action="store_true", help="the line-by-line console, not the full screen")
    add_screen_reader_option(group, "a console that spells cards out and says only what changed (remembered)")
    parser.set_defaults(json=False)
    if json:
        group.add_argument("--json", action="store_true", help="JSON lines in and out, for programs")


def add_seat_options(parser: argparse.ArgumentParser, may_play: bool = True) -> None:
    """For every command that comes to a table."""
    add_name_option(parser)
    add_interface_option(parser)
    parser.add_argument("--record", metavar="FILE", type=user_path, help="write the game's record there too")
    parser.set_defaults(auto=False, auto_bot=None)
    if may_play:
        parser.add_argument("--auto", action="store_true", help="a bot plays your seat")
        parser.add_argument("--auto-bot", metavar="LEVEL", help="which bot plays your seat (default: casual)")
    add_display_options(parser)


def add_pace_option(parser: argparse.ArgumentParser, meaning: str) -> None:
    parser.add_argument("--pace", metavar="SECONDS", type=number_between(0, 60), help=meaning)


def add_rule_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("rules")
    group.add_argument(
        "--rules", type=lambda text: text.strip().lower(), choices=RULESETS, help="start from this preset"
    )
    group.add_argument("--seats", "--players", type=int, metavar="N", help=f"{MIN_SEATS} to {MAX_SEATS}")
    group.add_argument("--target", type=int, metavar="POINTS", help="the game ends at this score")
    group.add_argument("--rounds", type=int, metavar="N", help="or after this many scored rounds")
    group.add_argument("--decks", type=int, metavar="N", help="1 or 2; seven or eight seats need 2")
    group.add_argument(
        "--scoring",
        type=lambda text: text.strip().lower(),
        metavar="{winner,penalty}",
        help="penalty: each adds their own cards left, and the lowest total wins",
    )
    group.add_argument("--ace-points", type=int, metavar="N", help="an ace left in a hand counts 1, 11 or 15")
    for field, meaning in SWITCHES.items():
        group.add_argument(f"--{field.replace('_', '-')}", action=argparse.BooleanOptionalAction, help=meaning)


def rules_from(args: argparse.Namespace) -> Rules:
    return _with_rules(args, Settings()).rules


def _with_rules(args: argparse.Namespace, remembered: Settings) -> Settings:
    """--rules starts afresh from a preset; the other flags change that, or else the rules that were `remembered`."""
    given = {field: getattr(args, field, None) for field in Rules.__struct_fields__ if field != "preset"}
    try:
        return remembered.with_rules(
            args.rules, **{field: value for field, value in given.items() if value is not None}
        )
    except ValueError as error:
        raise CommandError(str(error)) from None


def add_table_options(parser: argparse.ArgumentParser) -> None:
    kinds = f"{', '.join(LEVELS)}, module:name or ./file.py:name"
    parser.add_argument("--bots", nargs="+", metavar="LEVEL", help=f"one for all, or one for each bot: {kinds}")
    add_pace_option(parser, "the pause before a bot's move and between rounds")
    add_rule_options(parser)


def settings_from(args: argparse.Namespace, remembered: Settings, least_seats: int = 0) -> Settings:
    settings = replace(_with_rules(args, remembered), pace=remembered.pace if args.pace is None else args.pace)
    if settings.rules.seats >= least_seats:
        return settings
    return _with_rules(argparse.Namespace(rules=None, seats=least_seats, decks=args.decks), settings)


def bots_named(words: Sequence[str] | None) -> list[str]:
    """Levels may have commas between them. A file's name may have one in it."""
    parts: list[str] = []
    for word in words or ():
        parts += [word] if os.path.isfile(word.rpartition(":")[0]) else word.split(",")  # noqa: PTH113 (it never raises)
    return [level_named(part) or part.strip() for part in parts if part.strip()]


def checked_bots(args: argparse.Namespace) -> list[str]:
    """The bots that --bots names, which leave a seat for a person."""
    bots, seats = bots_named(args.bots), args.seats or MAX_SEATS
    if len(bots) >= max(seats, MIN_SEATS):
        raise CommandError(f"That is {len(bots)} bots, but {seats} seats leave room for {seats - 1}.")
    for spec in dict.fromkeys(bots):
        checked_bot(spec)
    return bots


def checked_bot(spec: str | None) -> str | None:
    """Raises UnknownBot now, rather than at the bot's first turn."""
    if spec is None or level_named(spec):
        return spec and level_named(spec)
    from ..bots.external.guard import check_bot

    check_bot(spec)
    return spec


def number_between(lowest: float, highest: float, kind: type = float) -> Callable[[str], float]:
    def read(text: str) -> float:
        try:
            number: float = kind(text.strip().removesuffix("s").replace(",", ".") if kind is float else text)
        except ValueError:
            number = float("nan")
        if not lowest <= number <= highest:
            raise argparse.ArgumentTypeError(f"give a number from {lowest} to {highest}, not {text[:20]!r}")
        return number

    return read


def text_up_to(limit: int) -> Callable[[str], str]:
    def read(text: str) -> str:
        cleaned = clean(text, limit + 2)
        if not 0 < len(cleaned) <= limit:
            raise argparse.ArgumentTypeError(f"a name has 1 to {limit} characters")
        return cleaned

    return read
