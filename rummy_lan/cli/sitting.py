"""What every command that comes to a table shares: the app, the front end, and the exit code."""

import argparse
import sys
from collections.abc import Awaitable, Callable
from contextlib import closing
from functools import partial

from ..runtime.app import App, Options
from ..runtime.session import Session
from ..ui.front import Display, run_front_end
from .errors import CommandError, Exit
from .loop import Terminated, run_loop
from .table_options import checked_bot

_EXIT_CODES = {"refused": Exit.REFUSED, "lost": Exit.NO_TABLE, "cheated": Exit.FAILED, "failed": Exit.SYSTEM}


def app_from(args: argparse.Namespace) -> App:
    auto = checked_bot(args.auto_bot) or ("casual" if args.auto else None)
    return App(Options(args.name, args.interface, auto, args.record))


def display_from(args: argparse.Namespace) -> Display:
    return Display(plain=args.plain, json=args.json, screen_reader=args.screen_reader)


def sit(args: argparse.Namespace, opening: Callable[[App], Awaitable[Session]] | None) -> int:
    """Run the front end at the table that `opening` opens, or from the home screen."""
    with closing(app_from(args)) as app:
        try:
            ending = run_loop(run_front_end(app, display_from(args), partial(opening, app) if opening else None))
        except Terminated:
            return Exit.OK
        finally:
            for notice in app.store_notices:
                print(notice, file=sys.stderr)
    if ending and ending.kind in _EXIT_CODES:
        raise CommandError(ending.reason, _EXIT_CODES[ending.kind])
    return Exit.OK
