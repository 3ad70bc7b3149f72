"""Numbered lists in the console, and the form for settings that is made of one."""

import re
from collections.abc import Sequence

from ...table.protocol.text import clean
from ..common.commands.choices import Choice, choice_line, find_choice, usual_and_more
from ..common.commands.plan import Draft
from ..common.commands.reply import Refused
from ..common.lines import Lines


def numbered(items: Sequence[str]) -> list[str]:
    return [f"{number:>3}) {item}" for number, item in enumerate(items, 1)]


def index_from(answer: str, count: int) -> int | None:
    """The item of a numbered list that an answer such as "2" or "2)" picks."""
    digits = answer.rstrip(".)")
    return int(digits) - 1 if digits.isdecimal() and 1 <= int(digits) <= count else None


async def ask_settings(lines: Lines, choices: Sequence[Choice], draft: Draft, on_enter: str) -> bool:
    """True on Enter; False if the person goes back."""
    usual, more = usual_and_more(choices)
    choices = [*usual, *more]
    lines.write(*numbered([choice_line(choice, draft.value(choice)) for choice in usual]))
    if more:
        lines.write(f"Type 'more' for the other settings: {draft.about_more(more)}.")
    while answer := await lines.read(f"Type a number to change it, 'back', or press Enter to {on_enter}."):
        if answer.casefold() in ("back", "b", "quit", "q"):
            return False
        if answer.casefold() in ("ok", "done", "start", "open", on_enter):
            return True
        if answer.casefold() in ("more", "m"):
            lines.write(*numbered([choice_line(choice, draft.value(choice)) for choice in choices])[len(usual) :])
            continue
        first, _, rest = answer.partition(" ")
        index = index_from(first, len(choices))
        found = find_choice(re.sub("(?i)^set ", "", answer), choices) if index is None else (choices[index], rest)
        if found is None:
            lines.write(f"There is no setting '{clean(answer, 30)}'.")
            continue
        choice, value = found
        try:
            if value := value or await lines.read(f"{choice.label}: {choice.accepts}?") or "":
                draft.change(choice, value)
            lines.write(choice_line(choice, draft.value(choice)))
        except Refused as refusal:
            lines.write(str(refusal))
    return answer is not None
