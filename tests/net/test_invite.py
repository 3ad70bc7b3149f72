from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rummy_lan.net.addresses import DEFAULT_PORT
from rummy_lan.net.errors import NetError
from rummy_lan.net.invite import Invite, parse_invite

LINK = "rummy://10.0.0.2:9000/ab3-x"


@pytest.mark.parametrize(
    "text",
    [
        *(LINK, LINK.upper(), f"  <{LINK}>\n", f"“{LINK}”", f"'{LINK}/'.", f"Join us: {LINK}, now!", f"_{LINK}_"),
        *(f"[{LINK}]({LINK})", f"[rummy://10.0…]({LINK})", f"<{LINK}|join>", f"{LINK}🎉", f"来{LINK}。", f"{LINK}—go"),
        *(LINK.replace("-", "\\-"), LINK.replace("-", "\u200b‑"), "10.0.0.2:9000/ab3-x", "At 10.0.0.2:9000/ab3-x🎉"),
    ],
)
def test_a_link_is_read_however_it_was_pasted(text):
    assert parse_invite(text) == Invite("10.0.0.2", 9000, "ab3-x")
    assert str(parse_invite(text)) == LINK


@pytest.mark.parametrize(
    ("text", "host", "port"),
    [
        ("10.0.0.2", "10.0.0.2", DEFAULT_PORT),
        ("192.168.001.020.", "192.168.1.20", DEFAULT_PORT),
        ("10.0.0.2 : 9000", "10.0.0.2", 9000),
        ("http://10.0.0.2:9000/", "10.0.0.2", 9000),
        ("Address: 10.0.0.2:9000 👍", "10.0.0.2", 9000),
        ("10.0.0.2.example.org", "10.0.0.2.example.org", DEFAULT_PORT),
        ("Attic-Pi", "attic-pi", DEFAULT_PORT),
        ("attic.local.:9000", "attic.local", 9000),
        ("rummy://attic", "attic", DEFAULT_PORT),
    ],
)
def test_an_address_or_host_name_needs_no_token(text, host, port):
    assert parse_invite(text) == Invite(host, port, "")


@pytest.mark.parametrize("text", ["", "Ann's table", "four words of code", "Rummy: Friday", "us/them", "42", "Küche"])
def test_a_tables_name_is_no_invite(text):
    assert parse_invite(text) is None


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("rummy://", "damaged"),
        ("rummy://:9000/abc", "damaged"),
        ("rummy://10.0.0.2:9000/a%20b", "damaged"),
        ("rummy://10.0.0/abc", "damaged"),
        ("10.0.0.2:port", "not a table's port"),
        ("attic:70000", "not a table's port"),
        ("10.0.0.256", "not an address"),
        ("[fe80::1]:9000", "IPv4 only"),
    ],
)
def test_a_broken_invite_gets_its_cause(text, cause):
    with pytest.raises(NetError, match=cause):
        parse_invite(text)


@given(st.lists(st.sampled_from(["rummy://", "10.0.0.2", "attic", *":/.-", "90"]) | st.text(max_size=2)).map("".join))
def test_whatever_is_read_prints_as_a_link_that_reads_the_same(text):
    invite = None
    with suppress(NetError):
        invite = parse_invite(text)
    assert invite is None or parse_invite(str(invite)) == invite
