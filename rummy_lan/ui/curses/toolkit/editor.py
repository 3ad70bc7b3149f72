"""One line of text being typed."""

import re

from .canvas import Box, Canvas
from .text import width_of


class Editor:
    def __init__(self, text: str = "", limit: int = 400) -> None:
        """The `text` is only an offer: typing replaces it, unless it has been edited first."""
        self._before, self._after, self._limit, self._offer = text, "", limit, text

    @property
    def text(self) -> str:
        return self._before + self._after

    def press(self, key: str) -> None:
        before, after = self._before, self._after
        to_last_word = re.sub(r"\S*\s*$", "", before, count=1)
        past_next_word = re.sub(r"^\s*\S*", "", after)
        edits = {
            "word-left": (to_last_word, self.text[len(to_last_word) :]),
            "word-right": (self.text.removesuffix(past_next_word), past_next_word),
            "left": (before[:-1], before[-1:] + after),
            "right": (before + after[:1], after[1:]),
            "home": ("", before + after),
            "end": (before + after, ""),
            "backspace": (before[:-1], after),
            "delete": (before, after[1:]),
            "erase-line": ("", after),
            "erase-word": (to_last_word, after),
        }
        if key in edits:
            (self._before, self._after), self._offer = edits[key], ""
        elif len(key) == 1:
            self.insert(key)

    def insert(self, text: str) -> None:
        self._before, self._offer = self._before.removeprefix(self._offer), ""
        self._before += text[: max(self._limit - len(self.text), 0)]

    def draw(self, canvas: Canvas, box: Box) -> None:
        visible = self._before[-2 * box.width :]
        while visible and width_of(visible) >= box.width:
            visible = visible[1:]
        canvas.write(box, visible + self._after, "strong")
        canvas.caret = box.x + width_of(visible), box.y
