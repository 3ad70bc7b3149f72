"""A command's answer."""

from typing import Literal, NamedTuple


class Reply(NamedTuple):
    """`lines` are complete: a question's include its numbered `choices`, and the next line typed may answer it."""

    kind: Literal[
        "said",  # a line or two
        "panel",  # many lines, under `title`
        "sent",  # a move or a request has gone to the host; events will tell what came of it
        "question",
        "refused",
        "quit",  # the front end should close the session
    ]
    lines: tuple[str, ...] = ()
    title: str = ""
    choices: tuple[str, ...] = ()


class Refused(ValueError):
    """A command that cannot be done. The message says why, in one line."""


def said(*lines: str) -> Reply:
    return Reply("said", lines)


def panel(title: str, lines: list[str]) -> Reply:
    return Reply("panel", tuple(lines), title)
