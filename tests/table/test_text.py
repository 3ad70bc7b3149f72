import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rummy_lan.table.protocol.text import clean, clean_name, names_meant, told_apart

DIFFERENT_NAMES = [
    ("राम", "रीमा"), ("มาลี", "มาลิ"), ("ปู", "ปู่"), ("أمل", "آمل"), ("حَسَن", "حُسْن"), ("שָׂרָה", "שִׁרָה"), ("גני", "ג\u05f3ני"),
    ("ガク", "カク"), ("Май", "Маи"), ("Hùng", "Hưng"), ("José", "Jose"), ("ကျော်", "ကျော"), ("👍🏻", "👍🏿"),
]  # fmt: skip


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


@pytest.mark.parametrize(("one", "other"), DIFFERENT_NAMES)
def test_names_that_look_different_are_different_people(one, other):
    assert told_apart(clean_name(one), [other]) == one
    assert [names_meant(typed, [one, other], or_begun=True) for typed in (one, other)] == [[one], [other]]


@pytest.mark.parametrize(
    ("name", "typed"), [("İpek", "ipek"), ("O’Brien", "o'brien"), ("Weiß", "WEISS"), ("ガク", "ｶﾞｸ"), ("❤\ufe0f", "❤")]
)
def test_other_case_or_form_is_the_same_name(name, typed):
    assert told_apart(typed, [name]) == f"{typed} 2"


def test_accents_may_be_left_out_but_not_changed():
    assert names_meant("jose", ["José", "Josephine"], or_begun=True) == ["José"]
    assert names_meant("hung", ["Hùng", "Hưng"]) == ["Hùng", "Hưng"]
    assert names_meant("रीमा", ["राम"], or_begun=True) == names_meant("jos", ["José"]) == []


def test_a_long_name_still_gets_its_number():
    assert told_apart("x" * 32, ["X" * 32]) == "x" * 30 + " 2"
