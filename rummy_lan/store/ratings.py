"""Ratings among people, by openskill's Plackett-Luce model."""

from collections.abc import Mapping, Sequence

from openskill.models import PlackettLuce

RATED_GAMES = 500
"""Only the latest games are rated: each takes openskill a tenth of a millisecond, and old ones say little."""

_SCALE = 40  # so that openskill's first estimate, 25, reads as 1000
FIRST_RATING = 25 * _SCALE


def rating_trends(games: Sequence[Mapping[bytes, int]]) -> dict[bytes, list[int]]:
    """Each person's rating after each of their games. A game is its people's totals by key; the oldest is first."""
    model = PlackettLuce()
    rated = games[-RATED_GAMES:]
    skills = {key: model.rating() for key in {key for totals in rated for key in totals}}
    trends: dict[bytes, list[int]] = {key: [] for key in skills}
    for totals in rated:
        teams = model.rate([[skills[key]] for key in totals], ranks=[-total for total in totals.values()])
        for key, (skill,) in zip(totals, teams, strict=True):
            skills[key] = skill
            trends[key].append(round(skill.mu * _SCALE))
    return trends
