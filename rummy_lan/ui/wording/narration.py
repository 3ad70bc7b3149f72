"""What to say about each event."""

from typing import assert_never

from ...table import events
from ...table.events import Event
from ...table.scene import Scene
from ...table.text import listed
from .cards import step_phrase
from .chat import chat_lines
from .lobby import settings_lines, table_title
from .phrases import counted, named
from .scores import final_scores, round_summary
from .status import controller_name, hold_line, your_move
from .voice import Voice

_FEW_CARDS = 2
_PRESENCE = {
    "joined": "{} has joined.",
    "watching": "{} is watching.",
    "left": "{} has left.",
    "lost": "{} is away. Their seat is kept.",
    "returned": "{} is back.",
    "ready": "{} is ready to play again.",
    "seated": "{} takes a seat.",
    "unseated": "{} gives up their seat.",
    "stand-in": "A bot stands in for {}.",
    "playing again": "{} is playing again.",
}
_OWN_PRESENCE = {
    "seated": "You have a seat.",
    "unseated": "You have given up your seat.",
    "stand-in": "A bot stands in for you. Type 'back' to play again.",
    "playing again": "You are playing again.",
}
_LEFT_OUT = "Every seat is taken, so you are watching. You are in line for any that is given up."
_HOST = {
    "lost": "The host ({}) is out of reach. Trying again; nothing is lost.",
    "closed": "The host ({}) has stopped for now. The game is saved, and goes on when they resume it.",
    "may take over": "Keep waiting for the host ({}), or type 'take over' to host the game yourself.",
    "back": "The host ({}) is back.",
    "taken over": "{} has taken over as host. The scores are kept; an unfinished round is dealt again.",
    "set aside": "The game has been put aside, and the table is back in its lobby.",
}


def narrate(event: Event, scene: Scene, voice: Voice) -> list[str]:
    """`scene` may be later than the event, so it is asked only about what changes slowly."""
    match event:
        case events.Moved():
            return _moved(event, voice)
        case events.Drew(card):
            return [f"You draw {voice.card(card)}."]
        case events.YourMove(view):
            return [your_move(view, voice)]
        case events.Dealt(number, view):
            dealer = f" {named(scene.seats[view.round.dealer].name)} deals." if scene.game else ""
            return [f"Round {number} is under way." if view.history else f"Round {number}.{dealer}"]
        case events.RoundEnded(outcome, game):
            return round_summary(outcome, game, voice)
        case events.GameStarted(names):
            return [f"The game begins: {listed(names)}.", *([_LEFT_OUT] if scene.waiting_for_seat else [])]
        case events.GameEnded(names, game):
            return final_scores(names, game)
        case events.Undone():
            return ["Your turn is taken back. This game is now practice, and is not counted."]
        case events.Redealt(unheard):
            return [f"Shuffling again{f': no word from {listed(unheard)}' if unheard else ''}."]
        case events.Refusal(text) | events.Notice(text):
            return [voice.text(text)]
        case events.Chat(_, name, text):
            return chat_lines(name, text, voice.width)
    return _about_the_table(event, scene)


def _about_the_table(
    event: events.Arrived | events.Presence | events.TableChanged | events.Held | events.HostChanged | events.Ended,
    scene: Scene,
) -> list[str]:
    match event:
        case events.Arrived():
            return [] if scene.solo else [table_title(scene)]
        case events.Presence(name, "stand-in") if name == scene.name and scene.settings.turn_limit:
            limit = counted(scene.settings.turn_limit, "second")
            return [f"A bot stands in for you: to finish a turn that took over {limit}, or until you type 'back'."]
        case events.Presence(name, change):
            own = _OWN_PRESENCE.get(change) if name == scene.name else None
            return [own or _PRESENCE[change].format(named(name))]
        case events.TableChanged():
            return _table_changed(event, scene)
        case events.Held(hold):
            return [hold_line(hold, scene.in_control) if hold else "The game goes on."]
        case events.HostChanged(change, name):
            return [_HOST[change].format(named(name))]
        case events.Ended(ending):
            return [ending.reason] if ending.reason else []
    assert_never(event)


def _moved(event: events.Moved, voice: Voice) -> list[str]:
    kind = event.step.move.kind
    if event.mine and kind == "draw":
        return []  # Drew follows, with the card
    line = f"{'You' if event.mine else named(event.name)} {step_phrase(event.step, voice, event.mine)}"
    if event.meld and kind == "meld":
        line += f" (meld {event.number})"
    if kind == "discard" and not event.mine and 0 < event.cards_left <= _FEW_CARDS:
        line += f", and has {counted(event.cards_left, 'card')} left"
    return [f"{line}.", *(["The stock is empty, so the discards are turned over."] * event.stock_turned_over)]


def _table_changed(event: events.TableChanged, scene: Scene) -> list[str]:
    match event.what:
        case "settings":
            was, now = settings_lines(event.before), settings_lines(scene.settings)
            changed = [line for line in now if line not in was]
            if len(now) < len(was):
                changed.append("House rules: none.")
            if event.before.name != scene.settings.name:
                changed.append(table_title(scene))
            return changed or ["The table's settings have changed."]
        case "locked":
            return ["The table is locked: nobody new can come in."]
        case "unlocked":
            return ["The table is unlocked."]
        case "code":
            return ["The code and the invite link have changed.", f"Code: {scene.room.code if scene.room else ''}"]
    return [f"{'You have' if scene.in_control else f'{named(controller_name(scene))} has'} the host's controls."]
