"""A table apart from its cards: who is there, its settings, and how to invite others."""

from collections.abc import Sequence

from ...table.messages import Settings
from ...table.scene import Scene, Seat
from .phrases import counted
from .rules import game_length, house_rules
from .tables import deal_meaning

NOT_DISCOVERABLE = "This table cannot be advertised on this network, so others need the invite link."


def seat_notes(scene: Scene, number: int) -> list[str]:
    """What to say in brackets after a seat's name."""
    seat: Seat = scene.seats[number]
    is_host = scene.room is not None and not scene.solo and not seat.level and seat.name == scene.room.host_name
    notes = {
        "you": number == scene.me,
        "host": is_host,
        f"{seat.level} bot": bool(seat.level),
        "away": not seat.present,
        "a bot stands in": seat.stand_in,
    }
    return [note for note, applies in notes.items() if applies]


def who_lines(scene: Scene) -> list[str]:
    seats = [
        f"{seat.name} ({', '.join(notes)})" if (notes := seat_notes(scene, number)) else seat.name
        for number, seat in enumerate(scene.seats)
    ]
    return [f"Players: {', '.join(seats) or 'nobody yet'}.", *onlooker_lines(scene)]


def onlooker_lines(scene: Scene) -> list[str]:
    room, seated = scene.room, scene.names
    if room is None:
        return []
    others = [person for person in room.people if person.present and person.name not in seated]
    waiting = [person.name for person in others if person.playing]
    watching = [person.name for person in others if not person.playing]
    if room.watchers > len(watching):
        watching.append(f"{room.watchers - len(watching)} more" if watching else str(room.watchers))
    groups = {"Waiting for a seat": waiting, "Watching": watching}
    return [f"{label}: {', '.join(names)}." for label, names in groups.items() if names]


def invite_lines(scene: Scene, invites: Sequence[str], discoverable: bool = True) -> list[str]:
    lines = [f"Invite: {link}" for link in invites]
    if scene.room and scene.room.code:
        lines.append(f"Code: {scene.room.code}")
    return lines if discoverable or not invites else [*lines, NOT_DISCOVERABLE]


def settings_lines(settings: Settings) -> list[str]:
    rules, differences = settings.rules, house_rules(settings.rules)
    limit = f" Turn limit: {counted(settings.turn_limit, 'second')}." if settings.turn_limit else ""
    return [
        f"Rules: {rules.preset}, {counted(rules.seats, 'seat')}, {game_length(rules)}.",
        *([f"House rules: {', '.join(differences)}."] if differences else []),
        f"Bots: {settings.bots}. Pace: {counted(settings.pace, 'second')}. "
        f"Hints are {'on' if settings.hints else 'off'}.{limit}",
        deal_meaning(settings.sealed),
    ]


def table_title(scene: Scene) -> str:
    room = scene.room
    if room is None:
        return "Connecting to the table."
    marks = "".join(f", {mark}" for mark, applies in (("private", room.code), ("locked", room.locked)) if applies)
    return f"Table: {room.settings.name}, hosted by {room.host_name}{marks}."


def lobby_lines(scene: Scene, invites: Sequence[str] = (), discoverable: bool = True) -> list[str]:
    """The whole lobby. What to do next is `status.what_now`."""
    return [
        table_title(scene),
        *invite_lines(scene, invites, discoverable),
        *settings_lines(scene.settings),
        *who_lines(scene),
    ]
