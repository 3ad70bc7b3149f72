"""The one way in which anything is hashed: with the version, a purpose, and the length of each part."""

from cryptography.hazmat.primitives.hashes import SHA256, Hash  # not hashlib, which would load a second OpenSSL

_VERSION = b"rummy-lan/1/"
_FRESH = Hash(SHA256())


def digest(purpose: str, *parts: bytes) -> bytes:
    state = _FRESH.copy()
    state.update(b"".join([len(part).to_bytes(4, "big") + part for part in (_VERSION + purpose.encode(), *parts)]))
    return state.finalize()
