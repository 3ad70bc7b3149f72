import pytest

from rummy_lan.fair import private, words

SALT = bytes(16)


@pytest.mark.parametrize("typed", ["Apple-Banana  CHERRY dog", "applebananacherrydog", " apple, banana, cherry, dog."])
def test_case_spaces_and_hyphens_do_not_matter_in_a_code(typed):
    assert words.is_code(typed)
    assert words.letters_of(typed) == "applebananacherrydog"


def test_a_slip_in_a_code_is_named():
    assert not words.is_code("apple bananna cherry dog")
    assert words.misspellings("apple bananna cherry dog") == {"bananna": "banana"}


def test_only_the_right_code_opens_the_box():
    boxed = private.box(private.key_from_code("apple banana cherry dog", SALT), b"the table's key")
    assert private.unbox(private.key_from_code("Apple-Banana-Cherry-Dog", SALT), boxed) == b"the table's key"
    assert private.unbox(private.key_from_code("apple banana cherry cat", SALT), boxed) is None
