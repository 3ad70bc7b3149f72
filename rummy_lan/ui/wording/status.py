"""Where things stand, and what the player can do about it. Words in quotes are commands."""

from ...rules import Move, View, way_out
from ...table.messages import Hold
from ...table.scene import Scene
from ...table.text import listed
from .phrases import counted, either, named
from .voice import Voice

LATE_SEAT = "You get a seat at the next deal, if a bot has one."
_MOST_LAYS_NAMED = 4


def hold_line(hold: Hold, in_control: bool) -> str:
    go_on = " Type 'go on' to play without them." if in_control else ""
    return {
        "asked": f"Paused by {hold.by}. A player can type 'resume' to go on.",
        "cut off": f"Paused: the other players are out of reach.{go_on}",
        "resumed": f"Waiting for the other players to come back.{go_on}",
        "taking over": f"Waiting for the other players to follow to the new host.{go_on}",
    }[hold.why]


def status_line(scene: Scene) -> str | None:
    """Whatever is holding the game up, if anything is."""
    if scene.can_take_over:
        return "The host is still out of reach. Keep waiting, or type 'take over' to host the game yourself."
    if scene.host_lost:
        return "The host is out of reach. Trying again; nothing is lost."
    if scene.hold:
        return hold_line(scene.hold, scene.in_control)
    return f"The deal is waiting for {listed(scene.awaited)}." if scene.awaited else None


def controller_name(scene: Scene) -> str:
    room = scene.room
    return next((p.name for p in room.people if p.key == room.controller), "the host") if room else "the host"


def what_now(scene: Scene, voice: Voice) -> str:
    if status := status_line(scene):
        return status
    match scene.phase:
        case "lobby":
            return _in_lobby(scene)
        case "playing" if scene.view:
            return your_move(scene.view, voice) if scene.can_move else _while_waiting(scene, scene.view)
        case "between":
            if scene.me is not None and not scene.seats[scene.me].ready:
                return "Press Enter for the next round."
            if scene.waiting_for_seat:
                return LATE_SEAT
            slow = [seat.name for seat in scene.seats if seat.present and not (seat.ready or seat.stand_in)]
            return f"Waiting for {listed(slow)}." if slow else "The next round is coming."
        case "over":
            if scene.is_onlooker:
                return "Stay to watch any rematch, type 'sit' to play in it, or 'quit'."
            if not scene.in_control and is_ready(scene):
                return f"You are ready. Waiting for {controller_name(scene)} to start the game."
            return "Type 'rematch' to play again, or 'quit'."
        case "ended":
            return scene.ending.reason if scene.ending else ""
    return "Connecting to the table." if scene.phase == "connecting" else "Shuffling."


def your_move(view: View, voice: Voice) -> str:
    if not view.has_drawn:
        take = f", or take the {voice.card(view.upcard)}" if view.upcard else ""
        return f"Your turn: draw from the stock{take}."
    if way_out(view):
        return "You can go out: type 'out'."
    lays = best_lays(view)
    if not lays:
        return "Now discard a card."
    more = " or another lay" if len(lays) > _MOST_LAYS_NAMED else ""
    return f"You can {either(map(voice.move, lays[:_MOST_LAYS_NAMED]))}{more}. Discard to end your turn."


def best_lays(view: View) -> list[Move]:
    """The legal melds and lay-offs, leaving out any meld that is part of a longer one."""
    lays = [move for move in view.legal_moves() if move.kind != "discard"]
    return [lay for lay in lays if lay.kind != "meld" or not any(set(lay.cards) < set(other.cards) for other in lays)]


def parting_line(scene: Scene, hosting: bool) -> str | None:
    """For someone who is leaving, if their game is unfinished."""
    if not scene.in_game or (scene.me is None and not hosting):
        return None
    return "The game is saved: `rummy resume` carries on."


def is_ready(scene: Scene) -> bool:
    return scene.room is not None and any(person.ready for person in scene.room.people if person.name == scene.name)


def _in_lobby(scene: Scene) -> str:
    settings = scene.settings
    missing = settings.wait_for - len(scene.seats)
    by_itself = f"The game starts when {counted(missing, 'more player')} {'sits' if missing == 1 else 'sit'} down. "
    opening = by_itself if missing > 0 else ""
    if scene.in_control:
        bots = "; bots fill the empty seats" if len(scene.seats) < settings.rules.seats else ""
        return f"{opening}Type 'start' to begin{bots}. 'set' changes the rules."
    return opening.strip() or f"Waiting for {controller_name(scene)} to start the game."


def _while_waiting(scene: Scene, view: View) -> str:
    if scene.has_stand_in:
        return "A bot is playing for you. Type 'back' to take your seat again."
    if view.round.ending:
        return "The round is over. Checking the deal."
    if view.turn == scene.me:
        return "Your move is on its way."
    turn = f"{named(scene.seats[view.turn].name)} is to play."
    return f"{turn} {LATE_SEAT}" if scene.waiting_for_seat else turn
