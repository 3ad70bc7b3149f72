"""The whole table screen, drawn from a snapshot and the screen's own state."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ....rules import View, melds_fitted
from ....rules.planning import melds_to_swap_in
from ....table.guest.snapshot import Snapshot
from ...common.wording.ladder import ladder_moves_lines
from ...common.wording.rules import game_length, house_rules, reminders, round_title
from ...common.wording.status import status_line, what_now
from ..shortcuts import shortcut_keys
from ..style import prose, styled
from ..toolkit.canvas import Box, Canvas
from ..toolkit.palette import Ink
from ..toolkit.text import Line, reinked, words_of, wrapped
from ..toolkit.widgets import HELP_AND_QUIT, Key, draw_keys, draw_lines, draw_title_bar
from .hands import draw_own_hand, draw_trails
from .layout import page_layout, round_layout
from .lobby import draw_lobby
from .news import News
from .own_hand import OwnHand
from .piles import draw_middle
from .seats import draw_seats
from .selection import describe, hand_keys, move_keys, uses_of
from .summary import draw_summary


@dataclass
class ScreenState:
    """What the table's screen keeps beyond the snapshot."""

    hand: OwnHand = field(default_factory=OwnHand)
    news: News = field(default_factory=News)
    note: str = ""  # the answer to the last key
    note_ink: Ink = "strong"
    coach: str = ""  # a lesson's words, which stay until they are changed
    status: str = ""  # in place of the table's own line
    keys: Sequence[Key] = ()  # in place of the table's own keys
    invite: Sequence[str] = ()
    web_link: str = ""
    chat_is_muted: bool = False
    is_auto: bool = False  # a bot plays the seat, so no move is offered


def draw_table(canvas: Canvas, snapshot: Snapshot, state: ScreenState) -> None:
    title = snapshot.settings.name if snapshot.in_company or state.coach else ""
    rest = draw_title_bar(canvas, title or "Rummy", _details(snapshot, state), HELP_AND_QUIT)
    width = rest.width - 2
    status_ink: Ink = "bad" if status_line(snapshot) else "strong"
    status, *overflow = _by_sentence(styled(state.status or what_now(snapshot), status_ink), width)
    coach = prose(state.coach, width, "chat") if state.coach else []
    answer = _answer(snapshot, state, width) or overflow
    frame = page_layout(rest, words=len(coach) + len(answer), body_is_full=_fills_the_body(snapshot))
    both_fit = len(coach) + len(answer) <= frame.words.height
    notes = coach + answer if both_fit else answer if state.note else coach or answer
    _draw_body(canvas, frame.body, snapshot, state)

    canvas.fill(frame.status, "lit" if state.status or _needs_me(snapshot) else "bar")
    canvas.write(frame.status.inset(1), status)
    canvas.fill(frame.words, "panel")
    said, news = frame.words.inset(1).split_top(len(notes))
    draw_lines(canvas, said, notes)
    if frame.sidebar:
        canvas.fill(frame.sidebar, "panel")
        news = frame.sidebar.inset(2, 1)
    if frame.sidebar or not state.coach:
        draw_lines(canvas, news, state.news.latest(news.width, news.height))
        canvas.button(news, "g")
    canvas.fill(frame.keys, "bar")
    _draw_key_rows(canvas, frame.keys.inset(1), snapshot, state)


def _draw_key_rows(canvas: Canvas, box: Box, snapshot: Snapshot, state: ScreenState) -> None:
    """The next step above; below, the keys that seldom change."""
    if state.keys or snapshot.phase == "ended":
        draw_keys(canvas, box, state.keys or [Key("enter", "leave")])
        return
    moves = [] if state.is_auto else move_keys(snapshot, state.hand)
    playing = [*moves, *hand_keys(state.hand)] if snapshot.phase == "playing" else []
    in_lobby = shortcut_keys(snapshot, "lobby") if snapshot.phase == "lobby" else []
    draw_keys(canvas, box.row(0), [*shortcut_keys(snapshot, "first"), *playing, *in_lobby])
    draw_keys(canvas, box.row(1), [*shortcut_keys(snapshot, "after"), Key("tab", "menu"), Key(":", "type a command")])


