"""rummy stats"""

import argparse
import json
import shutil

import msgspec

from ..store.statistics import LadderRow, Statistics
from ..ui.common.stats.report import report
from ..ui.common.stats.standings import standing_fields
from .errors import Exit
from .options import accept_plain, add_name_option, add_screen_reader_option
from .records import history_of, other_profiles_lines, reading_style


def configure(parser: argparse.ArgumentParser) -> None:
    add_name_option(parser)
    parser.add_argument("--json", action="store_true", help="one JSON object")
    accept_plain(parser)
    add_screen_reader_option(parser)


def run(args: argparse.Namespace) -> int:
    history = history_of(args.name)
    stats = history.statistics()
    if args.json:
        print(json.dumps(_fields(stats)))
    else:
        lines = report(stats, reading_style(args, history), shutil.get_terminal_size().columns)
        print(*lines, *other_profiles_lines(args, history), sep="\n")
    return Exit.OK


def _fields(stats: Statistics) -> dict[str, object]:
    """A host that has met nobody at a seat of its own has the league for its `ladder` too."""
    league, fields = stats.league, msgspec.to_builtins(msgspec.structs.replace(stats, league=None))
    if league is None:
        return dict(fields)
    rows = [LadderRow(row.name, row.key.hex(), False, row.rating, row.games, row.games) for row in league.rows]
    standings = {"games": league.games, "standings": [standing_fields(row) for row in league.rows]}
    return {**fields, "ladder": fields["ladder"] or msgspec.to_builtins(rows), "league": standings}
