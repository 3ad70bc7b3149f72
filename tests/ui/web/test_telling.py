"""What the page tells a player about a known hand."""

import re

import pytest
from playwright.sync_api import expect

from tests.ui.web import browser
from tests.ui.web.browser import SHORT_PHONE, SMALL_PHONE
from tests.ui.web.party import is_within_the_screen

GOES_OUT = "9D 10D JD QD KD 9S 10S JS QS KS"
IS_WHOLE = "each => each.scrollHeight <= each.clientHeight + 1 && each.scrollWidth <= each.clientWidth + 1"


def after_drawing(phone):
    phone.play("draw")
    phone.legal_moves()
    return phone


def test_the_summary_has_what_each_hand_was_worth(party):
    phone = after_drawing(party.dealt(GOES_OUT, "5H", size=SMALL_PHONE))
    phone.tap("Go out")
    phone.sees("Cards left")
    held = re.search(r"Points for Cy: (\d+)", phone.page.locator(".round-end").inner_text())[1]
    winner, loser = phone.page.locator(".hands li").all()
    expect(loser.locator(".spread + *")).to_have_text(f"worth {held}")
    expect(loser).to_contain_text("Total 0")
    expect(winner).not_to_contain_text("worth")


def test_the_button_that_the_prompt_names_stays_while_cards_are_picked(party):
    phone = after_drawing(party.dealt(GOES_OUT, "5H", size=SMALL_PHONE))
    for card in "9D", "10D", "JD":  # a discard, then no move at all, then a meld
        phone.pick(card)
        phone.sees("tap “Go out”")
        expect(phone.button("Go out")).to_be_in_viewport(ratio=1)
    assert is_within_the_screen(phone) and (not browser.AXE.exists() or phone.violations() == [])
    phone.tap("Go out")
    phone.sees("Cards left")


@pytest.mark.parametrize(("flags", "marks"), [(("--deuces-wild", "--scoring", "penalty"), 1), ((), 0)])
def test_twos_are_marked_only_where_they_are_wild(party, flags, marks):
    phone = party.dealt("2H 4D 6C 8S 10H QD KC AS 3H 5D", "7H", *flags, size=SMALL_PHONE)
    expect(phone.page.get_by_role("button", name="two of hearts, wild")).to_have_count(marks)
    expect(phone.page.locator(".slot .wild")).to_have_count(marks)
    for detail in "twos wild", "lowest wins":
        expect(phone.page.locator("header").get_by_text(detail)).to_have_count(marks)
    assert phone.page.locator(".titles p").evaluate(IS_WHOLE) and is_within_the_screen(phone)


@pytest.mark.parametrize("size", [SHORT_PHONE, SMALL_PHONE])
def test_a_prompt_with_a_joker_is_not_cut_off_and_the_guide_names_no_side(party, size):
    phone = party.dealt("5S 7S 9S 3D 6D 7D QD JK KC AH", "10H", "--jokers", size=size)
    expect(phone.page.locator(".guide")).to_contain_text("the face-up discard")
    after_drawing(phone)
    shown = phone.page.locator(".status > span:not(.unseen)").filter(visible=True)
    assert shown.evaluate(IS_WHOLE) and shown.inner_text().endswith("Discard to end your turn.")
    expect(phone.page.locator("#announcer")).to_contain_text("You can meld")
    assert is_within_the_screen(phone)
