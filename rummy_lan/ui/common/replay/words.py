"""What a replay says, whether printed, in the console or on the full screen."""

from collections.abc import Iterator

from ....bots import Advice
from ....rules.sentence import Cards, joined, sentence
from ....table.text import listed
from ..wording.card_style import CardStyle
from ..wording.cards import face_down, hand_groups, melds_lines, step_phrase, upcard_line
from ..wording.phrases import counted, named
from ..wording.rules import rules_in_brief
from ..wording.scores import (
    final_scores,
    round_headline,
    round_sum,
    score_sheet_lines,
    scores_line,
    verdict_line,
)
from .game_list import date_of
from .story import Chapter, Story


def introduction(story: Story) -> list[str]:
    start = story.start
    players = (f"{player.name} ({player.level} bot)" if player.level else player.name for player in start.players)
    return [
        f"{named(start.table_name or 'A game')}, {date_of(start.time)}. Rules: {rules_in_brief(start.rules)}.",
        f"Players: {listed(players)}.",
    ]


def deal_lines(chapter: Chapter) -> list[str]:
    """Who deals, and whatever is unusual about the round."""
    number, names = chapter.outcome.number, chapter.names
    dealt = f"{named(names[chapter.positions[0].dealer])} deals." if chapter.positions else "No card was dealt."
    lines = [f"Round {number}. {dealt}"]
    if chapter.new_host:
        lines.append(f"{named(chapter.new_host)} has taken over as host.")
    lines += [f"{named(new.name)} now has the seat of {old.name}." for old, new in chapter.replaced]
    if chapter.undos:
        lines.append(f"Practice: {counted(chapter.undos, 'turn')} taken back, and left out here.")
    if not chapter.is_open:
        why = "The deal failed its audit" if chapter.outcome.verdict.status == "failed" else "A player was cut off"
        lines.append(f"{why}, so some cards stay face down.")
    return lines


def move_phrase(chapter: Chapter, move: int) -> str:
    """For the move of that number, from 1. Unlike at the table, it names a card drawn from the stock."""
    step, card = chapter.steps[move - 1], chapter.picked_up(move)
    return sentence("draws {}", card) if card and not step.taken else step_phrase(step)


def mover(chapter: Chapter, move: int) -> str:
    player = chapter.outcome.players[chapter.steps[move - 1].seat]
    return named(player.name) + (" (by a bot)" if player.key and chapter.by_bot[move - 1] else "")


def move_lines(chapter: Chapter, move: int) -> list[str]:
    return [sentence("{} {}.", mover(chapter, move), move_phrase(chapter, move)), *turnover_lines(chapter, move)]


def turnover_lines(chapter: Chapter, move: int) -> list[str]:
    turned = chapter.positions[move].turnovers > chapter.positions[move - 1].turnovers
    return ["The discards are turned over to make a new stock."] if turned else []


def mark_line(advice: Advice) -> str:
    move = advice.move
    other = {
        "draw": "draw from the stock",
        "take": "take the upcard",
        "layoff": sentence("lay off {} on meld {}", Cards(move.cards), move.onto),
    }.get(move.kind, move)
    return sentence("The expert would {}: {}.", other, advice.reason)


def hand_words(chapter: Chapter, move: int, seat: int, card_style: CardStyle) -> str:
    position = chapter.positions[move]
    parts: list[object] = [Cards(group) for group in hand_groups(position.hand(seat), "melds", position.rules)]
    if hidden := face_down(position, seat):
        parts.append(f"{hidden} face down")
    return joined("; " if card_style.spoken else " | ", parts) or "no cards"


def table_lines(chapter: Chapter, move: int, card_style: CardStyle) -> Iterator[str]:
    """Every hand, the melds and the piles."""
    if chapter.positions:
        for seat, name in enumerate(chapter.names):
            yield sentence("  {} holds {}", named(name), hand_words(chapter, move, seat, card_style))
        view = chapter.positions[move].view(None)
        yield from ("  " + line for line in melds_lines(view, card_style)) if view.melds else ()
        yield "  " + upcard_line(view)


def result_lines(chapter: Chapter) -> list[str]:
    outcome = chapter.outcome
    lines = [round_headline(outcome), round_sum(outcome), verdict_line(outcome)]
    return [*filter(None, lines), *([] if chapter.game.over else [scores_line(chapter.names, chapter.game)])]


def conclusion(story: Story) -> list[str]:
    failed = [f"The game failed its audit: {story.cheat}."] if story.cheat else []
    if story.game.over:
        return [*final_scores([player.name for player in story.players], story.game), *failed]
    hidden = f" Round {len(story.chapters) + 1} has not ended, so it is not shown." * story.round_in_play
    return [*failed, f"The game is unfinished.{hidden}"]


def no_mark_line(forwards: bool, only_mine: bool) -> str:
    return f"No {'later' if forwards else 'earlier'} move {'of yours ' * only_mine}is marked."


def overview(story: Story) -> list[str]:
    """The players, the score sheet and the verdicts."""
    names, outcomes = [player.name for player in story.players], [chapter.outcome for chapter in story.chapters]
    sheet = score_sheet_lines(names, outcomes) + [scores_line(names, story.game)] * (not story.game.over)
    doubts = [f"Round {each.number} {each.verdict}." for each in outcomes if each.verdict.status != "verified"]
    verdicts = doubts or ["Every round shown is verified."]
    return [*introduction(story), *sheet, *conclusion(story), *verdicts]


def nothing_to_show(story: Story) -> str:
    return " ".join(["No round of that game has ended, so there is nothing to show yet.", *conclusion(story)[:-1]])
