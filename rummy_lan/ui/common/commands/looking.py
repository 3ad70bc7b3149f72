"""The commands that only look: they change nothing at the table."""

from typing import TYPE_CHECKING

from ....rules import Game, View
from ..wording import cards, lobby, scores
from ..wording.rules import rules_text
from ..wording.status import what_now
from .reply import Refused, Reply, panel, said

if TYPE_CHECKING:
    from .commander import Commander


def hand(commander: "Commander", _: str) -> Reply:
    if commander.snapshot.game and commander.snapshot.me is None:
        raise Refused("You are watching, so you have no hand.")
    return said(cards.hand_line(_view(commander), commander.profile.preferences.sort, commander.card_style))


def melds(commander: "Commander", _: str) -> Reply:
    return said(*cards.melds_lines(_view(commander), commander.card_style))


def upcard(commander: "Commander", _: str) -> Reply:
    return said(cards.upcard_line(_view(commander), commander.card_style))


def totals(commander: "Commander", _: str) -> Reply:
    return said(scores.scores_line(commander.snapshot.names, _game(commander)))


def sheet(commander: "Commander", _: str) -> Reply:
    rounds = scores.score_sheet_lines(commander.snapshot.names, _game(commander))
    return panel("Score sheet", [*rounds, *scores.verdicts_lines(commander.snapshot.outcomes)])


def last(commander: "Commander", _: str) -> Reply:
    snapshot = commander.snapshot
    if snapshot.view is None and snapshot.outcomes:
        return said(scores.round_headline(snapshot.outcomes[-1]), scores.verdict_line(snapshot.outcomes[-1]))
    turns = cards.recent_turns(_view(commander), snapshot.names, commander.card_style, turns=2)
    return said(*turns or ["Nobody has moved yet in this round."])


def who(commander: "Commander", _: str) -> Reply:
    snapshot = commander.snapshot
    counts = [cards.card_counts_line(snapshot.view, snapshot.names)] if snapshot.view else []
    return said(*lobby.who_lines(snapshot), *counts)


def status(commander: "Commander", _: str) -> Reply:
    return said(what_now(commander.snapshot, commander.card_style))


def rules(commander: "Commander", _: str) -> Reply:
    snapshot = commander.snapshot
    in_force = snapshot.game.rules if snapshot.game and snapshot.in_game else snapshot.settings.rules
    return panel("Rules", [commander.card_style.text(paragraph) for paragraph in rules_text(in_force)])


def invite(commander: "Commander", _: str) -> Reply:
    session = commander.session
    if not session.invites:
        raise Refused("This game is on this machine alone. `rummy host` opens a table for others.")
    return said(*lobby.invite_lines(commander.snapshot, session.invites, session.discoverable))


def check(commander: "Commander", _: str) -> Reply:
    return said(*scores.check_words_lines(commander.session.check_words))


async def hint(commander: "Commander", _: str) -> Reply:
    advice = await commander.session.hint()
    return said(f"Hint: {commander.card_style.move(advice.move)}: {commander.card_style.text(advice.reason)}.")


def _view(commander: "Commander") -> View:
    if commander.snapshot.view is None:
        raise Refused(f"No round is in play. {what_now(commander.snapshot, commander.card_style)}")
    return commander.snapshot.view


def _game(commander: "Commander") -> Game:
    if commander.snapshot.game is None:
        raise Refused("There are no scores until the game starts.")
    return commander.snapshot.game
