"""A table on the network, in one line."""

from ....runtime.errors import version_advice
from ....table.protocol.advert import Listing
from ....table.protocol.messages import TableBrief
from ....table.protocol.text import listed
from .phrases import counted, named
from .rules import rules_in_brief

_STATES = {"lobby": "waiting to start", "playing": "playing", "paused": "paused", "unknown": ""}


def describe_listing(listing: Listing) -> str:
    return f"{named(listing.name)}: {listing_details(listing)}"


def listing_details(listing: Listing) -> str:
    """All but the name."""
    place = f"at {listing.address}:{listing.port}"
    if advice := version_advice(listing):
        return f"{place}. {advice}"
    if listing.rules is None:
        return f"needs its code or invite link, {place}"
    details = (
        f"host {listing.host}",
        f"{listing.tables} tables" if listing.tables > 1 else "",
        rules_in_brief(listing.rules),
        counted(listing.free_seats, "free seat") if listing.free_seats else "no free seat",
        _STATES[listing.state],
        "locked" if listing.locked else "",
        deal_name(listing.sealed),
        place,
    )
    return ", ".join(filter(None, details))


def describe_brief(brief: TableBrief, is_here: bool) -> str:
    seats = counted(brief.free_seats, "free seat") if brief.free_seats else "no free seat"
    people = f"{listed(brief.people)} {'playing' if brief.in_game else 'waiting'}" if brief.people else "empty"
    return f"{brief.name}{' (here)' * is_here}: {'locked' if brief.locked else seats}, {people}"


def deal_name(sealed: bool) -> str:
    return "sealed deal" if sealed else "open deal"


def deal_meaning(sealed: bool) -> str:
    return (
        "Fair shuffle: your cards are sealed." if sealed else "Fair shuffle, but the host's computer knows the cards."
    )


def deal_explained(sealed: bool) -> list[str]:
    secrecy = (
        "The cards are sealed: no other computer, not even the host's, can see your hand without failing that check. "
        "So each draw needs every computer, and the table waits for one that is away. The host's computer does know "
        "the hands of its own player, of the bots, and of any seat that is marked so."
    )
    return [
        "Every computer at the table has a part in the shuffle, so nobody can stack the deck. When a round ends, each "
        "checks the whole of it.",
        secrecy
        if sealed
        else "This is the open deal: the host's computer knows every hand, though it never shows them.",
    ]
