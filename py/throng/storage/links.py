"""A record as text for a link: FORMAT.BODY.CHECKSUM. docs/formats.md describes it."""

import binascii
import pkgutil
import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from urllib.parse import unquote

from throng.records import Record, Refusal
from throng.records.plain import load, to_json
from throng.storage.foreign import explained, parse_foreign
from throng.storage.saves import FORMAT, known_format

MOST_BYTES = 2_000_000

_PAYLOAD = re.compile(r"(\d{1,4})\.([A-Za-z0-9_-]*)(?:\.([0-9a-f]{8}))?")
_FRAGMENT = re.compile(r"#([a-z]+)(?:=([A-Za-z0-9_.-]*)|$)")


def _vocabulary() -> bytes:
    """Deflate's preset dictionary. It is part of format 1, and must never change."""
    return pkgutil.get_data(__package__, "vocabulary.txt") or b""


def _checksum(head: str) -> str:
    return f"{zlib.crc32(head.encode()):08x}"


def deflated(text: str) -> bytes:
    data = text.encode()
    if len(data) > MOST_BYTES:
        raise Refusal("This is too big for a link. Export it as a file instead.")
    packer = zlib.compressobj(9, wbits=-15, zdict=_vocabulary())
    return packer.compress(data) + packer.flush()


def inflated(data: bytes) -> str:
    unpacker = zlib.decompressobj(-15, zdict=_vocabulary())
    try:
        text = unpacker.decompress(data, MOST_BYTES + 1)
        if len(text) > MOST_BYTES:
            raise Refusal("It holds more than 2 MB, which is the limit.")
        return text.decode()
    except zlib.error, UnicodeDecodeError:
        raise Refusal("Its contents are damaged.") from None


def pack(record: Record) -> str:
    head = f"{FORMAT}.{urlsafe_b64encode(deflated(to_json(record))).decode().rstrip('=')}"
    return f"{head}.{_checksum(head)}"


def fragment_of(link: str) -> tuple[str, str]:
    """A link's key and value, after whatever a chat app has done to it."""
    text = link[: 2 * MOST_BYTES]
    for _ in range(3):
        text = unquote(text)
    found = _FRAGMENT.search("".join(text.split()))
    return (found[1], (found[2] or "").rstrip(".")) if found else ("", "")


def checksum_of(payload: str) -> str:
    return payload.split(".")[2][:8]


def unpack[R: Record](cls: type[R], payload: str) -> R:
    """Anything after the checksum is ignored."""
    try:
        if len(payload) > MOST_BYTES:
            raise Refusal("It holds more than 2 MB, which is the limit.")
        found = _PAYLOAD.match(payload)
        if found:
            known_format(int(found[1]))
        elif payload and not payload.isdecimal():
            raise Refusal("It is not in any of Throng's formats.")
        if not (found and found[3]):
            raise Refusal("It was cut short. Ask for it again, or scan the QR code.")
        if _checksum(f"{found[1]}.{found[2]}") != found[3]:
            raise Refusal("It was altered or cut short on the way. Ask for it again, or scan the QR code.")
        return load(cls, parse_foreign(inflated(urlsafe_b64decode(found[2] + "=="))))
    except binascii.Error:
        raise Refusal("That link cannot be opened. Its contents are damaged.") from None
    except Refusal as refusal:
        raise Refusal(f"That link cannot be opened. {explained(refusal)}") from None
