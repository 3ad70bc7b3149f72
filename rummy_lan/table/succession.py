"""Taking a table over: the new table's charter, and how the old table's guests know whom to follow."""

from msgspec.structs import replace

from ..fair import private
from ..fair.keys import Identity, curve_key_of, is_signed
from .controls import BUILT_IN_BOTS, set_new_code
from .hands import Entropy
from .ledger import Ledger
from .messages import Room, Settings
from .saves import Bookmark, Charter, Member


def charter_to_take_over(
    identity: Identity, ledger: Ledger, old: Bookmark, room: Room | None, entropy: Entropy
) -> Charter:
    """`room` is the old table's as last seen, if this machine has not restarted since."""
    start = ledger.start
    settings = replace(room.settings if room else Settings(start.table_name), rules=start.rules, sealed=start.sealed)
    bots = next((player.level for player in ledger.players if player.level), settings.bots)
    bots = bots if bots in BUILT_IN_BOTS else "casual"  # an outside bot's code was on the old host
    charter = Charter(entropy(32), replace(settings, bots=bots, wait_for=0), bots, game=ledger.log.game)
    if room:
        charter.members = [Member(person.key, b"", person.name, person.playing) for person in room.people]
        known = {person.key for person in room.people}
        charter.barred = [Member(key, b"", "") for key in ledger.people.values() if key not in known]  # kicked
    if old.private:
        set_new_code(charter, entropy)
    curve_key = curve_key_of(charter.secret)
    claim = identity.key + curve_key + identity.sign("succession", ledger.log.game, curve_key)
    charter.succession = private.box(old.curve_key, claim)
    return charter


def read_succession(boxed: bytes, old_curve_key: bytes, ledger: Ledger) -> tuple[int, bytes] | None:
    """The claimant's seat and the new table's CURVE key, if a person seated in this game signed the claim."""
    claim = private.unbox(old_curve_key, boxed) if boxed else None
    if claim is None:
        return None
    key, curve_key, signature = claim[:32], claim[32:64], claim[64:]
    seat = ledger.seat_of(key)
    if seat is None or not is_signed(key, signature, "succession", ledger.log.game, curve_key):
        return None
    return seat, curve_key
