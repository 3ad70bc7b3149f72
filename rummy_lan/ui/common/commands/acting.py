"""The commands that ask something of the table. The host has the last word on each."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from ....table.protocol.limits import MAX_CHAT, MAX_NAME
from ....table.protocol.messages import Away, Begin, Join, Kick, Ready, Request, Say
from ....table.text import clean, folded
from ..wording.phrases import either
from ..wording.status import LATE_SEAT, is_ready, what_now
from .reply import Refused, Reply, said

if TYPE_CHECKING:
    from .commander import Commander


def asking(request: Request) -> Callable[["Commander", str], Reply]:
    return lambda commander, _: commander.ask(request)


def ready(commander: "Commander", _: str) -> Reply:
    if commander.snapshot.phase == "over":
        return rematch(commander, "")
    if commander.snapshot.phase == "between":
        return commander.ask(Ready())
    now = what_now(commander.snapshot, commander.card_style)
    return commander.ask(Ready(), now) if commander.snapshot.phase == "lobby" else said(now)


def rematch(commander: "Commander", _: str) -> Reply:
    snapshot = commander.snapshot
    if snapshot.in_game:
        raise Refused(f"This game is not over yet.{' To give it up, type restart.' * snapshot.solo}")
    if snapshot.in_control:
        return commander.ask(Begin())
    if snapshot.is_onlooker:
        commander.ask(Join(True))
    elif is_ready(snapshot):
        return said(what_now(snapshot, commander.card_style))
    return commander.ask(Ready())


def undo(commander: "Commander", _: str) -> Reply:
    commander.session.undo()
    return Reply("sent")


def away(commander: "Commander", name: str) -> Reply:
    if name.casefold() in ("", "me"):
        return commander.ask(Away(True))
    people = {seat.name: number for number, seat in enumerate(commander.snapshot.seats) if not seat.level}
    return commander.ask(Away(True, people[_person(name, list(people))]))


def back(commander: "Commander", _: str) -> Reply:
    snapshot = commander.snapshot
    if snapshot.me is not None and not snapshot.has_stand_in:
        return commander.ask(Away(False), "You have your seat.")  # the host may not have lent it yet
    return commander.ask(Away(False))


def sit(commander: "Commander", _: str) -> Reply:
    snapshot = commander.snapshot
    if snapshot.me is not None:
        raise Refused("You already have a seat.")
    return commander.ask(
        Join(True), LATE_SEAT if snapshot.in_game else "You get a seat in the next game, if one is free."
    )


def watch(commander: "Commander", _: str) -> Reply:
    if commander.snapshot.is_onlooker:
        raise Refused("You are already watching.")
    return commander.ask(Join(False), "You are watching now. Type 'sit' to play again.")


def leave(commander: "Commander", _: str) -> Reply:
    snapshot = commander.snapshot
    if not commander.session.invites or snapshot.is_onlooker:
        return Reply("quit")
    if commander.session.hosting:
        return commander.ask(Join(False), "You give up your seat, and go on hosting. 'quit' closes the table.")
    if snapshot.host_lost:
        return Reply("quit")
    commander.ask(Join(False))
    return Reply("quit", ("You have given up your seat.",))


def kick(commander: "Commander", name: str) -> Reply:
    if not name:
        raise Refused("Kick whom? Add a name: 'who' lists them.")
    matches = _matching(name, [*commander.speakers(), commander.snapshot.name])
    if matches and folded(matches[0]) != folded(name):  # too drastic for a guess
        raise _which_of(matches)
    return commander.ask(Kick(clean(name, MAX_NAME)))


def take_over(commander: "Commander", _: str) -> Reply:
    commander.session.take_over()
    return Reply("sent", ("You are the host now.",))


def say(commander: "Commander", text: str) -> Reply:
    if not text:
        raise Refused("Say what? Add the words, as in: say good luck")
    if len(text) > MAX_CHAT:
        raise Refused(f"That is too long to say: the limit is {MAX_CHAT} characters.")
    return commander.ask(Say(text))


def mute(commander: "Commander", name: str) -> Reply:
    if not name:
        commander.chat_is_muted = True
        return said("Chat is muted. 'unmute' brings it back.")
    name = _person(name, list(commander.speakers()))
    commander.muted.add(commander.speakers()[name])
    return said(f"You no longer hear {name}. 'unmute' undoes that.")


def unmute(commander: "Commander", name: str) -> Reply:
    commander.chat_is_muted = False
    if not name:
        commander.muted.clear()
        return said("You hear everyone's chat.")
    name = _person(name, list(commander.speakers()))
    commander.muted.discard(commander.speakers()[name])
    return said(f"You hear {name} again.")


def _matching(typed: str, names: list[str]) -> list[str]:
    """Those that are this name, or else those that begin with it."""
    wanted = folded(typed)
    return [name for name in names if folded(name) == wanted] or [n for n in names if folded(n).startswith(wanted)]


def _which_of(names: list[str]) -> Refused:
    return Refused(f"Do you mean {either(names)}? Type it again with the whole name.")


def _person(typed: str, names: list[str]) -> str:
    matches = _matching(typed, names)
    if len(matches) > 1:
        raise _which_of(matches)
    if not matches:
        raise Refused(f"No other person called {clean(typed, MAX_NAME)} is here. 'who' lists them.")
    return matches[0]
