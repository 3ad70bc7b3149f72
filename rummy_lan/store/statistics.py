"""One person's results, derived afresh from the summaries of their games."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import count
from typing import Literal

from msgspec import Struct

from ..table.summary import Summary
from ..table.text import folded
from .ratings import rating_trends

Reason = Literal["unfinished", "failed", "practice", "bot_played", "seat_given_up", "watched"]
STAND_IN = "stand-in"  # the level of whatever played for another person


class Tally(Struct):
    """`streak` is the wins in a row up to now."""

    games: int = 0
    wins: int = 0
    rounds: int = 0
    rounds_won: int = 0
    points: int = 0
    points_a_round: float = 0.0
    rummies: int = 0
    streak: int = 0
    best_streak: int = 0

    def add(self, game: Summary, seat: int) -> None:
        rounds = game.rounds[game.seats[seat].rounds_missed :]
        won = game.seats[seat].total == game.top_total
        self.games += 1
        self.wins += won
        self.rounds += len(rounds)
        for each in rounds:
            if each.result.winner == seat:
                self.rounds_won += 1
                self.points += each.result.points
                self.rummies += each.result.rummy
        self.points_a_round = self.points / (self.rounds or 1)
        self.streak = self.streak + 1 if won else 0
        self.best_streak = max(self.best_streak, self.streak)


class Rung(Struct):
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


class Statistics(Struct):
    name: str
    overall: Tally
    people: Tally  # games with at least one other person
    bots: Tally
    bots_by_level: dict[str, Tally]
    rating_trend: list[int]  # after each rated game
    ladder: list[Rung]  # the best first, then the unrated
    not_counted: dict[Reason, int]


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


def statistics_of(name: str, key: bytes, latest_first: Sequence[Summary]) -> Statistics:
    overall, people, bots = Tally(), Tally(), Tally()
    by_level: defaultdict[str, Tally] = defaultdict(Tally)
    not_counted: Counter[Reason] = Counter()
    names: dict[bytes | None, str] = {}
    met: set[bytes | None] = set()
    contests: list[dict[bytes, int]] = []
    for game in reversed(latest_first):
        reason, seat = why_not_counted(game, key), game.seat_of(key)
        present = {player.key: player.name for player in game.people}
        names |= present
        if reason != "watched":
            met.update(present)
        if reason:
            not_counted[reason] += 1
        elif seat is not None:
            totals = {each.player.key or b"": each.total for each in game.seats if each.played_in_person}
            overall.add(game, seat)
            if len(totals) > 1:
                people.add(game, seat)
                contests.append(totals)
            else:
                bots.add(game, seat)
                by_level[_level_of(game, seat)].add(game, seat)
    names[key] = name
    trends = rating_trends(contests)
    ladder = _ladder(key, {each: names[each] for each in met if each}, contests, trends)
    return Statistics(name, overall, people, bots, dict(by_level), trends.get(key, []), ladder, dict(not_counted))


def _level_of(game: Summary, mine: int) -> str:
    levels = {seat.player.level or STAND_IN for number, seat in enumerate(game.seats) if number != mine}
    return " + ".join(sorted(levels))


def _ladder(
    me: bytes, names: Mapping[bytes, str], contests: Sequence[Mapping[bytes, int]], trends: Mapping[bytes, list[int]]
) -> list[Rung]:
    if len(names) < 2:
        return []
    rungs = {key: Rung(name, key.hex(), key == me) for key, name in _told_apart(names).items()}
    for key, trend in trends.items():
        rungs[key].rating, rungs[key].rated_games = trend[-1], len(trend)
    for totals in contests:
        mine = totals[me]
        for key, total in totals.items():
            rung = rungs[key]
            rung.games += 1
            if key != me:
                rung.ahead += mine > total
                rung.behind += mine < total
                rung.level += mine == total
    return sorted(rungs.values(), key=lambda r: (r.rating is None, -(r.rating or 0), -r.games, folded(r.name), r.key))


def _told_apart(names: Mapping[bytes, str]) -> dict[bytes, str]:
    """People who share a name get the start of their keys after it."""
    namesakes = defaultdict(list)
    for key, name in names.items():
        namesakes[folded(name)].append(key)
    labels = dict(names)
    for keys in namesakes.values():
        if len(keys) > 1:
            digits = next(length for length in count(4) if len({key.hex()[:length] for key in keys}) == len(keys))
            labels |= {key: f"{names[key]} #{key.hex()[:digits]}" for key in keys}
    return labels
