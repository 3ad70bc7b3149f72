"""The keys that stand for typed commands."""

import re
from collections.abc import Callable
from typing import Literal, NamedTuple

from ....table.scene import Scene
from ...commands import COMMANDS
from ..widgets import Key

Place = Literal["first", "after", "lobby", "help"]
_COMMANDS = {command.name: command for command in COMMANDS}


class Shortcut(NamedTuple):
    """It works when its command applies and `when` agrees. `shown` is its place among the keys on the screen."""

    key: str
    command: str
    label: str
    when: Callable[[Scene], bool] = lambda _: True
    shown: Place = "after"

    def works(self, scene: Scene) -> bool:
        return _COMMANDS[self.command].applies(scene) and self.when(scene)


def _in_lobby(scene: Scene) -> bool:
    return scene.phase == "lobby"


def _has_a_say(scene: Scene) -> bool:
    return scene.in_control or not scene.is_onlooker


def _is_locked(scene: Scene) -> bool:
    return scene.room is not None and scene.room.locked


SHORTCUTS = (
    Shortcut("T", "take over", "take over", lambda scene: scene.can_take_over, shown="first"),
    Shortcut("p", "resume", "go on", shown="first"),
    Shortcut("b", "back", "back to my seat", lambda scene: scene.phase != "over", shown="first"),
    Shortcut("enter", "start", "start", shown="first"),
    Shortcut("enter", "next", "next round", shown="first"),
    Shortcut("enter", "rematch", "rematch", _has_a_say, shown="first"),
    Shortcut("j", "sit", "join in", lambda scene: not scene.waiting_for_seat, shown="first"),
    Shortcut("h", "hint", "hint", lambda scene: scene.can_move),
    Shortcut("s", "sort", "sort", lambda scene: scene.phase == "playing"),
    Shortcut("v", "check", "check words", lambda scene: scene.phase in ("between", "over")),
    Shortcut("c", "say", "chat"),
    Shortcut("u", "undo", "undo", lambda scene: scene.can_undo),
    Shortcut("r", "rules", "rules"),
    Shortcut("e", "set", "settings", shown="lobby"),
    Shortcut("i", "invite", "invite", shown="lobby"),
    Shortcut("k", "kick", "kick", _in_lobby),
    Shortcut("l", "lock", "lock", lambda scene: _in_lobby(scene) and not _is_locked(scene)),
    Shortcut("l", "unlock", "unlock", lambda scene: _in_lobby(scene) and _is_locked(scene)),
    Shortcut("=", "sheet", "scores", shown="help"),
    Shortcut("n", "restart", "new game", shown="help"),
    Shortcut("p", "pause", "pause", shown="help"),
    Shortcut("a", "away", "away", lambda scene: scene.me is not None and not scene.has_stand_in, "help"),
)
_EXPLAIN_THEMSELVES = {"h": "hint", "u": "undo", "v": "check", "i": "invite"}  # even when they do not apply
_NAMED_BY_SENTENCES = {"out": "o", "quit": "q", "help": "?", "go on": "p"} | {s.command: s.key for s in SHORTCUTS}
_QUOTED_COMMAND = re.compile(rf"(?:([Tt])ype )?'({'|'.join({*_COMMANDS, *_NAMED_BY_SENTENCES})})'")


def command_for(key: str, scene: Scene) -> str | None:
    working = (shortcut.command for shortcut in SHORTCUTS if shortcut.key == key and shortcut.works(scene))
    return next(working, _EXPLAIN_THEMSELVES.get(key))


def shortcut_keys(scene: Scene, *places: Place) -> list[Key]:
    return [Key(each.key, each.label) for each in SHORTCUTS if each.shown in places and each.works(scene)]


def in_keys(sentence: str) -> str:
    """The shared wording says "type 'out'" where this screen has a key."""

    def rewrite(found: re.Match[str]) -> str:
        initial, key = found[1], _NAMED_BY_SENTENCES.get(found[2])
        verb = {None: "", "T": "Press " if key else "Type ", "t": "press " if key else "type "}[initial]
        return verb + (Key(key, "").cap if key else f":{found[2]}") + " to quit" * (key == "q" and not verb)

    return _QUOTED_COMMAND.sub(rewrite, sentence)
