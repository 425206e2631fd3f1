"""Fights with every kind in them, and links with any contents."""

import zlib
from base64 import urlsafe_b64encode

from tests.support.play import table_of
from throng.library.examples import example, examples
from throng.rules.model import Fight, Sheet
from throng.storage.links import _vocabulary


def every_kind(core):
    kinds = [kind for kind in Sheet.kinds() if kind.core == core]
    return table_of(**{kind.title: kind().rested(Fight()) for kind in kinds}).fight


def all_fights():
    cores = {core: every_kind(core) for core in ("d20", "storyteller")}
    return {name: example(name) for name in examples()} | cores


def payload_of(text, format=1):
    """As docs/formats.md describes it, with none of the app's limits."""
    packer = zlib.compressobj(wbits=-15, zdict=_vocabulary())
    body = urlsafe_b64encode(packer.compress(text.encode()) + packer.flush()).decode().rstrip("=")
    return f"{format}.{body}.{zlib.crc32(f'{format}.{body}'.encode()):08x}"


def payload_in(link):
    return link.partition("#fight=")[2]
