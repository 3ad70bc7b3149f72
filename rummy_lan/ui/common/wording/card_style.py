"""How cards are written: in notation, with suit symbols, or spelled out for a screen reader."""

import locale
import re
import sys
from collections.abc import Iterable
from typing import Literal, NamedTuple

from ....rules import DECK, Card, Move
from ....rules.cards import RANK_LETTERS, SUIT_SYMBOLS

_BY_NOTATION = {str(card): card for card in DECK}
_NOTATION = re.compile(r"\b(?:10|[2-9AJQK])[SHDC]\b")


class CardStyle(NamedTuple):
    """`width` is the number of columns at which chat is wrapped, if it is."""

    style: Literal["letters", "symbols", "spoken"] = "letters"
    width: int | None = None

    @staticmethod
    def for_terminal(width: int | None = None) -> "CardStyle":
        """Suit symbols if it can show them."""
        # Under LC_ALL=C, Python's own streams claim UTF-8 whatever the terminal can show.
        encoding = sys.stdout.encoding if sys.platform == "win32" else locale.getencoding()
        return CardStyle("symbols" if b"?" not in SUIT_SYMBOLS.encode(encoding, "replace") else "letters", width)

    @property
    def spoken(self) -> bool:
        return self.style == "spoken"

    def card(self, card: Card) -> str:
        if self.style == "symbols":
            return RANK_LETTERS[card.rank - 1] + SUIT_SYMBOLS[card.suit]
        return card.name if self.spoken else str(card)

    def cards(self, cards: Iterable[Card]) -> str:
        return (", " if self.spoken else " ").join(map(self.card, cards))

    def move(self, move: Move) -> str:
        """In a form that can be typed back."""
        if move.kind == "layoff" and self.spoken:
            return f"lay off {self.cards(move.cards)} on meld {move.onto}"
        return f"{move.kind} {self.cards(move.cards)} {move.onto or ''}".strip()

    def moves(self, moves: Iterable[Move]) -> str:
        return ", then ".join(map(self.move, moves))

    def text(self, sentence: str) -> str:
        """A refusal or a hint, with the cards that it names put in this voice."""
        return _NOTATION.sub(lambda found: self.card(_BY_NOTATION[found[0]]), sentence)
