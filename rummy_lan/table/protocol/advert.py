"""What a table says about itself to anyone on the network, and what a private one keeps back."""

import re
from base64 import b64decode
from collections.abc import Mapping, Sequence
from typing import Literal

import msgspec
from msgspec import Struct

from ...rules import Rules
from .limits import MAX_CLAIMS, MAX_NAME, MAX_TABLE_NAME, PROTOCOL_VERSION
from .text import clean

State = Literal["lobby", "playing", "paused", "unknown"]


class Group(Struct, frozen=True, rename={"id": "group", "name": "group_name", "ports": "tables"}):
    """What a table says of its host's tables, if there are several. `number` is its own."""

    id: str
    number: int
    ports: str
    name: str = ""  # empty if they are private


class Listing(Struct, frozen=True):
    """A table that has been found. Of a private table, or one of another version, little is known."""

    id: str
    address: str
    port: int
    version: str
    name: str
    private: bool = False
    host: str = ""
    rules: Rules | None = None
    state: State = "unknown"
    free_seats: int = 0
    people: int = 0
    sealed: bool = False
    locked: bool = False
    key: bytes = b""  # the CURVE key; at a private table, boxed under the code
    salt: bytes = b""
    claims: tuple[bytes, ...] = ()  # the games that it hosts or has the end of: see succession.py
    group: Group | None = None
    tables: int = 1  # how many of its group this stands for

    @property
    def is_compatible(self) -> bool:
        return self.version == str(PROTOCOL_VERSION)


class _PublicFields(Struct):
    host: str
    rules: str
    house: str
    state: State
    free: int
    people: int
    deal: str
    locked: bool
    key: bytes


def one_for_each_host(listings: Sequence[Listing]) -> list[Listing]:
    """The lowest in number of a host's several tables stands for them all, under their common name."""
    groups = [listing.group for listing in listings if listing.group]
    lowest = {group.id: group.number for group in sorted(groups, key=lambda group: -group.number)}
    firsts = [each for each in listings if each.group is None or each.group.number == lowest[each.group.id]]
    return [_for_its_group(first, listings) for first in firsts]


def _for_its_group(first: Listing, listings: Sequence[Listing]) -> Listing:
    if first.group is None or first.private:
        return first
    tables = [each for each in listings if each.group and each.group.id == first.group.id]
    return msgspec.structs.replace(
        first,
        name=clean(first.group.name, MAX_TABLE_NAME) or first.name,
        state="lobby" if any(each.state == "lobby" for each in tables) else first.state,
        free_seats=sum(each.free_seats for each in tables if not each.locked),
        people=sum(each.people for each in tables),
        locked=all(each.locked for each in tables),
        tables=len(tables),
    )


def house_field(rules: Rules) -> str:
    """The values after the preset, in order. With their names they would not fit a TXT string's 255 bytes."""
    return msgspec.json.encode(msgspec.structs.astuple(rules)[1:]).decode()


def read_advert(fields: Mapping[str, str], address: str, port: int) -> Listing | None:
    """None for an advert that makes no sense."""
    if not re.fullmatch("[0-9a-f]{20}", fields["id"]) and fields.get("v") == str(PROTOCOL_VERSION):
        return None
    name = clean(fields.get("name", ""), MAX_TABLE_NAME) or "(private table)"
    listing = Listing(clean(fields["id"], 40), address, port, clean(fields.get("v", ""), 8), name)
    if not listing.is_compatible:
        return listing
    try:
        claims = (fields.get(f"claim{number}") for number in range(1, MAX_CLAIMS + 1))
        listing = msgspec.structs.replace(listing, claims=tuple(b64decode(claim) for claim in claims if claim))
        if "group" in fields:
            listing = msgspec.structs.replace(listing, group=msgspec.convert(fields, Group, strict=False))
        if "salt" in fields:
            return msgspec.structs.replace(
                listing, private=True, salt=b64decode(fields["salt"]), key=b64decode(fields["key"])
            )
        public = msgspec.convert(fields, _PublicFields, strict=False)
        values = public.rules, *msgspec.json.decode(public.house, type=list[object])
        rules = msgspec.convert(dict(zip(Rules.__struct_fields__, values, strict=True)), Rules)
    except (KeyError, ValueError, msgspec.MsgspecError):
        return None
    return msgspec.structs.replace(
        listing,
        host=clean(public.host, MAX_NAME),
        rules=rules,
        state=public.state,
        free_seats=min(max(public.free, 0), rules.seats),
        people=min(max(public.people, 0), 999),
        sealed=public.deal == "sealed",
        locked=public.locked,
        key=public.key,
    )
