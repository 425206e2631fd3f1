"""The GM's own creatures and parties.

An entry is never changed: an edit takes one out and puts another in. So two edits of one creature, made in
two tabs or on two devices, leave both versions, and merging needs no clock.
"""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import Self

from throng.library.creature import Creature
from throng.library.parties import Party
from throng.records import Record, Refusal, field
from throng.records.plain import from_json, load, to_json

MOST_CREATURES, MOST_PARTIES = 10_000, 200
PARTY = "party"


class Entry(Record):
    """A creature or party as JSON, read only when it is shown. One that is damaged holds up no other."""

    name: str
    kind: str  # a sheet's tag, or PARTY
    text: str = field("", longest=2_000_000)

    @classmethod
    def of(cls, kept: Creature | Party) -> Self:
        return cls(kept.name, PARTY if isinstance(kept, Party) else kept.sheet.tag, to_json(kept))


@lru_cache(maxsize=256)
def creature_of(text: str) -> Creature:
    return from_json(Creature, text)


@lru_cache(maxsize=MOST_PARTIES)
def party_of(text: str) -> Party:
    return from_json(Party, text)


class Collection(Record):
    entries: tuple[Entry, ...] = field((), longest=MOST_CREATURES + MOST_PARTIES)

    @property
    def creatures(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.kind != PARTY]

    @property
    def parties(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.kind == PARTY]

    def changed(self, add: Iterable[Entry] = (), drop: Iterable[str] = ()) -> Self:
        """Entries are dropped by their text. One that is already here is not added again."""
        dropped = set(drop)
        entries = {entry.text: entry for entry in self.entries if entry.text not in dropped}
        for entry in add:
            entries.setdefault(entry.text, entry)
        after = self.but(entries=tuple(entries.values()))
        parties = len(after.parties)
        if parties > MOST_PARTIES:
            raise Refusal(f"Throng keeps {MOST_PARTIES} parties at most. Delete some first.")
        if len(entries) - parties > MOST_CREATURES:
            raise Refusal(f"Throng keeps {MOST_CREATURES:,} creatures at most. Delete some first.")
        return after


def merged(mine: Collection, theirs: Collection) -> Collection:
    """Everything in either, once. Two versions of one creature are both kept."""
    return mine.changed(add=theirs.entries)


def salvaged(text: str) -> Collection:
    """The entries that are still whole in a damaged collection's JSON."""
    entries = []
    for found in re.finditer(
        r'\{"name":"(?:[^"\\]|\\.)*+","kind":"[^"]*+","text":"(?:[^"\\]|\\.)*+"\}', text
    ):
        with suppress(Refusal, ValueError):
            entries.append(load(Entry, json.loads(found[0])))
    return Collection().changed(add=entries)
