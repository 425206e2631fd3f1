"""What a foe's card shows. Its kind's template in templates/cards draws it."""

from itertools import chain, compress, islice
from operator import ne
from typing import Any

from throng.records import Record
from throng.rules.model import Fight, Fighter
from throng.rules.scene import Event, Move

PAGE = 70  # members, when a big group is unfolded


class Card(Record):
    fight: Fight
    me: Fighter
    events: tuple[Event, ...] = ()  # what the last change did to it
    beat: int = 0  # flips with each change, to restart animations
    move: Move | None = None  # the move on offer, if it is by or against this group
    marked: tuple[int, ...] = ()  # the members aimed at or picked
    page: int | None = None

    def event(self, tag: str) -> Any:
        return next((event for event in reversed(self.events) if event.tag == tag), None)

    def opponents(self) -> dict[int, str]:
        """The hero that each member is in melee with."""
        melees = [(each, self.fight[each.hero].name) for each in self.fight.melees if each.foe == self.me.id]
        return {member: name for melee, name in melees for member in melee.members}

    def tiles(self, room: int) -> Tiles:
        """The members of a line. One too long for the room keeps to those that matter now."""
        line: Any = self.me.sheet
        struck = self.event("line.struck") or self.event("callout")
        hits = dict(zip(struck.members, enumerate(struck.shares), strict=False)) if struck else {}
        fallen = set(getattr(struck, "fallen", ()))
        notes: dict[int, list[str]] = {}
        for condition in self.me.conditions:
            if condition.member is not None:
                notes.setdefault(condition.member, []).append(condition.words(self.fight))
        hp, full, living = line.hp, line.max_hp, line.living()
        if glimpse := self.me.glimpse:
            hp = tuple(
                left and (1 if mark == "W" else 2)
                for left, mark in zip(hp, glimpse.members.ljust(len(hp)), strict=False)
            )
            full = tuple(each * 2 for each in full)
        present = len(full) - full.count(0)
        pages = -(-len(hp) // PAGE) if present > room else 0
        if not pages or self.page is not None:
            start = min(self.page or 0, pages - 1) * PAGE if pages else 0
            shown = list(range(start, start + PAGE if pages else len(hp)))
        else:
            wounded = filter(hp.__getitem__, compress(range(len(hp)), map(ne, hp, full, strict=True)))
            first = chain(self.marked[-3:], hits, notes, wounded, living)
            shown = sorted(list(dict.fromkeys(islice(first, room * 5)))[: room - 7])
        marked, temp = set(self.marked), line.temp_hp
        tiles = [
            (
                member,
                hp[member],
                full[member],
                temp[member] if temp else 0,
                member in marked,
                (*hits[member], self.beat, struck.cascade, member in fallen) if member in hits else None,
                ", ".join(notes[member]) if member in notes else "",
            )
            for member in shown
            if member < len(full) and full[member]
        ]
        standing = sum(1 for tile in tiles if tile[1])
        return Tiles(tiles, len(living) - standing, present - len(living) - len(tiles) + standing, pages)


class Tiles(Record):
    shown: list[tuple[Any, ...]]  # each the arguments of the tile macro
    more: int  # standing, and not shown
    fallen: int  # and not shown
    pages: int  # none if all fit
