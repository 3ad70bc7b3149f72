"""The one way in which anything is hashed: with the version, a purpose, and the length of each part."""

from hashlib import sha256

_VERSION = b"rummy-lan/1/"


def digest(purpose: str, *parts: bytes) -> bytes:
    state = sha256()
    for part in (_VERSION + purpose.encode(), *parts):
        state.update(len(part).to_bytes(4, "big") + part)
    return state.digest()