def _draw_body(canvas: Canvas, box: Box, snapshot: Snapshot, state: ScreenState) -> None:
    if snapshot.phase == "playing" and snapshot.view:
        _draw_round(canvas, box, snapshot, snapshot.view, state.hand)
    elif snapshot.phase == "lobby" and not snapshot.solo:
        draw_lobby(canvas, box, snapshot, state.invite, state.web_link)
    elif snapshot.game and snapshot.outcomes:
        ladder = ladder_moves_lines(snapshot.ladder_moves, snapshot.key)
        draw_summary(canvas, box, snapshot.outcomes, snapshot.game, not state.coach, ladder)


def _draw_round(canvas: Canvas, box: Box, snapshot: Snapshot, view: View, hand: OwnHand) -> None:
    body = round_layout(box, view.rules.hand_size + 1)
    draw_seats(canvas, body.seats, snapshot.seats, view.round, snapshot.me)
    marked = [*melds_fitted(hand.chosen, view), *melds_to_swap_in(hand.chosen, view)]
    draw_middle(canvas, body.middle, view.round, body.card, marked)
    if snapshot.me is None:
        draw_trails(canvas, body.hand, snapshot.names, view.round)
    else:
        draw_own_hand(canvas, body.hand, hand, body.card, snapshot.drawn)


def _by_sentence(line: Line, width: int) -> list[Line]:
    """Wrapped, with the first break after a full stop if there is one."""
    text = words_of(line)
    lines = wrapped(text, width)
    first, stop, _ = lines[0].rpartition(". ")
    if stop and len(lines) > 1:
        lines = [f"{first}.", *wrapped(text[len(first) + 2 :], width)]
    return reinked(lines, line)


def _answer(snapshot: Snapshot, state: ScreenState, width: int) -> list[Line]:
    if state.note:
        return prose(state.note, width, state.note_ink)
    if snapshot.view and state.hand.chosen:
        cards, view = state.hand.chosen, snapshot.view
        return prose(describe(cards, view), width, "good" if uses_of(cards, view) else "strong")
    return []


def _fills_the_body(snapshot: Snapshot) -> bool:
    """A summary, or a long list of house rules, matters more than the news."""
    return len(house_rules(snapshot.settings.rules)) > 1 if snapshot.phase == "lobby" else snapshot.phase != "playing"


def _needs_me(snapshot: Snapshot) -> bool:
    if snapshot.phase in ("between", "over") and snapshot.me is not None:
        return not snapshot.seats[snapshot.me].ready
    return snapshot.can_move or snapshot.can_take_over or (snapshot.phase == "lobby" and snapshot.in_control)


def _details(snapshot: Snapshot, state: ScreenState) -> list[str]:
    table, rules = snapshot.status, snapshot.game.rules if snapshot.game else snapshot.settings.rules
    number = len(snapshot.outcomes) + (snapshot.phase in ("playing", "dealing"))
    details = {
        round_title(number, snapshot.game) if snapshot.game else "Lobby": table,
        "watching": snapshot.game and snapshot.me is None,
        game_length(rules): table and not (snapshot.game and rules.rounds),
        **dict.fromkeys(reminders(rules), table),
        "practice": snapshot.practice,
        "locked": table and table.locked,
        "private": table and table.code,
        "muted": state.chat_is_muted,
        f"{table.watchers if table else 0} watching": table and table.watchers and snapshot.me is not None,
        "open deal": table and not snapshot.settings.sealed and not snapshot.solo,
        "no hints": not snapshot.settings.hints and not snapshot.solo,
        f"{snapshot.settings.turn_limit:g} seconds a turn": snapshot.settings.turn_limit,
        rules.preset + " + house rules" * bool(rules.house_rules.keys() - {"seats", "target", "rounds"}): table,
    }
    return [detail for detail, applies in details.items() if applies]
