"""Taking a table over: the new table's charter, and how the old table's guests know whom to follow."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from msgspec.structs import replace

from ..fair import private
from ..fair.keys import Identity, curve_key_of, is_signed, table_id
from .host.requests import BUILT_IN_BOTS, set_new_code
from .ledger.fold import Ledger
from .ledger.hands import Entropy
from .protocol.advert import Listing
from .protocol.limits import MAX_CLAIMS
from .protocol.messages import Settings, TableStatus
from .saves import Member, Predecessor, SavedTable, TableAddress


class Successor(NamedTuple):
    is_gathering: bool
    seat: int
    bookmark: TableAddress


def charter_to_take_over(
    ledger: Ledger, status: TableStatus | None, bookmark_of: Callable[[bytes], TableAddress | None], entropy: Entropy
) -> SavedTable:
    """`room` is the old table's as last seen, if this machine has not restarted since."""
    start = ledger.start
    settings = replace(
        status.settings if status else Settings(start.table_name), rules=start.rules, sealed=start.sealed
    )
    bots = next((player.level for player in ledger.players if player.level), settings.bots)
    bots = bots if bots in BUILT_IN_BOTS else "casual"  # an outside bot's code was on the old host
    charter = SavedTable(entropy(32), replace(settings, bots=bots, wait_for=0), bots, game=ledger.log.game)
    if status:
        charter.members = [Member(person.key, b"", person.name, person.playing) for person in status.people]
        known = {person.key for person in status.people}
        charter.barred = [Member(key, b"", "") for key in ledger.people.values() if key not in known]  # kicked
    for game, table, length in [(ledger.log.game, ledger.table, 0), *reversed(ledger.handovers)][:MAX_CLAIMS]:
        if old := bookmark_of(table):
            charter.predecessors.append(Predecessor(game, old.curve_key, length))
            if old.private and not charter.code:
                set_new_code(charter, entropy)
    return charter


def claims_of(charter: SavedTable, heir: Identity) -> list[bytes]:
    """For each earlier table, a signed claim that only those who were at it can open."""
    curve_key, claims = curve_key_of(charter.secret), []
    for old in charter.predecessors:
        claim = curve_key + old.length.to_bytes(4, "big")
        claims.append(private.box(old.curve_key, heir.key + heir.sign("succession", old.game, claim) + claim))
    return claims


def successors(listings: Iterable[Listing], old: TableAddress, ledger: Ledger, replica: bytes) -> list[Successor]:
    """The tables that a seated person has opened to carry this game on, losing none of its rounds. The best first."""
    found = []
    for listing in listings:
        for opened in filter(None, (private.unbox(old.curve_key, boxed) for boxed in listing.claims)):
            heir, signature, claim = opened[:32], opened[32:96], opened[96:]
            curve_key, length, seat = claim[:32], int.from_bytes(claim[32:], "big"), ledger.seat_of(heir)
            is_genuine = table_id(curve_key).hex() == listing.id and is_signed(
                heir, signature, "succession", ledger.log.game, claim
            )
            if seat is not None and is_genuine and (not length or length >= ledger.must_keep(replica)):
                found.append(
                    Successor(not length, seat, TableAddress(curve_key, listing.address, listing.port, listing.private))
                )
    return sorted(found, key=lambda successor: successor[:2])
