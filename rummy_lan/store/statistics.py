"""One person's results, derived afresh from the summaries of their games."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import accumulate, count
from typing import Literal

from msgspec import Struct

from ..rules import Result
from ..table.ledger.summary import SeatSummary, Summary
from ..table.protocol.messages import Standing
from ..table.protocol.text import folded
from .ratings import rating_trends

Reason = Literal["unfinished", "failed", "practice", "bot_played", "seat_given_up", "watched"]
_STAND_IN = "stand-in"  # the level of whatever played for another person


class _GameResult(Struct, gc=False):
    """How the player did in one counted game. `level` is that of the bots, or empty if another person played."""

    won: bool
    rounds: int
    rounds_won: list[Result]
    level: str


class Tally(Struct):
    """Totals over some games. `streak` is the wins in a row up to now."""

    games: int
    wins: int
    rounds: int
    rounds_won: int
    points: int
    points_a_round: float
    rummies: int
    streak: int
    best_streak: int

    @staticmethod
    def of(games: Sequence[_GameResult]) -> "Tally":
        """The totals of these games, which come oldest first."""
        scored = [result for game in games for result in game.rounds_won]
        rounds, points = sum(game.rounds for game in games), sum(result.points for result in scored)
        streaks = list(accumulate((game.won for game in games), lambda run, won: (run + 1) * won, initial=0))
        return Tally(
            len(games), sum(game.won for game in games), rounds, len(scored), points, points / (rounds or 1),
            sum(result.rummy for result in scored), streaks[-1], max(streaks),
        )  # fmt: skip


class LadderRow(Struct):
    """A person on the ladder. In their counted `games` with you, you finished `ahead` of them, `behind` or `level`."""

    name: str
    key: str
    you: bool = False
    rating: int | None = None
    rated_games: int = 0
    games: int = 0
    ahead: int = 0
    behind: int = 0
    level: int = 0


class LeagueTable(Struct):
    """The standings that this profile keeps as an always-on host."""

    games: int  # that were rated
    rows: list[Standing]


class Statistics(Struct):
    name: str
    overall: Tally
    people: Tally  # games with at least one other person
    bots: Tally
    bots_by_level: dict[str, Tally]
    rating_trend: list[int]  # after each rated game
    ladder: list[LadderRow]  # the best first, then the unrated
    not_counted: dict[Reason, int]
    league: LeagueTable | None = None


def why_not_counted(game: Summary, key: bytes) -> Reason | None:
    seat = game.seat_of(key)
    if seat is None:
        return "seat_given_up" if any(player.key == key for player in game.former_players) else "watched"
    if game.failed:
        return "failed"
    if not game.over:
        return "unfinished"
    if game.practice:
        return "practice"
    return None if game.seats[seat].played_in_person else "bot_played"


def merit(game: Summary, seat: SeatSummary) -> int:
    """The seat's total, negated under penalty scoring so that more is always better."""
    return -seat.total if game.rules.lowest_wins else seat.total


def ranked_scores(game: Summary) -> dict[bytes, int]:
    """By key, for the people who played their own seats. A higher score is better."""
    return {seat.player.key or b"": merit(game, seat) for seat in game.seats if seat.played_in_person}


def has_won(game: Summary, seat: int) -> bool:
    return merit(game, game.seats[seat]) == max([merit(game, other) for other in game.seats])


def statistics_of(name: str, key: bytes, latest_first: Sequence[Summary]) -> Statistics:
    not_counted: Counter[Reason] = Counter()
    names: dict[bytes | None, str] = {}
    met: set[bytes | None] = set()
    results: list[_GameResult] = []
    rated_games: list[dict[bytes, int]] = []
    for game in reversed(latest_first):
        reason, present = why_not_counted(game, key), {player.key: player.name for player in game.people}
        names |= present
        if reason != "watched":
            met.update(present)
        if reason:
            not_counted[reason] += 1
            continue
        totals = ranked_scores(game)
        results.append(_game_result(game, key, with_people=len(totals) > 1))
        if len(totals) > 1:
            rated_games.append(totals)
    names[key] = name
    trends, levels = rating_trends(rated_games), sorted({each.level for each in results if each.level})
    return Statistics(
        name,
        overall=Tally.of(results),
        people=Tally.of([each for each in results if not each.level]),
        bots=Tally.of([each for each in results if each.level]),
        bots_by_level={level: Tally.of([each for each in results if each.level == level]) for level in levels},
        rating_trend=trends.get(key, []),
        ladder=_ladder(key, {each: names[each] for each in met if each}, rated_games, trends),
        not_counted=dict(not_counted),
    )


def _game_result(game: Summary, key: bytes, with_people: bool) -> _GameResult:
    seat = game.seat_of(key) or 0
    mine = game.seats[seat]
    rounds = [each for number, each in enumerate(game.rounds) if number not in mine.which_missed]
    levels = () if with_people else {other.player.level or _STAND_IN for other in game.seats if other is not mine}
    return _GameResult(
        won=has_won(game, seat),
        rounds=len(rounds),
        rounds_won=[each.result for each in rounds if each.result.winner == seat],
        level=" + ".join(sorted(levels)),
    )


def _ladder(
    me: bytes, names: Mapping[bytes, str], rated_games: Sequence[Mapping[bytes, int]], trends: Mapping[bytes, list[int]]
) -> list[LadderRow]:
    if len(names) < 2:
        return []
    rows = {key: LadderRow(name, key.hex(), key == me) for key, name in distinct_names(names).items()}
    for key, trend in trends.items():
        rows[key].rating, rows[key].rated_games = trend[-1], len(trend)
    for totals in rated_games:
        mine = totals[me]
        for key, total in totals.items():
            row = rows[key]
            row.games += 1
            if key != me:
                row.ahead += mine > total
                row.behind += mine < total
                row.level += mine == total
    return sorted(rows.values(), key=lambda r: (r.rating is None, -(r.rating or 0), -r.games, folded(r.name), r.key))


def distinct_names(names: Mapping[bytes, str]) -> dict[bytes, str]:
    """The names, with the start of the key after any that two people share."""
    namesakes = defaultdict(list)
    for key, name in names.items():
        namesakes[folded(name)].append(key)
    labels = dict(names)
    for keys in namesakes.values():
        if len(keys) > 1:
            digits = next(length for length in count(4) if len({key.hex()[:length] for key in keys}) == len(keys))
            labels |= {key: f"{names[key]} #{key.hex()[:digits]}" for key in keys}
    return labels
