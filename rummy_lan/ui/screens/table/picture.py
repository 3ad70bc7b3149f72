"""The whole table screen, as a function of the scene and of what only this screen knows."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ....rules import View, melds_fitted
from ....table.scene import Scene
from ...wording.rules import game_length, house_rules
from ...wording.status import status_line, what_now
from ..canvas import Box, Canvas
from ..cards import VOICE
from ..palette import Ink
from ..text import Line, with_cards, wrapped
from ..widgets import HELP_AND_QUIT, Key, draw_keys, draw_lines, draw_title_bar, paragraph
from .hands import draw_own_hand, draw_trails
from .holding import Holding
from .layout import felt_of, frame_of
from .lobby import draw_lobby
from .middle import draw_middle
from .news import News
from .seats import draw_seats
from .selection import describe, hand_keys, move_keys
from .shortcuts import in_keys, shortcut_keys
from .summary import draw_summary


@dataclass
class Local:
    hand: Holding = field(default_factory=Holding)
    news: News = field(default_factory=News)
    note: str = ""  # the answer to the last key
    note_ink: Ink = "strong"
    coach: str = ""  # a lesson's words, which stay until they are changed
    status: str = ""  # in place of the table's own line
    keys: Sequence[Key] = ()  # in place of the table's own keys
    invite: Sequence[str] = ()
    chat_is_muted: bool = False


def draw_table(canvas: Canvas, scene: Scene, local: Local) -> None:
    title = scene.settings.name if scene.in_company or local.coach else ""
    rest = draw_title_bar(canvas, title or "Rummy", _details(scene, local), HELP_AND_QUIT)
    width = rest.width - 2
    status, *overflow = _by_sentence(local.status or in_keys(what_now(scene, VOICE)), width)
    coach = paragraph(local.coach, width, "chat") if local.coach else []
    answer = _answer(scene, local, width) or [with_cards(line, "strong") for line in overflow]
    frame = frame_of(rest, words=len(coach) + len(answer), felt_is_full=_fills_the_felt(scene))
    notes = (
        coach + answer if len(coach) + len(answer) <= frame.words.height else answer if local.note else coach or answer
    )
    _draw_felt(canvas, frame.felt, scene, local)

    canvas.fill(frame.status, "lit" if local.status or _needs_me(scene) else "bar")
    canvas.write(frame.status.inset(1), with_cards(status, "bad" if status_line(scene) else "strong"))
    canvas.fill(frame.words, "panel")
    said, news = frame.words.inset(1).split_top(len(notes))
    draw_lines(canvas, said, notes)
    if frame.sidebar:
        canvas.fill(frame.sidebar, "panel")
        news = frame.sidebar.inset(2, 1)
    if frame.sidebar or not local.coach:
        draw_lines(canvas, news, local.news.latest(news.width, news.height))
        canvas.button(news, "g")
    canvas.fill(frame.keys, "bar")
    _draw_key_rows(canvas, frame.keys.inset(1), scene, local)


def _draw_key_rows(canvas: Canvas, box: Box, scene: Scene, local: Local) -> None:
    """The next step above; below, the keys that seldom change."""
    if local.keys or scene.phase == "ended":
        draw_keys(canvas, box, local.keys or [Key("enter", "leave")])
        return
    playing = [*move_keys(scene, local.hand), *hand_keys(local.hand)] if scene.phase == "playing" else []
    in_lobby = shortcut_keys(scene, "lobby") if scene.phase == "lobby" else []
    draw_keys(canvas, box.row(0), [*shortcut_keys(scene, "first"), *playing, *in_lobby])
    draw_keys(canvas, box.row(1), [*shortcut_keys(scene, "after"), Key("tab", "menu"), Key(":", "type a command")])


def _draw_felt(canvas: Canvas, box: Box, scene: Scene, local: Local) -> None:
    if scene.phase == "playing" and scene.view:
        _draw_round(canvas, box, scene, scene.view, local.hand)
    elif scene.phase == "lobby" and not scene.solo:
        draw_lobby(canvas, box, scene, local.invite)
    elif scene.game and scene.outcomes:
        draw_summary(canvas, box, scene.outcomes[-1], scene.game, with_verdict=not local.coach)


def _draw_round(canvas: Canvas, box: Box, scene: Scene, view: View, hand: Holding) -> None:
    felt = felt_of(box, view.rules.hand_size + 1)
    draw_seats(canvas, felt.seats, scene.seats, view.round, scene.me)
    draw_middle(canvas, felt.middle, view.round, felt.card, melds_fitted(hand.chosen, view))
    if scene.me is None:
        draw_trails(canvas, felt.hand, scene.names, view.round)
    else:
        draw_own_hand(canvas, felt.hand, hand, felt.card, scene.drawn)


def _by_sentence(text: str, width: int) -> list[str]:
    """Wrapped, with the first break after a full stop if there is one."""
    lines = wrapped(text, width)
    first, stop, _ = lines[0].rpartition(". ")
    return [f"{first}.", *wrapped(text[len(first) + 2 :], width)] if stop and len(lines) > 1 else lines


def _answer(scene: Scene, local: Local, width: int) -> list[Line]:
    if local.note:
        return paragraph(local.note, width, local.note_ink)
    if scene.view and local.hand.chosen:
        text = describe(local.hand.chosen, scene.view)
        return paragraph(text, width, "good" if text.startswith("✓") else "strong")
    return []


def _fills_the_felt(scene: Scene) -> bool:
    """A summary, or a long list of house rules, matters more than the news."""
    return len(house_rules(scene.settings.rules)) > 2 if scene.phase == "lobby" else scene.phase != "playing"


def _needs_me(scene: Scene) -> bool:
    if scene.phase in ("between", "over") and scene.me is not None:
        return not scene.seats[scene.me].ready
    return scene.can_move or scene.can_take_over or (scene.phase == "lobby" and scene.in_control)


def _details(scene: Scene, local: Local) -> list[str]:
    room, rules = scene.room, scene.game.rules if scene.game else scene.settings.rules
    number = len(scene.outcomes) + (scene.phase in ("playing", "dealing"))
    details = {
        f"Round {number}" if scene.game else "Lobby": room,
        "watching": scene.game and scene.me is None,
        game_length(rules): room,
        "practice": scene.practice,
        "locked": room and room.locked,
        "private": room and room.code,
        "muted": local.chat_is_muted,
        f"{room.watchers if room else 0} watching": room and room.watchers and scene.me is not None,
        "sealed": scene.settings.sealed,
        "no hints": not scene.settings.hints and not scene.solo,
        f"{scene.settings.turn_limit:g} s a turn": scene.settings.turn_limit,
        rules.preset + " + house rules" * bool(rules.house_rules.keys() - {"seats", "target", "rounds"}): room,
    }
    return [detail for detail, applies in details.items() if applies]
