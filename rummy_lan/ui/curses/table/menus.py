"""The table's dialogs: each asks for a command's words, or for confirmation."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

from ....rules.move_spelling import in_order
from ....table.protocol.limits import MAX_CHAT
from ...common.commands.catalogue import COMMANDS
from ...common.commands.choices import CHANGEABLE_IN_PLAY, PREFERENCE_CHOICES, TABLE_CHOICES
from ...common.commands.commander import Commander
from ...common.commands.confirmations import confirmation
from ...common.commands.plan import Draft
from ...common.commands.reply import Reply
from ...common.wording.status import QUIT_QUESTION
from ...common.wording.tables import describe_brief
from ..form import Form
from ..shortcuts import SHORTCUTS, lacks_host
from ..style import styled
from ..toolkit.dialogs import Menu, Option, Prompt, Question, numbered, yes_or_no
from ..toolkit.editor import Editor
from ..toolkit.page import Dialog
from ..toolkit.text import padded


class Run(Protocol):
    def __call__(self, command: str, words: str = "") -> None: ...


_ALWAYS_ON_SCREEN = ("hand", "melds", "upcard", "scores", "last", "status", "repeat", "help")
_ONLY_IN_COMPANY = ("name", "hints", "turn_limit")
_NOBODY = Option("", "nobody")  # first in a menu, so that a stray Enter does nothing
_ANSWERS = {"resume": ("go on", "wait"), "undo": ("undo", "play on")}


def dialog_for(command: str, commander: Commander, run: Run) -> Dialog | None:
    """None for a command that can simply be run."""
    snapshot = commander.snapshot
    others = list(commander.speakers())
    match command:
        case "say":
            return chat_line(commander, run)
        case "set":
            return _settings(commander)
        case "quit" if snapshot.holds_up_deal and not snapshot.host_lost:
            answers = {"b": ("quit: a bot plays on", "bot"), "w": ("quit: the table waits", "wait")}
            options = [Option(key, label, partial(run, "quit", how)) for key, (label, how) in answers.items()]
            return Question(QUIT_QUESTION, *options, Option("n", "stay"))
        case "quit":
            return yes_or_no(_quit_question(commander), "quit", "stay", partial(run, "quit"))
        case "give":
            return _who("Hand the seat of", command, run, [" to ".join(p) for p in snapshot.seats_to_give], _NOBODY)
        case "away":
            people = [seat.name for n, seat in enumerate(snapshot.seats) if n != snapshot.me and not seat.level]
            people = people if snapshot.in_control else []
            return _who("Let a bot play for", command, run, people, _NOBODY, Option("", "me", partial(run, command)))
        case "tables" if snapshot.tables:
            rows = ((describe_brief(b, b.number == snapshot.table_number), str(b.number)) for b in snapshot.tables)
            return Menu(
                "Move to", [Option("", "stay here"), *(Option("", row, partial(run, command, n)) for row, n in rows)]
            )
        case "kick":
            return _who("Remove", command, run, others, _NOBODY)
        case "mute" | "unmute":
            return _who(command.capitalize(), command, run, others, Option("", "everyone", partial(run, command)))
    if question := confirmation(command, snapshot):
        yes, no = _ANSWERS.get(command, ("yes", "no"))
        return yes_or_no(question, yes, no, partial(run, command))
    return None


def table_menu(commander: Commander, choose: Callable[[str], None]) -> Menu:
    """Every command that applies now."""
    keys = {each.command: each.key for each in SHORTCUTS if len(each.key) == 1 and each.works(commander.snapshot)}
    commands = [c for c in COMMANDS if c.run and c.applies(commander.snapshot) and c.name not in _ALWAYS_ON_SCREEN]
    commands = [c for c in commands if _would_work(c.name, commander)]
    options = [Option(keys.get(c.name, ""), padded(c.name, 10) + c.help, partial(choose, c.name)) for c in commands]
    return Menu("Menu", options)


def chat_line(commander: Commander, run: Run, text: str = "") -> Prompt:
    about = "Everyone at the table reads this. It is never recorded. The menu (Tab) can mute others."
    if not commander.snapshot.in_company:
        about = "Only bots are here to read this. Press Esc to go back to the keys; a colon starts a command."
    editor = Editor(limit=MAX_CHAT)
    editor.insert(text)
    return Prompt("Say:", about, lambda words: run("say", words) if words else None, editor)


def command_line(run: Callable[[str], None], text: str = "") -> Prompt:
    about = "Type a move or a command, such as: meld 7h 7d 7c, layoff 6h 2, discard ks, help."
    editor = Editor()
    editor.insert(text)
    return Prompt(":", about, lambda line: run(line) if line else None, editor)


def question_from(reply: Reply, answer: Callable[[int | None], None]) -> Dialog:
    if len(reply.choices) > 1:
        answers = ((styled(in_order(moves)), partial(answer, index)) for index, moves in enumerate(reply.choices))
        return Menu("Which do you mean?", numbered(answers))
    yes, no = Option("y", "yes", partial(answer, 0)), Option("n", "no", partial(answer, None))
    return Question(styled(reply.lines[0]), yes, no)


def _would_work(command: str, commander: Commander) -> bool:
    """False for a command that is worth listing in the help, but would be refused just now."""
    snapshot = commander.snapshot
    needs = {
        "hint": snapshot.can_move,
        "undo": snapshot.can_undo,
        "take over": snapshot.can_take_over,
        "invite": commander.session.invites,
        "web": commander.session.hosting or commander.session.web_links,
        "sit": not snapshot.waiting_for_seat,
        "kick": commander.speakers(),
    }
    return bool(needs.get(command, True)) and not lacks_host(command, snapshot)


def _who(title: str, command: str, run: Run, names: list[str], *first: Option) -> Menu:
    return Menu(title, [*first, *(Option("", name, partial(run, command, name)) for name in names)])


def _quit_question(commander: Commander) -> str:
    closes = commander.session.hosting and commander.session.invites
    return f"{'Quit, and close the table for everyone?' if closes else 'Quit this table?'} {commander.parting() or ''}"


def _settings(commander: Commander) -> Form:
    snapshot = commander.snapshot
    table = [choice for choice in TABLE_CHOICES if not snapshot.in_game or choice.field in CHANGEABLE_IN_PLAY]
    fixed = _ONLY_IN_COMPANY if snapshot.solo else ()
    table = [choice for choice in table if snapshot.in_control and choice.field not in fixed]
    return Form("Settings", [*table, *PREFERENCE_CHOICES], Draft.of_open_table(commander.profile, commander.session))
