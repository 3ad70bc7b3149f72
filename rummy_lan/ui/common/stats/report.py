"""The statistics as lines of text: columns and a chart, or sentences for a screen reader."""

from ....store.ratings import FIRST_RATING
from ....store.statistics import LadderRow, Reason, Statistics, Tally
from ..wording.card_style import CardStyle
from ..wording.phrases import counted, named
from .chart import chart
from .columns import ChartRow, OwnRow, columns
from .standings import PROVISIONAL, SETTLED_AFTER, standings_lines

_REASONS: dict[Reason, str] = {
    "unfinished": "unfinished",
    "failed": "with a failed round",
    "practice": "for practice",
    "bot_played": "mostly played by a bot for you",
    "seat_given_up": "in which you gave up your seat",
    "watched": "watched",
}
_NO_GAMES = "No games yet. `rummy play` starts one against bots, and `rummy host` one for the people around you."
_CHARTED = 60
_FULL_HEADINGS = 77  # columns


def report(stats: Statistics, card_style: CardStyle, width: int = 80) -> list[str]:
    league = _league(stats, card_style.spoken)
    if not stats.overall.games and not stats.not_counted:
        return league or [_NO_GAMES]
    sections = [
        [_headline(stats)],
        _spoken_tallies(stats) if card_style.spoken else _tallies(stats, width),
        _rating(stats, card_style, width),
        _spoken_ladder(stats.ladder) if card_style.spoken else _ladder(stats.ladder),
        _not_counted(stats),
        league,
    ]
    return [line for section in sections if section for line in ("", *section)][1:]


def _league(stats: Statistics, spoken: bool) -> list[str]:
    if (league := stats.league) is None:
        return []
    lines = standings_lines(league.rows, league.games, len(league.rows), b"", spoken)
    return [f"{named(stats.name)} hosts an always-on table.", *lines]


def _headline(stats: Statistics) -> str:
    if not stats.overall.games:
        return f"{stats.name} has no game that counts yet. A game counts once you have played it to the end."
    return f"{stats.name} has won {stats.overall.wins} of {counted(stats.overall.games, 'game')}."


def _named_tallies(stats: Statistics) -> list[tuple[str, Tally]]:
    tallies = [("With people", stats.people), ("Against bots", stats.bots)]
    tallies += [(f"  {level}", tally) for level, tally in stats.bots_by_level.items()]
    if stats.people.games and stats.bots.games:
        tallies.append(("All", stats.overall))
    return [(name, tally) for name, tally in tallies if tally.games]


def _tallies(stats: Statistics, width: int) -> list[str]:
    rows = [
        (name, t.games, t.wins, _win_rate(t), f"{t.points_a_round:.1f}", t.rummies, t.streak, t.best_streak)
        for name, t in _named_tallies(stats)
    ]
    points, best = ("Points a round", "Best streak") if width >= _FULL_HEADINGS else ("Points", "Best")
    heading = ("", "Games", "Wins", "", points, "Rummies", "Streak", best)
    return columns([heading, *rows], "<>>>>>>>") if rows else []


def _win_rate(tally: Tally) -> str:
    return f"{tally.wins / tally.games:.0%}"


def _spoken_tallies(stats: Statistics) -> list[str]:
    return [
        f"{f'Against {name.strip()} bots' if name.startswith(' ') else name}: "
        f"{counted(t.wins, 'win')} in {counted(t.games, 'game')}, {t.points_a_round:.1f} points a round, "
        f"went rummy {counted(t.rummies, 'time')}. Winning streak {t.streak}, best {t.best_streak}."
        for name, t in _named_tallies(stats)
    ]


def _rating(stats: Statistics, card_style: CardStyle, width: int) -> list[str]:
    trend = stats.rating_trend
    if not trend:
        return ["Finish a game with another person to get a rating."] if stats.overall.games else []
    bars = max(10, min(_CHARTED + 1, width - 8))
    shown = [FIRST_RATING, *trend][-bars:]
    change = shown[-1] - shown[0]
    moved = f"{'up' if change > 0 else 'down'} {abs(change)}" if change else "unchanged"
    span = "game" if len(shown) == 2 else f"{len(shown) - 1} games"
    headline = f"Your rating is {trend[-1]}, {moved} over your last {span} with people."
    if card_style.spoken:
        return [f"{headline} Its lowest was {min(shown)}, and its highest {max(shown)}."]
    return [headline, *map(ChartRow, chart(shown, bars, unicode=card_style.style == "symbols"))]


def _ladder(ladder: list[LadderRow]) -> list[str]:
    if not ladder:
        return []
    rows: list[tuple[object, ...]] = [("", "Ladder", "Rating ", "Games", "You won", "Lost", "Tied")]
    for row in ladder:
        rating = "- " if row.rating is None else f"{row.rating}{'?' if _is_provisional(row) else ' '}"
        head_to_head = (row.ahead, row.behind, row.level) if row.games and not row.you else ("", "", "")
        rows.append((_place(row, ladder) or "", _name(row), rating, row.games, *head_to_head))
    key = [PROVISIONAL] if any(map(_is_provisional, ladder)) else []
    heading, *lines = columns(rows, "><>>>>>")
    return [heading, *(OwnRow(line) if row.you else line for row, line in zip(ladder, lines, strict=True)), *key]


def _spoken_ladder(ladder: list[LadderRow]) -> list[str]:
    lines = []
    for row in ladder:
        line = f"{_name(row)}, not rated."
        if row.rating is not None:
            provisionally = " provisionally" * _is_provisional(row)
            line = f"Place {_place(row, ladder)}: {_name(row)},{provisionally} rated {row.rating}."
        if row.games and not row.you:
            line += f" In {counted(row.games, 'game')} against them you won {row.ahead}, lost {row.behind}"
            line += f" and tied {row.level}."
        lines.append(line)
    return ["The ladder.", *lines] if lines else []


def _not_counted(stats: Statistics) -> list[str]:
    parts = [f"{stats.not_counted[why]} {words}" for why, words in _REASONS.items() if why in stats.not_counted]
    return [f"Not counted: {', '.join(parts)}."] if parts else []


def _place(row: LadderRow, ladder: list[LadderRow]) -> int | None:
    """Equal ratings share a place."""
    if row.rating is None:
        return None
    return next(place for place, other in enumerate(ladder, 1) if other.rating == row.rating)


def _name(row: LadderRow) -> str:
    return f"{named(row.name)} (you)" if row.you else named(row.name)


def _is_provisional(row: LadderRow) -> bool:
    return 0 < row.rated_games < SETTLED_AFTER
