"""Builds the scene from a guest's state."""

from msgspec.structs import replace

from .guest import Guest
from .ledger import Ledger
from .messages import Room
from .scene import Phase, Scene, Seat


def scene_of(guest: Guest) -> Scene:
    room, ledger, follower, key = guest.room, guest.ledger, guest.follower, guest.identity.key
    phase = _phase(guest)
    myself = next((person for person in room.people if person.key == key), None) if room else None
    table = Scene(
        phase=phase,
        room=room,
        name=myself.name if myself else guest.name,
        in_control=room is not None and room.controller == key,
        host_lost=guest.contact.is_lost,
        can_take_over=guest.may_take_over and not guest.is_connected,
        ending=guest.ending,
    )
    if ledger is None or follower is None or phase == "connecting":
        seated = [p for p in room.people if p.playing and p.present][: room.settings.rules.seats] if room else []
        me = seated.index(myself) if myself in seated and myself else None
        seats = tuple(Seat(person.name, ready=person.ready) for person in seated)
        return replace(table, seats=seats, me=me, waiting_for_seat=guest.playing and me is None)
    me = follower.seat if guest.playing else None
    live, seats = ledger.live, _seats(ledger, room, key)
    view = follower.view() if me is not None else follower.public_view()
    is_my_turn = me is not None and live is not None and live.round is not None and live.round.turn == me
    can_move = is_my_turn and not guest.has_stand_in and guest.turn() is not None
    awaited = [seats[party] for party in sorted(ledger.awaited()) if party >= 0]
    solo = ledger.is_solo and me is not None
    return replace(
        table,
        seats=seats,
        me=me,
        waiting_for_seat=guest.playing and me is None,
        game=ledger.game,
        outcomes=tuple(outcome.seen_by(key) for outcome in ledger.outcomes),
        view=view,
        drawn=follower.drawn,
        can_move=can_move,
        move_pending=follower.move_pending or (is_my_turn and not follower.hand_is_whole and not guest.has_stand_in),
        can_undo=solo and me is not None and live is not None and live.deal.host_sees_cards and live.can_undo(me),
        awaited=tuple(seat.name for seat in awaited if not seat.present),
        solo=solo,
        practice=ledger.practice,
    )


def _phase(guest: Guest) -> Phase:
    ledger = guest.ledger
    if guest.ending:
        return "ended"
    if not guest.arrived and guest.contact.lost_since is None:
        return "connecting"
    if ledger is None:
        return "lobby" if guest.room else "connecting"
    if ledger.live:
        return "playing" if ledger.live.round else "dealing"
    return "over" if ledger.game.over else "between" if ledger.outcomes and not ledger.unheard else "dealing"


def _seats(ledger: Ledger, room: Room | None, my_key: bytes) -> tuple[Seat, ...]:
    people = {person.key: person for person in room.people} if room else {}
    seats = []
    for number, player in enumerate(ledger.players):
        if player.key is None:
            seats.append(Seat(player.name, player.level or "bot"))
            continue
        person = people.get(player.key)
        present = player.key == my_key or (person is not None and person.present and person.playing)
        stand_in = number in ledger.lent or ledger.plays_for(number) != number
        seats.append(Seat(player.name, "", present, stand_in, person is not None and person.ready))
    return tuple(seats)
