"""A person's keys, and signatures that name their purpose."""

from collections import deque
from functools import lru_cache

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey

from .hashing import digest

SIGNATURE_SIZE = 64

# What this process has just signed or checked: a move comes back in the log, and a host's own player sees it again.
_known_good: deque[tuple[bytes, bytes, bytes]] = deque(maxlen=16)


class Identity:
    """Both of a person's keys, from one secret: `key` signs and holds seats, `curve_key` opens connections."""

    def __init__(self, secret: bytes) -> None:
        self._signer = Ed25519PrivateKey.from_private_bytes(digest("signing key", secret))
        self.key = self._signer.public_key().public_bytes_raw()
        self.curve_secret = digest("curve key", secret)
        self.curve_key = curve_key_of(self.curve_secret)

    def sign(self, purpose: str, *parts: bytes) -> bytes:
        signed = digest(purpose, *parts)
        signature = self._signer.sign(signed)
        _known_good.append((signature, signed, self.key))
        return signature


def is_signed(key: bytes, signature: bytes, purpose: str, *parts: bytes) -> bool:
    signed = digest(purpose, *parts)
    if (signature, signed, key) not in _known_good:
        try:
            _verifier(key).verify(signature, signed)
        except (InvalidSignature, ValueError):
            return False
        _known_good.append((signature, signed, key))
    return True


def curve_key_of(secret: bytes) -> bytes:
    return X25519PrivateKey.from_private_bytes(secret).public_key().public_bytes_raw()


def table_id(curve_key: bytes) -> bytes:
    """A table's public name, which does not give its key away."""
    return digest("table id", curve_key)[:10]


_verifier = lru_cache(maxsize=32)(Ed25519PublicKey.from_public_bytes)
