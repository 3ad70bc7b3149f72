"""The advert: a table's fields as one JSON object, served on the port after the game's."""

import json
import re

import msgspec

MAX_ADVERT = 4096
MAX_ADDRESSES = 8  # advertised, and tried, for one table
_MOST_PORTS = 32


def advert_port(port: int) -> int:
    return port + 1


def ports_in(field: str) -> list[int]:
    """The ports in one of an advert's fields."""
    ports = map(int, re.findall(r"\b[0-9]{1,5}\b", field))
    return [port for port in ports if 0 < port < 1 << 16][:_MOST_PORTS]


def encode_advert(fields: dict[str, str]) -> bytes:
    data = json.dumps(fields, ensure_ascii=False, separators=(",", ":")).encode(errors="replace") + b"\n"
    if decode_advert(data) is None:
        raise ValueError(f"an advert needs an id, and has to fit in {MAX_ADVERT} bytes")
    return data


def decode_advert(data: bytes) -> dict[str, str] | None:
    """The fields, or None for anything but a small object of strings with an id. The strings are a stranger's."""
    try:
        fields = msgspec.json.decode(data, type=dict[str, str])
    except (msgspec.DecodeError, UnicodeError):
        return None
    return fields if fields.get("id") and len(data) <= MAX_ADVERT else None
