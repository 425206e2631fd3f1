"""Finding creatures by name or kind."""

import unicodedata
from collections.abc import Iterable

from throng.library.collection import Entry
from throng.library.creature import foe_kinds
from throng.rules.words import singular


def folded(text: str) -> str:
    """With no capitals or accents."""
    if text.isascii():
        return text.lower()
    apart = unicodedata.normalize("NFKD", text.casefold())
    return "".join([each for each in apart if not unicodedata.combining(each)])


def _forms(name: str) -> str:
    """So that "wolf" finds the wolves."""
    name = folded(name)
    return f"{name} {singular(name)}" if name.endswith(("ves", "ies", "mice")) else name


class Index:
    def __init__(self, entries: Iterable[Entry]) -> None:
        titles = {kind.tag: kind.title.lower() for kind in foe_kinds()}
        self._rows = [(f" {_forms(entry.name)} {titles.get(entry.kind, '')}", entry) for entry in entries]

    def find(self, query: str) -> list[Entry]:
        """Those with every word, singular or plural. Those with a word that begins so come first."""
        words = [(word, singular(word)) for word in folded(query).split()[:8]]
        rows = self._rows
        for word, one in words:
            rows = [row for row in rows if one in row[0] or word in row[0]]
        if not words:
            return [entry for _, entry in rows]
        start = f" {words[0][1]}"
        return [entry for text, entry in rows if start in text] + [e for text, e in rows if start not in text]
