"""Sentences that keep their cards, moves and commands as typed parts, so that each front end can word them last."""

import re
from collections.abc import Iterable, Iterator
from typing import LiteralString, NamedTuple, Self

from .cards import DECK, JOKER, Card, StandsFor, notation

_CARDS = {str(card): card for card in (*DECK, JOKER)}


class Cards(tuple[Card, ...]):
    """Several cards in a row, such as a meld."""

    def __str__(self) -> str:
        return notation(self)


class Laid(NamedTuple):
    """Cards as they lie in a meld, with what any wild ones stand for."""

    cards: tuple[Card, ...]
    stands_for: StandsFor

    def __str__(self) -> str:
        return notation(self.cards, self.stands_for)


class Typed(NamedTuple):
    """A command to type, or the key that stands for it. `verb` is "Type", "type" or nothing."""

    command: str
    verb: str = ""

    def __str__(self) -> str:
        return f"{self.verb} '{self.command}'".lstrip()


class Label(str):
    """The heading that starts a paragraph."""


class Sentence(str):
    """A string in plain notation that also has its `parts`: a Card, Cards, Laid, a Move, Typed, a Label, or words.

    Words, and so names and chat, are never interpreted. `+` keeps the parts; an f-string turns them into words.
    """

    parts: tuple[object, ...]

    def __new__(cls, *parts: object) -> Self:
        self = super().__new__(cls, "".join(map(str, parts)))
        self.parts = tuple(each for part in parts for each in (part.parts if isinstance(part, Sentence) else [part]))
        return self

    def __add__(self, other: str) -> "Sentence":
        return Sentence(self, other)

    def __radd__(self, other: str) -> "Sentence":
        return Sentence(other, self)


def sentence(template: LiteralString, *values: object) -> Sentence:
    """Fill in a template's `{}` or `{1}`. It may also hold `{7H 7D}`, `{Type 'out'}`, `{'out'}` or `{Aim:}`."""
    unused, pieces = iter(values), re.split(r"\{(.*?)\}", template)
    return Sentence(*(_field(piece, values, unused) if n % 2 else piece for n, piece in enumerate(pieces)))


def joined(separator: str, parts: Iterable[object]) -> Sentence:
    return Sentence(*[each for part in parts for each in (separator, part)][1:])


def _field(field: str, values: tuple[object, ...], unused: Iterator[object]) -> object:
    if not field or field.isdecimal():
        return values[int(field)] if field else next(unused)
    if field.endswith("'"):
        verb, command, _ = field.split("'")
        return Typed(command, verb.strip())
    return Label(field) if field.endswith(":") else Cards(_CARDS[card] for card in field.split())
