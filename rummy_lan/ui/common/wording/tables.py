"""A table on the network, in one line."""

from ....runtime.errors import version_advice
from ....table.protocol.advert import Listing
from .phrases import counted, named
from .rules import rules_in_brief

_STATES = {"lobby": "in the lobby", "playing": "playing", "paused": "paused", "unknown": ""}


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
        rules_in_brief(listing.rules),
        counted(listing.free_seats, "free seat") if listing.free_seats else "no free seat",
        _STATES[listing.state],
        "locked" if listing.locked else "",
        deal_name(listing.sealed),
        place,
    )
    return ", ".join(filter(None, details))


def deal_name(sealed: bool) -> str:
    return "sealed deal" if sealed else "commit-reveal deal"


def deal_meaning(sealed: bool) -> str:
    if sealed:
        return "Sealed deal: nobody can stack the deck, and not even the host's machine can see your cards."
    return "Commit-reveal deal: nobody can stack the deck, though the host's machine knows the cards."
