"""Runs what a player types, and holds what little a conversation needs: an open question, and who is muted."""

from collections.abc import Awaitable, Sequence
from typing import NamedTuple

from ....rules import Ambiguous, Move, MoveError, Unreadable, View, parse_move, read_moves
from ....rules.card_spelling import MAX_TEXT
from ....runtime.errors import OPENING_ERRORS
from ....runtime.session import Session
from ....store.profiles import Profile
from ....table.guest.events import Chat, Event
from ....table.guest.snapshot import Snapshot
from ....table.protocol.messages import Request
from ....table.text import clean
from ..wording.card_style import CardStyle
from ..wording.status import parting_line, what_now
from .acting import ready
from .catalogue import COMMANDS, Command, find_command
from .reply import Refused, Reply, said
from .setting import names_a_setting

_YES, _NO = ("y", "yes", "ok", "yeah", "sure"), ("n", "no", "cancel")
_PASSING = ("pass", "skip", "done", "end turn", "end my turn", "knock")


class _Question(NamedTuple):
    view: View | None  # it lapses once the position has changed
    choices: Sequence[Sequence[Move]]


class Commander:
    commands: Sequence[Command] = COMMANDS  # those on offer

    def __init__(self, session: Session, profile: Profile, card_style: CardStyle, on_terminal: bool = True) -> None:
        """Only a person `on_terminal` is asked to confirm a discard."""
        self.session, self.profile, self.card_style = session, profile, card_style
        self.chat_is_muted = False
        self.muted: set[bytes] = set()
        self._on_terminal = on_terminal
        self._question: _Question | None = None
        self._heard_from: dict[str, bytes] = {}

    @property
    def snapshot(self) -> Snapshot:
        return self.session.snapshot

    async def run(self, line: str) -> Reply:
        """Never raises for anything typed."""
        if len(line) > MAX_TEXT:
            return Reply("refused", (f"That line is too long: the limit is {MAX_TEXT} characters.",))
        line = _tidied(line)
        word = " ".join(line.casefold().rstrip(".!)").split())
        try:
            if answer := self._answer(word) or self._misunderstanding(word):
                return answer
            if not line:
                return (
                    ready(self, "")
                    if self.snapshot.phase == "between"
                    else said(what_now(self.snapshot, self.card_style))
                )
            command, words = _command_in(line) or (None, "")
            reply = self.perform(command, words) if command else self._move(line)
            return reply if isinstance(reply, Reply) else await reply
        except (MoveError, Refused, *OPENING_ERRORS) as refusal:
            return self._refused(refusal)

    def perform(self, command: Command, words: str) -> Reply | Awaitable[Reply]:
        """Every command but a move passes here, so that a subclass can answer it differently."""
        assert command.run
        return command.run(self, words)

    def parting(self) -> str | None:
        """What to say to someone who leaves now."""
        return parting_line(self.snapshot, self.session.hosting is not None)

    def play(self, moves: Sequence[Move], confirmed: bool = False) -> Reply:
        """For moves made with keys. Discarding a card that could be laid gets a question, unless `confirmed`."""
        self._question, view = None, self.snapshot.view
        if self.session.auto:
            return Reply("refused", ("A bot is playing your seat (--auto).",))
        if not confirmed and view and (lay := self._lay_passed_up(moves, view)):
            self._question = _Question(view, [moves])
            question = (
                f"You could {self.card_style.move(lay)}. Discard {self.card_style.cards(moves[0].cards)} anyway? (y/n)"
            )
            return Reply("question", (question,))
        try:
            self.session.play(moves)
        except MoveError as refusal:
            return self._refused(refusal)
        return Reply("sent")

    def ask(self, request: Request, *lines: str) -> Reply:
        self.session.ask(request)
        return Reply("sent", lines)

    def hears(self, event: Event) -> bool:
        """Pass every event through this. False for chat that is muted."""
        if not isinstance(event, Chat) or event.mine:
            return True
        self._heard_from[event.name] = event.key
        return not self.chat_is_muted and event.key not in self.muted

    def speakers(self) -> dict[str, bytes]:
        """Everyone else at the table. A crowd's watchers are known only once they speak."""
        people = self.snapshot.status.people if self.snapshot.status else ()
        return self._heard_from | {person.name: person.key for person in people if person.name != self.snapshot.name}

    def needs_turn(self, line: str) -> bool:
        """Whether the line is a move or asks for a hint, rather than another command or nonsense."""
        found = _command_in(_tidied(line))
        return found[0].name == "hint" if found else _reads_as_move(line)

    def _move(self, line: str) -> Reply:
        self._question, view = None, self.snapshot.view
        try:
            if view is None:
                if not _reads_as_move(line):
                    parse_move(line)  # raises the reason
                raise Refused(f"No round is in play. {what_now(self.snapshot, self.card_style)}")
            return self.play(read_moves(line, view))
        except Ambiguous as doubt:
            return self._ask_which(doubt)
        except Unreadable as error:
            raise Refused(_not_understood(line, error, self)) from None

    def _ask_which(self, doubt: Ambiguous) -> Reply:
        written = tuple(map(self.card_style.moves, doubt.choices))
        self._question = _Question(self.snapshot.view, doubt.choices) if written else None
        if len(written) < 2:
            return Reply("question", (self.card_style.text(str(doubt)) + " (y/n)" * len(written),), choices=written)
        numbered = (f"  {number}) {choice}" for number, choice in enumerate(written, 1))
        return Reply("question", ("Which do you mean? Type its number.", *numbered), choices=written)

    def _answer(self, word: str) -> Reply | None:
        question = self._question
        if question is None or question.view != self.snapshot.view:
            return None
        choices = question.choices
        if word in _NO:
            self._question = None
            return said(f"Nothing played. {what_now(self.snapshot, self.card_style)}")
        if len(choices) == 1 and word in (*_YES, "1"):
            return self.play(choices[0], confirmed=True)
        if len(choices) == 1 or not (word.isdecimal() or word in _YES):
            return None
        if word in _YES or not 1 <= int(word) <= len(choices):
            raise Refused(f"Type a number from 1 to {len(choices)}, or another move.")
        return self.play(choices[int(word) - 1])

    def _misunderstanding(self, word: str) -> Reply | None:
        """Words that newcomers try, and that are no move or command here."""
        if word == "q":
            return Reply("refused", ("To leave, type 'quit'. For a queen, name the move, as in discard Q.",))
        if word not in (*_YES, *_NO, *_PASSING):
            return None
        why = "A turn ends only with a discard, or by going out." if word in _PASSING else "No question is open."
        return Reply("refused", (f"{why} {what_now(self.snapshot, self.card_style)}",))

    def _lay_passed_up(self, moves: Sequence[Move], view: View) -> Move | None:
        asks = self._on_terminal and self.profile.preferences.confirm_discard
        if not asks or len(view.hand) == 1 or moves[0].kind != "discard" or moves[0] not in view.legal_moves():
            return None
        lays = (move for move in view.legal_moves() if move.kind != "discard" and moves[0].cards[0] in move.cards)
        return max(lays, key=lambda lay: len(lay.cards), default=None)

    def _refused(self, refusal: Exception) -> Reply:
        return Reply("refused", (self.card_style.text(str(refusal)),))


def _tidied(line: str) -> str:
    return line.strip().lstrip("\ufeff/")


def _command_in(line: str) -> tuple[Command, str] | None:
    found = find_command(line)
    is_a_meld = found and found[0].name == "set" and found[1] and not names_a_setting(found[1]) and _reads_as_move(line)
    return None if is_a_meld else found


def _reads_as_move(line: str) -> bool:
    try:
        parse_move(line)
    except MoveError as error:
        return not isinstance(error, Unreadable)
    return True


def _not_understood(line: str, error: Unreadable, commander: Commander) -> str:
    """The move reader's own reason if the line starts like a move, or else the nearest command."""
    from difflib import get_close_matches

    word = clean(line.split()[0], 20)
    if _reads_as_move(word):
        return str(error)
    close = get_close_matches(word.casefold(), [command.name for command in commander.commands], n=1, cutoff=0.75)
    chat = " To chat, start with 'say'." if commander.snapshot.in_company else ""
    guess = f"Did you mean '{close[0]}'?" if close else f"'help' lists the commands.{chat}"
    return f"'{clean(line, 30)}' is not a move or a command. {guess}"
