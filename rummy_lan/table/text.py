"""Names and chat: cleaned here, once, as they enter, and after that safe to print; compared; listed."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import count

from .protocol.limits import MAX_NAME

_UNPRINTABLE = {"Cc", "Cf", "Cs", "Co"}
_JOINERS = "\u200c\u200d"  # Persian and emoji are spelled with these
_BLANKS = re.compile(r"[\s\u115f\u1160\u2800\u3164\uffa0]+")
_RESERVED_NAMES = ("you", "rummy", "nobody")


def clean(text: str, limit: int) -> str:
    """One line of plain text, with no control character, escape sequence or tower of accents."""
    text = text[: limit * 4]
    if not (text.isascii() and text.isprintable()):
        kept, marks = [], 0
        for character in _BLANKS.sub(" ", unicodedata.normalize("NFC", text)):
            category = unicodedata.category(character)
            if category not in _UNPRINTABLE or character in _JOINERS:
                marks = marks + 1 if category[0] == "M" or character in _JOINERS else 0
                if marks <= 3:
                    kept.append(character)
        text = "".join(kept)
    return " ".join(text.split())[:limit].strip(" " + _JOINERS)


def clean_name(name: str) -> str:
    return clean(name, MAX_NAME) or "Player"


def default_table_name(host: str) -> str:
    return f"{host}'s table"


def listed(items: Iterable[str], conjunction: str = "and") -> str:
    *others, last = items
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def folded(name: str) -> str:
    """What is left of a name when case, accents, spacing and punctuation are ignored."""
    letters = unicodedata.normalize("NFKD", name).casefold()
    return "".join(c for c in letters if c.isalnum() or unicodedata.category(c) == "So") or letters


def told_apart(name: str, others: Iterable[str]) -> str:
    """The name, with a number after it if it could be mistaken for another."""
    taken = {*map(folded, others), *_RESERVED_NAMES}
    numbered = (f"{name[: MAX_NAME - 1 - len(str(n))]} {n}" if n > 1 else name for n in count(1))
    return next(candidate for candidate in numbered if folded(candidate) not in taken)
