"""The shuffle, which docs/fair-deal.md specifies to the byte."""

from collections.abc import Iterator, Sequence
from itertools import count

from .hashing import digest


def shuffle(game: bytes, seeds: Sequence[bytes], size: int) -> list[int]:
    """Fisher-Yates, driven by all the seeds. The top card comes first."""
    stream = _stream(digest("shuffle key", game, *seeds))
    deck = list(range(size))
    for last in range(size - 1, 0, -1):
        choices = last + 1
        unbiased = next(byte for byte in stream if byte < 256 - 256 % choices)
        other = unbiased % choices
        deck[last], deck[other] = deck[other], deck[last]
    return deck


def _stream(key: bytes) -> Iterator[int]:
    for block in count():
        yield from digest("shuffle stream", key, block.to_bytes(4, "big"))
