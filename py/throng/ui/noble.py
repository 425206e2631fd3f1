"""The table's cryptography, from the audited @noble libraries, which also work on plain http."""

from typing import Any

import js
from pyodide.ffi import JsException, to_js


def _array(data: bytes) -> Any:
    return to_js(data)


class Noble:
    """Needs the "live" bundle."""

    def derive(self, secret: bytes, info: bytes) -> bytes:
        return bytes(js.noble.hkdf(js.noble.sha256, _array(secret), _array(b""), _array(info), 32).to_bytes())

    def encrypt(self, key: bytes, nonce: bytes, plain: bytes) -> bytes:
        return bytes(js.noble.xchacha20poly1305(_array(key), _array(nonce)).encrypt(_array(plain)).to_bytes())

    def decrypt(self, key: bytes, nonce: bytes, sealed: bytes) -> bytes | None:
        try:
            return bytes(
                js.noble.xchacha20poly1305(_array(key), _array(nonce)).decrypt(_array(sealed)).to_bytes()
            )
        except JsException:
            return None

    def public_key(self, seed: bytes) -> bytes:
        return bytes(js.noble.ed25519.getPublicKey(_array(seed)).to_bytes())

    def sign(self, seed: bytes, message: bytes) -> bytes:
        return bytes(js.noble.ed25519.sign(_array(message), _array(seed)).to_bytes())

    def verify(self, public_key: bytes, signature: bytes, message: bytes) -> bool:
        try:
            return bool(js.noble.ed25519.verify(_array(signature), _array(message), _array(public_key)))
        except JsException:
            return False
