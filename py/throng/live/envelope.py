"""Every message is signed by its sender, then encrypted with the key that the link gives."""

import os
from typing import Protocol

from throng.records import Record, Refusal
from throng.records.plain import load, to_json
from throng.storage.foreign import parse_foreign
from throng.storage.links import MOST_BYTES, deflated, inflated

NONCE, KEY, SIGNATURE = 24, 32, 64
PROTOCOL = b"throng live 1 "


class Crypto(Protocol):
    """XChaCha20-Poly1305, Ed25519 and HKDF-SHA256, from a library."""

    def derive(self, secret: bytes, info: bytes) -> bytes: ...
    def encrypt(self, key: bytes, nonce: bytes, plain: bytes) -> bytes: ...
    def decrypt(self, key: bytes, nonce: bytes, sealed: bytes) -> bytes | None: ...
    def public_key(self, seed: bytes) -> bytes: ...
    def sign(self, seed: bytes, message: bytes) -> bytes: ...
    def verify(self, public_key: bytes, signature: bytes, message: bytes) -> bool: ...


def new_key() -> str:
    return os.urandom(KEY).hex()


class Post:
    """One device's end of a table's two topics: "state" from the GM, and "calls" to the GM."""

    def __init__(self, crypto: Crypto, secret: str, seed: str) -> None:
        self._crypto, self._seed = crypto, bytes.fromhex(seed)
        self._key = crypto.derive(bytes.fromhex(secret), PROTOCOL + b"key")
        self.table = crypto.derive(bytes.fromhex(secret), PROTOCOL + b"topic")[:12].hex()
        self.device = crypto.public_key(self._seed).hex()

    def topic(self, name: str) -> str:
        return f"throng/{self.table}/{name}"

    def seal(self, topic: str, message: Record) -> bytes:
        body, nonce = deflated(to_json(message)), os.urandom(NONCE)
        signature = self._crypto.sign(self._seed, self._signed(topic, body))
        return nonce + self._crypto.encrypt(self._key, nonce, bytes.fromhex(self.device) + signature + body)

    def open[R: Record](
        self, topic: str, cls: type[R], data: bytes, sender: str = ""
    ) -> tuple[str, R] | None:
        """Who sent it and what it says; None unless it is whole, signed, and from any named `sender`."""
        if not NONCE + KEY + SIGNATURE < len(data) <= MOST_BYTES:
            return None
        plain = self._crypto.decrypt(self._key, data[:NONCE], data[NONCE:])
        if plain is None or len(plain) <= KEY + SIGNATURE or sender not in ("", plain[:KEY].hex()):
            return None
        device, signature, body = plain[:KEY], plain[KEY : KEY + SIGNATURE], plain[KEY + SIGNATURE :]
        if not self._crypto.verify(device, signature, self._signed(topic, body)):
            return None
        try:
            return device.hex(), load(cls, parse_foreign(inflated(body)))
        except Refusal:
            return None

    def _signed(self, topic: str, body: bytes) -> bytes:
        return PROTOCOL + self.topic(topic).encode() + b"\n" + body
