"""The `rummy` command: arguments in, an exit code out. Only the chosen command's module is imported."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from types import ModuleType
from typing import NoReturn

from .errors import CommandError, Exit

COMMANDS = {
    "play": "play against bots, at once",
    "host": "host a table for the people on your network",
    "join": "take a seat at a table",
    "watch": "watch a table",
    "tables": "list the tables on the network",
    "resume": "carry on the last unfinished game",
    "learn": "short lessons in the real game",
    "rules": "print the rules",
    "replay": "step through past games",
    "stats": "your results, and a ladder of the people you have played",
    "verify": "audit a game's record",
    "simulate": "play bots against each other",
    "doctor": "find out why a table cannot be seen or reached",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise CommandError(f"{message[:1].upper()}{message[1:].rstrip('.')}. See `{self.prog} --help`.")


def main(argv: Sequence[str] | None = None) -> int:
    if sys.stdout is None:
        return _stop("There is no standard output to write to.", Exit.SYSTEM)
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        code = _run(list(sys.argv[1:] if argv is None else argv))
        sys.stdout.flush()
    except KeyboardInterrupt:
        return _stop("Interrupted.", Exit.INTERRUPTED)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains again on its way out
        return Exit.OK if isinstance(error, BrokenPipeError) else _stop(f"The system refused: {error}.", Exit.SYSTEM)
    except Exception as error:
        exit_code = _exit_code_for(error)
        if exit_code is None:
            raise
        return _stop(str(error), exit_code)
    return code


def _run(arguments: list[str]) -> int:
    if arguments[:1] == ["help"]:
        arguments = [*arguments[1:2], "--help"]
    if arguments and not arguments[0].startswith("-"):
        name = _command_named(arguments.pop(0))
        parser = _Parser(f"rummy {name}", description=COMMANDS[name].capitalize() + ".", allow_abbrev=False)
    else:
        name, parser = "home", _top_parser()
    command = _load(name)
    command.configure(parser)
    code: int = command.run(parser.parse_args(arguments))
    return code


def _load(name: str) -> ModuleType:
    """asyncio loads OpenSSL for TLS if it can. Nothing here speaks TLS, and it is a tenth of a host's memory."""
    hidden = sys.modules.setdefault("ssl", None) is None  # type: ignore[arg-type]
    try:
        return import_module(f".{name}", __name__)
    finally:
        if hidden:
            del sys.modules["ssl"]


def _top_parser() -> _Parser:
    listing = "\n".join(f"  {name:<10}{what}" for name, what in COMMANDS.items())
    parser = _Parser(
        "rummy",
        usage="rummy [COMMAND] [OPTIONS]",
        description=f"Rummy for the people on your network. With no command, the home screen.\n\ncommands:\n{listing}",
        epilog="`rummy COMMAND --help` lists a command's options.",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="store_true", help="print the version")
    return parser


def _command_named(word: str) -> str:
    if word.lower() in COMMANDS:
        return word.lower()
    from difflib import get_close_matches

    guess = "".join(f"Did you mean `rummy {name}`? " for name in get_close_matches(word.lower(), COMMANDS, n=1))
    raise CommandError(f"There is no command {word[:40]!r}. {guess}`rummy --help` lists them.")


def _exit_code_for(error: Exception) -> int | None:
    """None for a fault in the program, which should show its traceback."""
    if isinstance(error, CommandError):
        return error.exit_code
    from ..bots import UnknownBot
    from ..net.errors import NetError
    from ..runtime.errors import NotAdmitted, SeveralTables, TableError
    from ..table.errors import BadRecord, SaveError

    codes: dict[type[Exception], Exit] = {
        UnknownBot: Exit.USAGE,
        SeveralTables: Exit.USAGE,
        NotAdmitted: Exit.REFUSED,
        TableError: Exit.NO_TABLE,
        NetError: Exit.SYSTEM,
        SaveError: Exit.SYSTEM,
        BadRecord: Exit.FAILED,
    }
    return next((code for kind, code in codes.items() if isinstance(error, kind)), None)


def _stop(message: str, code: int) -> int:
    print(message, file=sys.stderr)
    return code
