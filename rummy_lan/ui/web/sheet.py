"""The page's `sheet` line: the score sheet, and the summary of the round that has just ended."""

from ...table.guest.snapshot import Snapshot
from ...table.ledger.audit import Outcome
from ..common.json_lines.shapes import Fields, written
from ..common.wording import scores
from ..common.wording.cards import face_down
from ..common.wording.ladder import ladder_moves_lines


def sheet_fields(snapshot: Snapshot) -> Fields:
    game, names, outcomes = snapshot.game, snapshot.names, snapshot.outcomes
    return {
        "rows": scores.score_sheet(names, game, outcomes) if game else [],
        "notes": [*filter(None, [scores.score_sheet_note(names, outcomes)]), *scores.verdicts_lines(outcomes)],
        "round": _round(outcomes[-1]) if outcomes and snapshot.view is None else None,
        "result": scores.winner_line(names, game) if game and game.over else None,
        "ladder": ladder_moves_lines(snapshot.ladder_moves, snapshot.key),
        "winners": game.winners if game and game.over else (),
    }


def _round(outcome: Outcome) -> Fields:
    final, seats = outcome.final, range(len(outcome.players))
    return {
        "headline": scores.round_headline(outcome),
        "sum": scores.round_sum(outcome),
        "verdict": scores.verdict_line(outcome),
        "is_verified": outcome.verdict.status == "verified",
        "winner": outcome.result.winner,
        "names": [player.name for player in outcome.players],
        "hands": [written(final.hand(seat)) if final else [] for seat in seats],
        "worth": [final.rules.points_in(final.known[seat]) if final else 0 for seat in seats],
        "face_down": [face_down(final, seat) if final else 0 for seat in seats],
        "melds": [str(meld).split() for meld in final.melds] if final else [],
    }
