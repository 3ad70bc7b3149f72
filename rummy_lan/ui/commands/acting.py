"""The commands that ask something of the table. The host has the last word on each."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from ...table.limits import MAX_CHAT, MAX_NAME
from ...table.messages import Away, Begin, Join, Kick, Ready, Request, Say
from ...table.text import clean, folded
from ..wording.phrases import either
from ..wording.status import LATE_SEAT, is_ready, what_now
from .reply import Refused, Reply, said

if TYPE_CHECKING:
    from .commander import Commander


def asking(request: Request) -> Callable[["Commander", str], Reply]:
    return lambda player, _: player.ask(request)


def ready(player: "Commander", _: str) -> Reply:
    if player.scene.phase == "over":
        return rematch(player, "")
    if player.scene.phase == "between":
        return player.ask(Ready())
    now = what_now(player.scene, player.voice)
    return player.ask(Ready(), now) if player.scene.phase == "lobby" else said(now)


def rematch(player: "Commander", _: str) -> Reply:
    scene = player.scene
    if scene.game and not scene.game.over:
        raise Refused(f"This game is not over yet.{' To give it up, type restart.' * scene.solo}")
    if scene.in_control:
        return player.ask(Begin())
    if scene.me is None and not scene.waiting_for_seat:
        player.ask(Join(True))
    elif is_ready(scene):
        return said(what_now(scene, player.voice))
    return player.ask(Ready())


def undo(player: "Commander", _: str) -> Reply:
    player.session.undo()
    return Reply("sent")


def away(player: "Commander", name: str) -> Reply:
    if name.casefold() in ("", "me"):
        return player.ask(Away(True))
    people = {seat.name: number for number, seat in enumerate(player.scene.seats) if not seat.level}
    return player.ask(Away(True, people[_person(name, list(people))]))


def back(player: "Commander", _: str) -> Reply:
    scene = player.scene
    if scene.me is not None and not scene.seats[scene.me].stand_in:
        return player.ask(Away(False), "You have your seat.")  # the host may not have lent it yet
    return player.ask(Away(False))


def sit(player: "Commander", _: str) -> Reply:
    scene = player.scene
    if scene.me is not None:
        raise Refused("You already have a seat.")
    in_game = scene.game is not None and not scene.game.over
    return player.ask(Join(True), LATE_SEAT if in_game else "You get a seat in the next game, if one is free.")


def watch(player: "Commander", _: str) -> Reply:
    if player.scene.me is None and not player.scene.waiting_for_seat:
        raise Refused("You are already watching.")
    return player.ask(Join(False), "You are watching now. Type 'sit' to play again.")


def leave(player: "Commander", _: str) -> Reply:
    scene = player.scene
    if not player.session.invites or (scene.me is None and not scene.waiting_for_seat):
        return Reply("quit")
    if player.session.hosting:
        return player.ask(Join(False), "You give up your seat, and go on hosting. 'quit' closes the table.")
    if scene.host_lost:
        return Reply("quit")
    player.ask(Join(False))
    return Reply("quit", ("You have given up your seat.",))


def kick(player: "Commander", name: str) -> Reply:
    if not name:
        raise Refused("Kick whom? Add a name: 'who' lists them.")
    return player.ask(Kick(clean(name, MAX_NAME)))


def take_over(player: "Commander", _: str) -> Reply:
    player.session.take_over()
    return Reply("sent", ("You are the host now.",))


def say(player: "Commander", text: str) -> Reply:
    if not text:
        raise Refused("Say what? Add the words, as in: say good luck")
    if len(text) > MAX_CHAT:
        raise Refused(f"That is too long to say: the limit is {MAX_CHAT} characters.")
    return player.ask(Say(text))


def mute(player: "Commander", name: str) -> Reply:
    if not name:
        player.chat_is_muted = True
        return said("Chat is muted. 'unmute' brings it back.")
    name = _person(name, list(player.speakers()))
    player.muted.add(player.speakers()[name])
    return said(f"You no longer hear {name}. 'unmute' undoes that.")


def unmute(player: "Commander", name: str) -> Reply:
    player.chat_is_muted = False
    if not name:
        player.muted.clear()
        return said("You hear everyone's chat.")
    name = _person(name, list(player.speakers()))
    player.muted.discard(player.speakers()[name])
    return said(f"You hear {name} again.")


def _person(typed: str, names: list[str]) -> str:
    wanted = folded(typed)
    matches = [name for name in names if folded(name) == wanted] or [n for n in names if folded(n).startswith(wanted)]
    if len(matches) > 1:
        raise Refused(f"Do you mean {either(matches)}? Type it again with the whole name.")
    if not matches:
        raise Refused(f"No other person called {clean(typed, MAX_NAME)} is here. 'who' lists them.")
    return matches[0]
