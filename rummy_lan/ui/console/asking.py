"""The console's questions: a name, a choice of table, a code, and a numbered list of settings."""

import re
from collections.abc import Sequence

from ...runtime.app import App
from ...runtime.errors import CodeNeeded, SeveralTables
from ...runtime.session import Session
from ...store.profiles import login_name
from ...table.protocol.advert import Listing
from ...table.protocol.limits import MAX_NAME
from ...table.text import clean
from ..common.commands.choices import Choice, choice_line, find_choice
from ..common.commands.plan import Draft
from ..common.commands.reply import Refused
from ..common.lines import Lines
from ..common.wording.tables import describe_listing


def numbered(items: Sequence[str]) -> list[str]:
    return [f"{number:>3}) {item}" for number, item in enumerate(items, 1)]


def index_from(answer: str, count: int) -> int | None:
    """The item of a numbered list that an answer such as "2" or "2)" picks."""
    digits = answer.rstrip(".)")
    return int(digits) - 1 if digits.isdecimal() and 1 <= int(digits) <= count else None


async def ask_name(app: App, lines: Lines, offered: str) -> None:
    while answer := await lines.read(f"What is your name? Press Enter for {offered}."):
        if len(clean(answer, MAX_NAME + 2)) <= MAX_NAME:
            break
        lines.write(f"A name has at most {MAX_NAME} characters.")
    if answer is not None:
        app.choose_name(answer or offered)


async def greet(app: App, lines: Lines) -> bool:
    """On a first run, ask a person their name. False if they leave instead."""
    if not (lines.from_person and app.is_first_run):
        return True
    await ask_name(app, lines, login_name())
    return not lines.at_end


async def ask_table(lines: Lines, listings: Sequence[Listing]) -> Listing | None:
    lines.write(*numbered([describe_listing(listing) for listing in listings]))
    while answer := await lines.read(f"Which table? Type 1 to {len(listings)}, or press Enter for none."):
        if (index := index_from(answer, len(listings))) is not None:
            return listings[index]
    return None


async def ask_until_joined(app: App, lines: Lines, doubt: SeveralTables | CodeNeeded, playing: bool) -> Session | None:
    """Settle what stopped a join. None if the person gives up."""
    while True:
        target: Listing | str | None
        if isinstance(doubt, SeveralTables):
            target = await ask_table(lines, doubt.listings)
        else:
            target = await lines.read(str(doubt), "Type the code or the link, or press Enter to give up.")
        if not target:
            return None
        try:
            return await app.join(target, playing)
        except (SeveralTables, CodeNeeded) as again:
            doubt = again


async def ask_settings(lines: Lines, choices: Sequence[Choice], draft: Draft, on_enter: str) -> bool:
    """True on Enter; False if the person goes back."""
    lines.write(*numbered([choice_line(choice, draft.value(choice)) for choice in choices]))
    while answer := await lines.read(f"Type a number to change it, 'back', or press Enter to {on_enter}."):
        if answer.casefold() in ("back", "b", "quit", "q"):
            return False
        if answer.casefold() in ("ok", "done", "start", "open", on_enter):
            return True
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
