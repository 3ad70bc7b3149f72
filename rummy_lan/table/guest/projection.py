"""Builds the snapshot from a guest's state."""

from msgspec.structs import replace

from ..ledger.fold import Ledger
from ..protocol.messages import TableStatus
from .machine import Guest
from .snapshot import Phase, Seat, Snapshot


def snapshot_of(guest: Guest) -> Snapshot:
    status, ledger, replica, key = guest.status, guest.ledger, guest.replica, guest.identity.key
    phase = _phase(guest)
    myself = next((person for person in status.people if person.key == key), None) if status else None
    table = Snapshot(
        phase=phase,
        status=status,
        name=myself.name if myself else guest.name,
        in_control=status is not None and status.controller == key,
        host_lost=guest.liveness.is_lost,
        host_closed=guest.state == "closed",
        can_take_over=guest.may_take_over,
        ending=guest.ending,
    )
    if ledger is None or replica is None or phase == "connecting":
        seated = [p for p in status.people if p.playing and p.present][: status.settings.rules.seats] if status else []
        me = seated.index(myself) if myself in seated and myself else None
        seats = tuple(Seat(person.name, ready=person.ready, auto=person.auto) for person in seated)
        return replace(table, seats=seats, me=me, waiting_for_seat=guest.playing and me is None)
    me = replica.seat if guest.playing else None
    live, seats = ledger.live, _seats(ledger, status, key)
    view = replica.view() if me is not None else replica.public_view()
    is_my_turn = me is not None and live is not None and live.round is not None and live.round.turn == me
    can_move = is_my_turn and not guest.has_stand_in and guest.turn() is not None
    awaited = [seats[party] for party in sorted(ledger.awaited()) if party >= 0]
    solo = ledger.is_solo and me is not None
    return replace(
        table,
        seats=seats,
        me=me,
        waiting_for_seat=guest.playing and me is None and not (guest.in_game and myself and not myself.ready),
        game=ledger.game,
        outcomes=tuple(outcome.seen_by(key) for outcome in ledger.outcomes),
        view=view,
        by_bot=live.by_bot if live else (),
        drawn=replica.drawn,
        can_move=can_move,
        move_pending=replica.move_pending or (is_my_turn and not replica.hand_is_whole and not guest.has_stand_in),
        can_undo=solo and me is not None and live is not None and live.deal.host_sees_cards and live.can_undo(me),
        awaited=tuple(seat.name for seat in awaited if not seat.present),
        solo=solo,
        practice=ledger.practice,
    )


def _phase(guest: Guest) -> Phase:
    ledger = guest.ledger
    if guest.ending:
        return "ended"
    if guest.state in ("connecting", "catching up"):
        return "connecting"
    if ledger is None:
        return "lobby" if guest.status else "connecting"
    if ledger.live:
        return "playing" if ledger.live.round else "dealing"
    return "over" if ledger.game.over else "between" if ledger.outcomes and not ledger.unheard else "dealing"


def _seats(ledger: Ledger, status: TableStatus | None, my_key: bytes) -> tuple[Seat, ...]:
    people = {person.key: person for person in status.people} if status else {}
    seats = []
    for number, player in enumerate(ledger.players):
        if player.key is None:
            seats.append(Seat(player.name, player.level or "bot"))
            continue
        person = people.get(player.key)
        present = player.key == my_key or (person is not None and person.present and person.playing)
        stand_in = number in ledger.lent or ledger.plays_for(number) != number
        seats.append(
            Seat(player.name, "", present, stand_in, bool(person and person.ready), bool(person and person.auto))
        )
    return tuple(seats)
