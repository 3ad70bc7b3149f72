"""Small pieces of English."""

from collections.abc import Iterable


def counted(number: float, noun: str) -> str:
    return f"{number:g} {noun}{'' if number == 1 else 's'}"


def either(options: Iterable[str]) -> str:
    *others, last = options
    return f"{', '.join(others)} or {last}" if others else last


def named(name: str) -> str:
    """A name to start a line with. One that could pass for a sentence of the game's is put in quotes."""
    return f'"{name}"' if any(mark in name for mark in ":[]>") or ". " in name else name
