"""The commands that only look: they change nothing at the table."""

from typing import TYPE_CHECKING

from ...rules import Game, View
from ..wording import cards, lobby, scores
from ..wording.rules import rules_text
from ..wording.status import what_now
from .reply import Refused, Reply, panel, said

if TYPE_CHECKING:
    from .commander import Commander


def hand(player: "Commander", _: str) -> Reply:
    if player.scene.game and player.scene.me is None:
        raise Refused("You are watching, so you have no hand.")
    return said(cards.hand_line(_view(player), player.profile.preferences.sort, player.voice))


def melds(player: "Commander", _: str) -> Reply:
    return said(*cards.melds_lines(_view(player), player.voice))


def upcard(player: "Commander", _: str) -> Reply:
    return said(cards.upcard_line(_view(player), player.voice))


def totals(player: "Commander", _: str) -> Reply:
    return said(scores.scores_line(lobby.names_of(player.scene), _game(player)))


def sheet(player: "Commander", _: str) -> Reply:
    rounds = scores.score_sheet_lines(lobby.names_of(player.scene), _game(player))
    return panel("Score sheet", [*rounds, *scores.verdicts_lines(player.scene.outcomes)])


def last(player: "Commander", _: str) -> Reply:
    scene = player.scene
    if scene.view is None and scene.outcomes:
        return said(scores.round_headline(scene.outcomes[-1]), scores.verdict_line(scene.outcomes[-1]))
    turns = cards.recent_turns(_view(player), lobby.names_of(scene), player.voice, turns=2)
    return said(*turns or ["Nobody has moved yet in this round."])


def who(player: "Commander", _: str) -> Reply:
    scene = player.scene
    counts = [cards.card_counts_line(scene.view, lobby.names_of(scene))] if scene.view else []
    return said(*lobby.who_lines(scene), *counts)


def status(player: "Commander", _: str) -> Reply:
    return said(what_now(player.scene, player.voice))


def rules(player: "Commander", _: str) -> Reply:
    game = player.scene.game
    in_force = game.rules if game and not game.over else player.scene.settings.rules
    return panel("Rules", [player.voice.text(paragraph) for paragraph in rules_text(in_force)])


def invite(player: "Commander", _: str) -> Reply:
    session = player.session
    if not session.invites:
        raise Refused("This game is on this machine alone. `rummy host` opens a table for others.")
    return said(*lobby.invite_lines(player.scene, session.invites, session.discoverable))


def check(player: "Commander", _: str) -> Reply:
    return said(*scores.check_words_lines(player.session.check_words))


async def hint(player: "Commander", _: str) -> Reply:
    advice = await player.session.hint()
    return said(f"Hint: {player.voice.move(advice.move)}: {player.voice.text(advice.reason)}.")


def _view(player: "Commander") -> View:
    if player.scene.view is None:
        raise Refused(f"No round is in play. {what_now(player.scene, player.voice)}")
    return player.scene.view


def _game(player: "Commander") -> Game:
    if player.scene.game is None:
        raise Refused("There are no scores until the game starts.")
    return player.scene.game
