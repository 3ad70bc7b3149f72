from hypothesis import given
from hypothesis import strategies as st
from wcwidth import wcwidth

from rummy_lan.ui.curses.toolkit.canvas import Box, Canvas
from rummy_lan.ui.curses.toolkit.editor import Editor
from rummy_lan.ui.curses.toolkit.text import short_name, shortened, width_of, wrapped

texts = st.text(st.sampled_from("ab  山🎲é\u0301\u200d\ufe0f\0\r\x1b\u202e♥…"), max_size=30)


@given(st.lists(st.tuples(st.integers(-8, 14), st.integers(-1, 2), texts), max_size=6), st.booleans())
def test_whatever_is_put_anywhere_each_row_stays_as_wide_as_the_window(puts, is_ascii):
    canvas = Canvas(12, 2, "ascii" if is_ascii else "unicode")
    for x, y, text in puts:
        canvas.put(x, y, text)
    for row in canvas.rows:
        line = "".join(row.cells)
        assert sum(map(wcwidth, line)) == len(row.inks) == 12
        assert line.isprintable()
        assert line.isascii() or not is_ascii


@given(texts, st.integers(0, 12))
def test_shortened_text_fits(text, width):
    assert width_of(shortened(text, width)) <= width
    assert width_of(short_name(text, width)) <= width


@given(texts, st.integers(2, 12))
def test_wrapping_fits_and_loses_no_letter(text, width):
    lines = wrapped(text, width)
    assert all(width_of(line) <= width for line in lines)
    assert [c for c in "".join(lines) if c.isalpha()] == [c for c in text if c.isalpha()]


def test_long_names_that_differ_at_the_end_are_still_told_apart():
    assert short_name("Wilhelmina Smith", 11) != short_name("Wilhelmina Smith 2", 11)


def test_the_editor_edits_in_the_middle_and_keeps_the_caret_in_sight():
    editor, canvas = Editor("offered"), Canvas(10, 1)
    for key in [*"good lck all", "erase-word", "left", "left", "left", "u", "end", *"to everyone"]:
        editor.press(key)
    editor.draw(canvas, Box(0, 0, 10, 1))
    assert editor.text == "good luck to everyone"
    assert (str(canvas), canvas.caret) == (" everyone", (9, 0))
