import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rummy_lan.table.text import clean, clean_name, told_apart


@pytest.mark.parametrize("name", ["Zoë", "山田 太郎", "O'Brien", "👩‍👧", "مهر\u200cناز"])
def test_real_names_are_left_alone(name):
    assert clean_name(name) == name


@pytest.mark.parametrize("name", ["", " \n", "\u3164", "\u200d\u202e"])
def test_an_invisible_name_gets_a_visible_one(name):
    assert clean_name(name) == "Player"


@given(st.text(st.sampled_from("\x00\x1b\x9b\r\n\u2028\u202e\u0301 a") | st.characters(), max_size=40))
def test_cleaned_text_is_one_short_line_with_no_controls(text):
    cleaned = clean(text, 20)
    assert len(cleaned) <= 20 and len(cleaned.splitlines()) <= 1
    assert not any(unicodedata.category(c) in ("Cc", "Cf") for c in cleaned if c not in "\u200c\u200d")


def test_a_long_name_still_gets_its_number():
    assert told_apart("x" * 32, ["X" * 32]) == "x" * 30 + " 2"
