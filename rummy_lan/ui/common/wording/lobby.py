"""A table apart from its cards: who is there, its settings, and how to invite others."""

from collections.abc import Sequence

from ....rules.sentence import sentence
from ....table.guest.snapshot import Snapshot
from ....table.protocol.messages import Settings
from .ladder import ladder_top_lines
from .phrases import counted
from .rules import game_length, house_rules
from .tables import deal_meaning

KEPT_NOTE = "the host's machine has their cards"
NOT_DISCOVERABLE = "This table cannot be advertised on this network, so others need the invite link."


def seat_notes(snapshot: Snapshot, number: int) -> list[str]:
    """What to say in brackets after a seat's name."""
    seat = snapshot.seats[number]
    notes = {
        "you": number == snapshot.me,
        "host": seat.is_host and not snapshot.solo,
        f"{seat.level} bot": bool(seat.level),
        "away": not seat.present,
        "asleep": seat.asleep and seat.present,
        "a bot stands in": seat.stand_in,
        "played by a bot": seat.auto,
        KEPT_NOTE: seat.kept_by_host and not (seat.level or seat.is_host),
    }
    return [note for note, applies in notes.items() if applies]


def who_lines(snapshot: Snapshot) -> list[str]:
    seats = [
        f"{seat.name} ({', '.join(notes)})" if (notes := seat_notes(snapshot, number)) else seat.name
        for number, seat in enumerate(snapshot.seats)
    ]
    return [f"Players: {', '.join(seats) or 'nobody yet'}.", *onlooker_lines(snapshot)]


def onlooker_lines(snapshot: Snapshot) -> list[str]:
    status, seated = snapshot.status, snapshot.names
    if status is None:
        return []
    others = [person for person in status.people if person.present and person.name not in seated]
    waiting = [person.name for person in others if person.playing]
    watching = [person.name for person in others if not person.playing]
    if status.watchers > len(watching):
        watching.append(f"{status.watchers - len(watching)} more" if watching else str(status.watchers))
    groups = {"Waiting for a seat": waiting, "Watching": watching}
    return [f"{label}: {', '.join(names)}." for label, names in groups.items() if names]


def link_lines(invites: Sequence[str]) -> list[str]:
    return [f"Invite: {link}" for link in invites]


def invite_lines(snapshot: Snapshot, invites: Sequence[str], discoverable: bool = True) -> list[str]:
    lines = link_lines(invites)
    if snapshot.status and snapshot.status.code:
        lines.append(f"Code: {snapshot.status.code}")
    return lines if discoverable or not invites else [*lines, NOT_DISCOVERABLE]


def settings_lines(settings: Settings) -> list[str]:
    rules, differences = settings.rules, house_rules(settings.rules)
    limit = f" Turn limit: {counted(settings.turn_limit, 'second')}." if settings.turn_limit else ""
    return [
        f"Rules: {rules.preset}, {counted(rules.seats, 'seat')}, {game_length(rules)}.",
        *([f"House rules: {', '.join(differences)}."] if differences else []),
        f"Bots: {', '.join(settings.levels)}. Pace: {counted(settings.pace, 'second')}. "
        f"Hints are {'on' if settings.hints else 'off'}.{limit}",
        deal_meaning(settings.sealed),
    ]


def table_title(snapshot: Snapshot) -> str:
    status = snapshot.status
    if status is None:
        return "Connecting to the table."
    marks = "".join(f", {mark}" for mark, applies in (("private", status.code), ("locked", status.locked)) if applies)
    return f"Table: {status.settings.name}, hosted by {status.host_name}{marks}."


def lobby_lines(snapshot: Snapshot, invites: Sequence[str] = (), discoverable: bool = True) -> list[str]:
    """The whole lobby. What to do next is `status.what_now`."""
    invitation = invite_lines(snapshot, invites, discoverable)
    about = [*settings_lines(snapshot.settings), *ladder_top_lines(snapshot)]
    if snapshot.tables:
        about.append(sentence("This host has {} tables. {Type 'tables'} to choose another.", len(snapshot.tables)))
    return [table_title(snapshot), *invitation, *about, *who_lines(snapshot)]
