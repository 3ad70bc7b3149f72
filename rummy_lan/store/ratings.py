"""Ratings among people, by openskill's Plackett-Luce model."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from openskill.models import PlackettLuce

RATED_GAMES = 500
"""A person's own statistics rate only their latest games: each takes openskill a tenth of a millisecond."""

_SCALE = 40  # so that the first estimate reads as 1000


class Skill(NamedTuple):
    """openskill's estimate of one person."""

    mu: float = 25.0
    sigma: float = 25 / 3

    @property
    def rating(self) -> int:
        return round(self.mu * _SCALE)


FIRST_RATING = Skill().rating


def rated(skills: Sequence[Skill], scores: Sequence[int]) -> list[Skill]:
    """Those people's skills after one game, in which a higher score is better."""
    model = _model()
    teams = model.rate([[model.rating(*skill)] for skill in skills], ranks=[-score for score in scores])
    return [Skill(each.mu, each.sigma) for (each,) in teams]


def rating_trends(games: Sequence[Mapping[bytes, int]]) -> dict[bytes, list[int]]:
    """Each person's rating after each of their games. A game is its people's totals by key; the oldest is first."""
    skills: dict[bytes, Skill] = defaultdict(Skill)
    trends: dict[bytes, list[int]] = {}
    for totals in games[-RATED_GAMES:]:
        for key, skill in zip(totals, rated([skills[key] for key in totals], list(totals.values())), strict=True):
            skills[key] = skill
            trends.setdefault(key, []).append(skill.rating)
    return trends


@cache
def _model() -> "PlackettLuce":
    from openskill.models import PlackettLuce  # most tables rate nobody

    return PlackettLuce(*Skill())
