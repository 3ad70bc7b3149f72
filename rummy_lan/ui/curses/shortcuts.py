"""The keys that stand for typed commands."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from ...table.guest.snapshot import Snapshot
from ..common.commands.catalogue import BY_NAME
from ..common.wording.status import deals_unasked, is_ready
from .toolkit.widgets import Key

Place = Literal["first", "after", "lobby", "help"]


class Shortcut(NamedTuple):
    """It works when its command applies and `when` agrees. `shown` is its place among the keys on the screen."""

    key: str
    command: str
    label: str
    when: Callable[[Snapshot], bool] = lambda _: True
    shown: Place = "after"

    def works(self, snapshot: Snapshot) -> bool:
        return BY_NAME[self.command].applies(snapshot) and self.when(snapshot)


def _in_lobby(snapshot: Snapshot) -> bool:
    return snapshot.phase == "lobby"


def _has_a_say(snapshot: Snapshot) -> bool:
    return snapshot.in_control or not snapshot.is_onlooker


def _is_locked(snapshot: Snapshot) -> bool:
    return snapshot.status is not None and snapshot.status.locked


SHORTCUTS = (
    Shortcut("T", "take over", "take over", lambda snapshot: snapshot.can_take_over, shown="first"),
    Shortcut("p", "resume", "go on", shown="first"),
    Shortcut("b", "back", "back to my seat", lambda snapshot: snapshot.phase != "over", shown="first"),
    Shortcut("enter", "start", "start", _in_lobby, shown="first"),
    Shortcut("S", "start", "start now", lambda snapshot: snapshot.phase == "over" and is_ready(snapshot), "first"),
    Shortcut("enter", "next", "next round", shown="first"),
    Shortcut("p", "pause", "hold", deals_unasked, shown="first"),
    Shortcut("enter", "rematch", "rematch", _has_a_say, shown="first"),
    Shortcut("j", "sit", "join in", lambda snapshot: not snapshot.waiting_for_seat, shown="first"),
    Shortcut("h", "hint", "hint", lambda snapshot: snapshot.can_move),
    Shortcut("s", "sort", "sort", lambda snapshot: snapshot.phase == "playing"),
    Shortcut("v", "check", "fair shuffle", lambda snapshot: snapshot.phase in ("lobby", "between", "over")),
    Shortcut("#", "ladder", "ladder", lambda snapshot: snapshot.phase in ("lobby", "over")),
    Shortcut("c", "say", "chat"),
    Shortcut("u", "undo", "undo", lambda snapshot: snapshot.can_undo),
    Shortcut("r", "rules", "rules"),
    Shortcut("e", "set", "settings", shown="lobby"),
    Shortcut("i", "invite", "invite", shown="lobby"),
    Shortcut("w", "web", "phones", shown="lobby"),
    Shortcut("@", "tables", "tables", lambda snapshot: snapshot.me is None or not snapshot.in_game),
    Shortcut("k", "kick", "remove", _in_lobby),
    Shortcut("l", "lock", "lock", lambda snapshot: _in_lobby(snapshot) and not _is_locked(snapshot)),
    Shortcut("l", "unlock", "unlock", lambda snapshot: _in_lobby(snapshot) and _is_locked(snapshot)),
    Shortcut("=", "sheet", "scores", shown="help"),
    Shortcut("n", "restart", "new game", shown="help"),
    Shortcut("p", "pause", "pause", shown="help"),
    Shortcut("a", "away", "away", lambda snapshot: snapshot.me is not None and not snapshot.has_stand_in, "help"),
)
_EXPLAIN_THEMSELVES = {
    "h": "hint",
    "u": "undo",
    "v": "check",
    "i": "invite",
    "#": "ladder",
}  # even when they do not apply
_NEED_THE_HOST = {
    "start", "next", "rematch", "pause", "resume", "away", "back", "sit", "watch", "say", "kick", "lock", "unlock",
    "tables",
}  # fmt: skip
KEY_FOR = {"out": "o", "quit": "q", "help": "?", "go on": "p", "start now": "S"} | {
    shortcut.command: shortcut.key for shortcut in reversed(SHORTCUTS)
}


def command_for(key: str, snapshot: Snapshot) -> str | None:
    working = (shortcut.command for shortcut in SHORTCUTS if shortcut.key == key and shortcut.works(snapshot))
    return next(working, _EXPLAIN_THEMSELVES.get(key))


def shortcut_keys(snapshot: Snapshot, *places: Place) -> list[Key]:
    working = (each for each in SHORTCUTS if each.shown in places and each.works(snapshot))
    return [Key(each.key, each.label) for each in working if not lacks_host(each.command, snapshot)]


def lacks_host(command: str, snapshot: Snapshot) -> bool:
    return snapshot.host_lost and command in _NEED_THE_HOST
