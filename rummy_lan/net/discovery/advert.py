"""The advert: a table's fields as one JSON object, served on the port after the game's."""

import json

MAX_ADVERT = 4096
MAX_ADDRESSES = 8  # advertised, and tried, for one table


def advert_port(port: int) -> int:
    return port + 1


def encode_advert(fields: dict[str, str]) -> bytes:
    data = json.dumps(fields, ensure_ascii=False, separators=(",", ":")).encode(errors="replace") + b"\n"
    if decode_advert(data) is None:
        raise ValueError(f"an advert needs an id, and has to fit in {MAX_ADVERT} bytes")
    return data


def decode_advert(data: bytes) -> dict[str, str] | None:
    """The fields, or None for anything but a small object of strings with an id. The strings are a stranger's."""
    if len(data) > MAX_ADVERT:
        return None
    try:
        fields = json.loads(data)
        if isinstance(fields, dict) and fields.get("id"):
            "".join([*fields, *fields.values()]).encode()  # refuses other types, and halves of surrogate pairs
            return fields
    except (ValueError, TypeError, RecursionError):
        pass
    return None
