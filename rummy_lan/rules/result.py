"""What a round scored."""

from msgspec import Struct
from msgspec.structs import astuple


class Result(Struct, frozen=True):
    """What a round scored. There is no `winner` in a round with no score.

    `points` is for all the cards left in hands. `scores` shares them out by seat. Released logs and summaries lack
    it, so it has no part in equality, and `score_of` does without it.
    """

    winner: int | None = None
    points: int = 0
    rummy: bool = False
    scores: tuple[int, ...] = ()

    def score_of(self, seat: int) -> int:
        return self.scores[seat] if self.scores else self.points * (seat == self.winner)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Result) and astuple(self)[:3] == astuple(other)[:3]

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(astuple(self)[:3])
