"""The commands that only look: they change nothing at the table."""

from typing import TYPE_CHECKING

from ...rules import Game, View
from ..wording import cards, lobby, scores
from ..wording.rules import rules_text
from ..wording.status import what_now
from .reply import Refused, Reply, panel, said

if TYPE_CHECKING:
    from .commander import Commander


def hand(commander: "Commander", _: str) -> Reply:
    if commander.scene.game and commander.scene.me is None:
        raise Refused("You are watching, so you have no hand.")
    return said(cards.hand_line(_view(commander), commander.profile.preferences.sort, commander.voice))


def melds(commander: "Commander", _: str) -> Reply:
    return said(*cards.melds_lines(_view(commander), commander.voice))


def upcard(commander: "Commander", _: str) -> Reply:
    return said(cards.upcard_line(_view(commander), commander.voice))


def totals(commander: "Commander", _: str) -> Reply:
    return said(scores.scores_line(commander.scene.names, _game(commander)))


def sheet(commander: "Commander", _: str) -> Reply:
    rounds = scores.score_sheet_lines(commander.scene.names, _game(commander))
    return panel("Score sheet", [*rounds, *scores.verdicts_lines(commander.scene.outcomes)])


def last(commander: "Commander", _: str) -> Reply:
    scene = commander.scene
    if scene.view is None and scene.outcomes:
        return said(scores.round_headline(scene.outcomes[-1]), scores.verdict_line(scene.outcomes[-1]))
    turns = cards.recent_turns(_view(commander), scene.names, commander.voice, turns=2)
    return said(*turns or ["Nobody has moved yet in this round."])


def who(commander: "Commander", _: str) -> Reply:
    scene = commander.scene
    counts = [cards.card_counts_line(scene.view, scene.names)] if scene.view else []
    return said(*lobby.who_lines(scene), *counts)


def status(commander: "Commander", _: str) -> Reply:
    return said(what_now(commander.scene, commander.voice))


def rules(commander: "Commander", _: str) -> Reply:
    scene = commander.scene
    in_force = scene.game.rules if scene.game and scene.in_game else scene.settings.rules
    return panel("Rules", [commander.voice.text(paragraph) for paragraph in rules_text(in_force)])


def invite(commander: "Commander", _: str) -> Reply:
    session = commander.session
    if not session.invites:
        raise Refused("This game is on this machine alone. `rummy host` opens a table for others.")
    return said(*lobby.invite_lines(commander.scene, session.invites, session.discoverable))


def check(commander: "Commander", _: str) -> Reply:
    return said(*scores.check_words_lines(commander.session.check_words))


async def hint(commander: "Commander", _: str) -> Reply:
    advice = await commander.session.hint()
    return said(f"Hint: {commander.voice.move(advice.move)}: {commander.voice.text(advice.reason)}.")


def _view(commander: "Commander") -> View:
    if commander.scene.view is None:
        raise Refused(f"No round is in play. {what_now(commander.scene, commander.voice)}")
    return commander.scene.view


def _game(commander: "Commander") -> Game:
    if commander.scene.game is None:
        raise Refused("There are no scores until the game starts.")
    return commander.scene.game
