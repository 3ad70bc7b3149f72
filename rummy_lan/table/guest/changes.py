"""Turns changes in the ledger and the status into events."""

from collections.abc import Iterator, Sequence

from ...rules import Round
from ..ledger.fold import Ledger
from ..protocol.entries import Abandon, Act, EntryBody, HandOver, Lend, Play, Player, Score, Sit, Undo
from ..protocol.limits import MAX_GUESTS
from ..protocol.messages import Parting, Person, TableStatus
from . import events
from .events import Event, Presence
from .snapshot import Ending

_PARTINGS: dict[Parting, Ending] = {
    "closed": Ending("closed", "The host has closed the table."),
    "kicked": Ending("refused", "The host has removed you from this table."),
    "locked": Ending("refused", "That table is locked. Ask the host to unlock it."),
    "full": Ending("refused", f"That table is full: it takes {MAX_GUESTS} people. Try again later."),
    "code": Ending("refused", "That table is private, and that is not its code. Ask the host for the code."),
    "version": Ending("refused", "That table runs another version of Rummy. Upgrade both computers."),
}


def parting(why: Parting, name: str) -> Ending:
    duplicate = (
        f"{name} is already at that table, from a copy of this data folder. "
        "To play as yourself, add `--name` and a name of your own."
    )
    return _PARTINGS.get(why, Ending("refused", duplicate))


def of_entry(
    done: EntryBody | Act, ledger: Ledger, before: Round | None, was: Sequence[Player], my_key: bytes
) -> Iterator[Event]:
    """`before` and `was` are the round and the players as they stood before the entry."""
    match done:
        case Play() if ledger.live and ledger.live.round and before:
            after = ledger.live.round
            step = after.history[-1]
            number = len(after.melds) if step.move.kind == "meld" else step.move.onto
            yield events.Moved(
                was[step.seat].name, step, was[step.seat].key == my_key, after.hand_sizes[step.seat],
                after.melds[number - 1] if number else None, number, after.turnovers > before.turnovers,
                ledger.live.by_bot[-1],
            )  # fmt: skip
        case Undo():
            yield events.Undone()
        case Lend(seat, lent, by):
            yield Presence(was[seat].name, "stand-in" if lent else "playing again", by)
        case HandOver() if ledger.live:
            yield Presence(was[[*ledger.live.deal.handed_over][-1]].name, "handed over")
        case Sit(seat, player):
            if was[seat].key:
                yield Presence(was[seat].name, "unseated")
            yield Presence(player.name, "seated")
        case Abandon() if ledger.unheard:
            yield events.Redealt(tuple(was[seat].name for seat in ledger.unheard[-1]))
        case Abandon() | Score():
            yield events.RoundEnded(ledger.outcomes[-1].seen_by(my_key), ledger.game)


def of_status(before: TableStatus, after: TableStatus, my_key: bytes, ledger: Ledger | None) -> Iterator[Event]:
    was = {person.key: person for person in before.people}
    for person in after.people:
        change = _change(was.pop(person.key, None), person, in_lobby=not (before.game or after.game))
        if change and person.key != my_key:
            yield change
    yield from (Presence(person.name, "left") for person in was.values() if person.present and person.key != my_key)
    for warning in after.warnings:
        if warning not in before.warnings and ledger and warning.seat < len(ledger.players):
            yield Presence(ledger.names[warning.seat], "warned", warning.by)
    if before.wait != after.wait and ledger and not after.hold:
        names = tuple(name for seat, name in enumerate(ledger.names) if after.wait and seat in after.wait.seats)
        yield events.Waiting(names, bool(after.wait and after.wait.may_go_on))
    if before.hold != after.hold and before.game and after.game:
        yield events.Held(after.hold)
    if before.settings != after.settings:
        yield events.TableChanged(before.settings, "settings")
    if before.locked != after.locked:
        yield events.TableChanged(before.settings, "locked" if after.locked else "unlocked")
    if before.code != after.code:
        yield events.TableChanged(before.settings, "code")
    if before.controller != after.controller and after.controller:
        yield events.TableChanged(before.settings, "controller")


def _change(before: Person | None, after: Person, in_lobby: bool) -> Presence | None:
    if before is None or before.playing != after.playing:
        return Presence(after.name, "joined" if after.playing else "watching") if before or after.present else None
    if before.present != after.present and after.playing:
        return Presence(after.name, "returned" if after.present else "lost")
    return Presence(after.name, "ready") if in_lobby and after.ready and not before.ready else None
