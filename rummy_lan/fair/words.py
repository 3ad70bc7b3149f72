"""Words that people read to each other: a private table's code, and a game's check words."""

import re
from functools import cache

from .hashing import digest

CODE_LENGTH = 4


def words_from(entropy: bytes, count: int) -> str:
    """Eleven bits a word."""
    number = int.from_bytes(entropy, "big")
    return " ".join(_wordlist()[number >> 11 * place & 2047] for place in range(count))


def check_words(log_hash: bytes) -> str:
    """Six words, so that a host cannot search for two logs that sound alike."""
    return words_from(digest("check words", log_hash), 6)


def letters_of(code: str) -> str:
    """What counts in a code: not its case, spaces or hyphens."""
    return re.sub(r"[\W_]", "", code.casefold())


def is_code(text: str) -> bool:
    return _is_made_of_words(letters_of(text), CODE_LENGTH, frozenset(_wordlist()))


def strange_words(text: str) -> list[str]:
    """If the text looks like a code with a slip in it, the words that no code has."""
    words = re.findall(r"[^\W_]+", text.casefold())
    strange = [word for word in words if word not in _wordlist()]
    return strange if len(words) == CODE_LENGTH and len(strange) <= 2 else []


def _is_made_of_words(letters: str, count: int, words: frozenset[str]) -> bool:
    if not count or not letters:
        return not count and not letters
    return any(letters[:n] in words and _is_made_of_words(letters[n:], count - 1, words) for n in range(3, 9))


@cache
def _wordlist() -> list[str]:
    from mnemonic import Mnemonic

    return Mnemonic("english").wordlist
