"""What keeps a private table private: the key from its code, boxes under that key, and a guest's ticket."""

from cryptography.exceptions import InvalidSignature, InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESSIV
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.hmac import HMAC
from cryptography.hazmat.primitives.kdf.scrypt import Scrypt

from .hashing import digest
from .words import letters_of


def key_from_code(code: str, salt: bytes) -> bytes:
    """Slow on purpose, since the advert allows offline guessing. The cost is fixed here, never read from an advert."""
    return Scrypt(digest("code salt", salt), length=32, n=2**15, r=8, p=1).derive(letters_of(code).encode())


def box(key: bytes, contents: bytes) -> bytes:
    """AES-SIV needs no nonce, so an advert stays the same for as long as its contents do."""
    return AESSIV(digest("box", key)).encrypt(contents, None)


def unbox(key: bytes, boxed: bytes) -> bytes | None:
    try:
        return AESSIV(digest("box", key)).decrypt(boxed, None)
    except (InvalidTag, ValueError):
        return None


def ticket(key: bytes, host_curve_key: bytes, guest_curve_key: bytes) -> bytes:
    """Proof of the code, good for only these two ends of a connection, in this direction."""
    return _mac(key, host_curve_key, guest_curve_key).finalize()


def is_ticket(offered: bytes, key: bytes, host_curve_key: bytes, guest_curve_key: bytes) -> bool:
    try:
        _mac(key, host_curve_key, guest_curve_key).verify(offered)
    except InvalidSignature:
        return False
    return True


def _mac(key: bytes, host_curve_key: bytes, guest_curve_key: bytes) -> HMAC:
    mac = HMAC(key, SHA256())
    mac.update(digest("ticket", host_curve_key, guest_curve_key))
    return mac
