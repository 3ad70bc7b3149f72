"""Tells a table's story as lines of text."""

import os
import sys
from collections.abc import Sequence

from ...rules import View
from ...store.profiles import Preferences
from ...table import events
from ...table.events import Event
from ...table.scene import Scene
from ..commands import Commander, Reply
from ..wording import cards, lobby
from ..wording.narration import narrate
from ..wording.scores import scores_line, verdicts_lines
from ..wording.status import LATE_SEAT, status_line, what_now
from ..wording.voice import Voice
from .lines import Lines
from .stay import readies_unasked

_USUAL_WIDTH = 80


def voice_for(preferences: Preferences, lines: Lines) -> Voice:
    """A pipe gets the notation, which any program can read."""
    width = (os.get_terminal_size().columns or _USUAL_WIDTH) if sys.stdout.isatty() else None
    if preferences.screen_reader:
        return Voice("spoken", width)
    return Voice.for_terminal(width) if lines.editor else Voice("letters", width)


class Teller:
    def __init__(self, commander: Commander, lines: Lines) -> None:
        self._commander, self._session, self._lines = commander, commander.session, lines
        self._preferences = commander.profile.preferences
        self._has_arrived = False
        self._last_prompt: str | None = None
        self._follow_preferences()

    def show_events(self, happened: Sequence[Event]) -> None:
        scene = self._session.scene
        if any(isinstance(event, events.Chat) for event in happened):
            self._follow_preferences()  # the window may have a new width
        told = [line for event in happened for line in self._tell(event, scene, happened)]
        prompt = self._prompt(scene)
        if prompt and prompt != self._last_prompt:
            told.append(prompt)
        self._last_prompt = prompt
        self._lines.write(*told)

    async def show_reply(self, reply: Reply) -> None:
        if self._preferences.screen_reader:
            await self._lines.stop_editing()
        self._follow_preferences()
        self._lines.write(*reply.lines)

    @property
    def _voice(self) -> Voice:
        return self._commander.voice

    def _follow_preferences(self) -> None:
        self._commander.voice = voice_for(self._preferences, self._lines)
        if self._lines.editor:
            self._lines.editor.colours = self._preferences.colours

    def _tell(self, event: Event, scene: Scene, batch: Sequence[Event]) -> list[str]:
        gap = [] if self._voice.spoken else [""]
        match event:
            case events.Arrived():
                return self._arrival(scene)
            case events.YourMove(view):
                return (
                    [] if self._session.auto else [*self._before_move(view, scene), *narrate(event, scene, self._voice)]
                )
            case events.Dealt(_, view):
                shown_next = any(isinstance(later, events.YourMove) for later in batch) and not self._session.auto
                dealt = [] if shown_next and not (self._voice.spoken or view.has_drawn) else self._position(view)
                return [*gap, *narrate(event, scene, self._voice), *dealt]
            case events.RoundEnded() | events.GameEnded():
                return [*gap, *narrate(event, scene, self._voice)]
            case events.TableChanged(_, "code"):
                return [*narrate(event, scene, self._voice), *(f"Invite: {link}" for link in self._session.invites)]
            case events.Ended(ending) if ending.kind != "closed":
                return []  # the caller reports it
        return narrate(event, scene, self._voice)

    def _arrival(self, scene: Scene) -> list[str]:
        session, told, is_first = self._session, [], not self._has_arrived
        if is_first:
            self._has_arrived = True
            if session.invites:
                told = lobby.lobby_lines(scene, session.invites if session.hosting else (), session.discoverable)
            if self._lines.from_person or not session.auto:
                told.append("Type 'help' for the commands, or 'rules' for how to play.")
        if scene.game and (scene.outcomes or scene.view):
            told.append(scores_line(scene.names, scene.game))
        if is_first:  # after a reconnection, each missed round has its own event
            told += verdicts_lines(scene.outcomes)
        if scene.in_game and scene.waiting_for_seat:
            told.append(LATE_SEAT)
        if scene.hold and (status := status_line(scene)):
            told.append(status)
        return told

    def _position(self, view: View) -> list[str]:
        melds = cards.melds_lines(view, self._voice) if view.melds else []
        hand = [] if view.seat is None else [cards.hand_line(view, self._preferences.sort, self._voice)]
        return [*melds, cards.upcard_line(view, self._voice), *hand]

    def _before_move(self, view: View, scene: Scene) -> list[str]:
        """By ear, the moves have already said all that changed."""
        if not view.has_drawn and self._lines.editor and self._preferences.bell and not scene.solo:
            self._lines.editor.ring()
        if self._voice.spoken:
            return []
        if view.has_drawn:
            melds = cards.melds_lines(view, self._voice) if view.round.laid_this_turn else []
            return [*melds, cards.hand_line(view, self._preferences.sort, self._voice)]
        return ["", cards.card_counts_line(view, scene.names), *self._position(view)]

    def _prompt(self, scene: Scene) -> str | None:
        """What to do outside a turn. A pause or a lost host has been told by its event."""
        if not self._has_arrived or scene.host_lost or scene.hold:
            return None
        unattended = not self._lines.from_person and (self._session.auto or scene.me is None)
        wanted = {
            "lobby": bool(self._session.invites),
            "between": scene.me is not None and not self._session.auto and not readies_unasked(scene, self._lines),
            "over": not unattended,
        }
        return what_now(scene, self._voice) if scene.awaited or wanted.get(scene.phase) else None
