"""Scores: the totals, the score sheet, a round's summary and the end of a game."""

from collections.abc import Sequence

from ....rules import Game, Round
from ....rules.cards import points_in
from ....rules.sentence import Cards, sentence
from ....table.ledger.audit import Outcome
from ....table.text import listed
from .phrases import counted, named, tally
from .rules import game_length

_NO_SCORE = {"stock": "the stock ran out", "stalled": "nobody has laid a card for too long"}


def scores_line(names: Sequence[str], game: Game) -> str:
    return f"Scores: {_totals(names, game, range(len(names)))} (playing {game_length(game.rules)})."


def score_sheet(game: Game) -> list[list[str]]:
    """A row for each round and one for the totals: a label, then a cell for each seat. A star marks a rummy."""
    seats = range(game.rules.seats)
    rounds = [
        [str(number), *(f"{result.points}{'*' * result.rummy}" if seat == result.winner else "-" for seat in seats)]
        for number, result in enumerate(game.results, 1)
    ]
    return [*rounds, ["Total", *map(str, game.totals)]]


def score_sheet_lines(names: Sequence[str], game: Game) -> list[str]:
    """The score sheet as sentences, which need no columns."""
    rounds = [
        f"Round {number}: no score."
        if result.winner is None
        else f"Round {number}: {names[result.winner]} scores {result.points}{', going rummy' * result.rummy}."
        for number, result in enumerate(game.results, 1)
    ]
    return [*rounds, scores_line(names, game)]


def round_headline(outcome: Outcome) -> str:
    result = outcome.result
    if result.winner is None:
        why = _NO_SCORE.get(outcome.final.ending or "") if outcome.final else None
        return f"Round {outcome.number} ends with no score{f': {why}' if why else ''}."
    name, how = outcome.players[result.winner].name, "goes rummy" if result.rummy else "goes out"
    return f"Round {outcome.number}: {name} {how} and scores {counted(result.points, 'point')}."


def round_sum(outcome: Outcome) -> str | None:
    result, final = outcome.result, outcome.final
    if result.winner is None or final is None:
        return None
    held = [points_in(cards) for cards in final.known if cards]
    total = f"{' + '.join(map(str, held))} = {sum(held)}" if len(held) > 1 else str(sum(held))
    return f"Points: {total}{f', doubled for going rummy: {result.points}' if result.rummy else ''}."


def verdict_line(outcome: Outcome) -> str:
    again = f" The cards were dealt again {counted(outcome.redeals, 'time')}." if outcome.redeals else ""
    return f"Deal {outcome.verdict}.{again}"


def verdicts_lines(outcomes: Sequence[Outcome]) -> list[str]:
    """The verified deals are counted, and each of the others is named."""
    doubtful = [outcome for outcome in outcomes if outcome.verdict.status != "verified"]
    count = f"Deals verified so far: {len(outcomes) - len(doubtful)} of {len(outcomes)}."
    return [count, *(f"Round {each.number}: deal {each.verdict}." for each in doubtful)] if outcomes else []


def round_summary(outcome: Outcome, game: Game) -> list[str]:
    names = [player.name for player in outcome.players]
    hands = _hands_left(outcome.final, names) if outcome.final else []
    lines = [round_headline(outcome), *hands, round_sum(outcome), verdict_line(outcome)]
    return [*filter(None, lines), *([] if game.over else [scores_line(names, game)])]


def winner_line(names: Sequence[str], game: Game) -> str:
    winners = listed(named(names[seat]) for seat in game.winners)
    wins = "wins the game" if len(game.winners) == 1 else "share the win"
    return f"{winners} {wins} with {counted(max(game.totals), 'point')}."


def final_scores(names: Sequence[str], game: Game) -> list[str]:
    best_first = sorted(range(len(names)), key=lambda seat: -game.totals[seat])
    return [f"Final scores: {_totals(names, game, best_first)}.", winner_line(names, game)]


def check_words_lines(words: str | None) -> list[str]:
    if not words:
        return ["There are no check words until a game has started."]
    return [f"Check words: {words}", "Read them out. If anyone's differ, you have been shown different games."]


def _totals(names: Sequence[str], game: Game, seats: Sequence[int]) -> str:
    return tally((names[seat], game.totals[seat]) for seat in seats)


def _hands_left(final: Round, names: Sequence[str]) -> list[str]:
    return [
        sentence(
            "  {} holds {} ({})", named(name), Cards(final.hand(seat)), counted(points_in(final.known[seat]), "point")
        )
        for seat, name in enumerate(names)
        if final.known[seat]
    ]
