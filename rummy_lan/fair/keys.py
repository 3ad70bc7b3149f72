"""A person's keys, and signatures that name their purpose."""

from functools import lru_cache

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey

from .hashing import digest

SIGNATURE_SIZE = 64


class Identity:
    """Both of a person's keys, from one secret: `key` signs and holds seats, `curve_key` opens connections."""

    def __init__(self, secret: bytes) -> None:
        self._signer = Ed25519PrivateKey.from_private_bytes(digest("signing key", secret))
        self.key = self._signer.public_key().public_bytes_raw()
        self.curve_secret = digest("curve key", secret)
        self.curve_key = curve_key_of(self.curve_secret)

    def sign(self, purpose: str, *parts: bytes) -> bytes:
        return self._signer.sign(digest(purpose, *parts))


def is_signed(key: bytes, signature: bytes, purpose: str, *parts: bytes) -> bool:
    try:
        _verifier(key).verify(signature, digest(purpose, *parts))
    except (InvalidSignature, ValueError):
        return False
    return True


def curve_key_of(secret: bytes) -> bytes:
    return X25519PrivateKey.from_private_bytes(secret).public_key().public_bytes_raw()


def table_id(curve_key: bytes) -> bytes:
    """A table's public name, which does not give its key away."""
    return digest("table id", curve_key)[:10]


_verifier = lru_cache(maxsize=32)(Ed25519PublicKey.from_public_bytes)
