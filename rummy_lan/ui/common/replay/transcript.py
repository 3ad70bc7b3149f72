"""A whole game as lines to print. They come one by one, since the expert takes time over each move."""

from collections.abc import Iterator
from itertools import groupby

from ....rules.sentence import joined, sentence
from ..wording.card_style import CardStyle
from . import words
from .marks import Marks, Place
from .story import Chapter, Story


def transcript(story: Story, card_style: CardStyle) -> Iterator[str]:
    return map(card_style.render, _sentences(story, card_style))


def _sentences(story: Story, card_style: CardStyle) -> Iterator[str]:
    yield from words.introduction(story)
    marks = Marks(story)
    for number, chapter in enumerate(story.chapters):
        yield ""
        yield from words.deal_lines(chapter)
        yield from words.table_lines(chapter, 0, card_style)
        for moves in _turns(chapter):
            yield _turn_line(chapter, moves, card_style)
            for move in moves:
                if advice := marks.at(Place(number, move)):
                    yield sentence("  * {} {}", words.move_lines(chapter, move)[0], words.mark_line(advice))
            yield from words.turnover_lines(chapter, moves[-1])
        yield from words.table_lines(chapter, len(chapter.steps), card_style) if chapter.steps else ()
        yield from words.result_lines(chapter)
    yield ""
    yield from words.conclusion(story)


def _turns(chapter: Chapter) -> list[list[int]]:
    moves = range(1, len(chapter.steps) + 1)
    return [list(turn) for _, turn in groupby(moves, key=lambda move: chapter.steps[move - 1].seat)]


def _turn_line(chapter: Chapter, moves: list[int], card_style: CardStyle) -> str:
    last = moves[-1]
    done = joined(", ", (words.move_phrase(chapter, move) for move in moves))
    left = sentence(" Holds {}.", words.hand_words(chapter, last, chapter.steps[last - 1].seat, card_style))
    return sentence("{} {}.{}", words.mover(chapter, last), done, left if last < len(chapter.steps) else "")
