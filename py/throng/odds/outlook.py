"""Outcomes added up: first those that are about the same fighters, and then the independent parts."""

from collections.abc import Iterable
from math import prod

from throng.odds.seen import DOWN, Seen
from throng.odds.totals import MOST_SUMS, Chances, added, average
from throng.odds.work import Allowance, Work
from throng.records import Record
from throng.rules.model import Fight

type Case = tuple[Outlook, ...]  # independent, and about different fighters; their chances multiply


class Fate:
    """One fighter's chances."""

    def __init__(self) -> None:
        self.struck = 0.0
        self.lost = 0.0  # on average
        self.becomes: Chances[str] = {}


class Odds(Record):
    hit: float  # the chance that someone on the other side is struck
    damage: Chances[int]  # to the other side, all together
    felled: Chances[int]  # members of groups
    downs: float  # the chance that a hero goes down
    fates: dict[int, Fate]
    tries: int = 0  # none where they are exact


def _mix[V](whole: Chances[V], own: Chances[V], weight: float) -> None:
    for value, chance in own.items():
        whole[value] = whole.get(value, 0.0) + weight * chance


class Outlook:
    """Outcomes of one fighter's move that exclude each other."""

    def __init__(self, fight: Fight, actor: int) -> None:
        side = fight[actor].sheet.is_hero
        self.enemies = {each.id for each in fight.fighters if each.sheet.is_hero != side}
        self.chance = self.hit = self.downs = 0.0
        self.damage: Chances[int] = {}
        self.felled: Chances[int] = {}
        self.fates: dict[int, Fate] = {}

    def add(self, marks: Seen, chance: float, more: Chances[int] | None = None) -> None:
        """Given `more`, there is one mark, and its chance is spread over further losses."""
        damage, felled, hit, down = 0, 0, False, False
        for mark in marks:
            fate = self.fates.get(mark.id) or self.fates.setdefault(mark.id, Fate())
            fate.struck += chance * mark.struck
            fate.lost += chance * mark.lost + (average(more) if more else 0.0)
            for word in mark.words:
                fate.becomes[word] = fate.becomes.get(word, 0.0) + chance
            felled, down = felled + mark.felled, down or DOWN in mark.words
            if mark.id in self.enemies:
                damage, hit = damage + mark.lost, hit or mark.struck
        for further, its in more.items() if more and marks[0].id in self.enemies else ((0, chance),):
            self.damage[damage + further] = self.damage.get(damage + further, 0.0) + its
        self.felled[felled] = self.felled.get(felled, 0.0) + chance
        self.chance += chance
        self.hit += chance * hit
        self.downs += chance * down

    def adding(self, outcomes: Iterable[tuple[Seen, float]]) -> Work[list[Case]]:
        """These outcomes, as the only case."""
        for marks, chance in outcomes:
            self.add(marks, chance)
            yield
        return [(self,)]


def summed(cases: list[Case], tries: int = 0) -> Work[Odds]:
    hit, downs, allowance = 0.0, 0.0, Allowance(MOST_SUMS)
    damage: Chances[int] = {}
    felled: Chances[int] = {}
    weights: Chances[Outlook] = {}
    sums: dict[Case, tuple[Chances[int], Chances[int]]] = {}  # cases often begin alike
    for case in cases:
        chance = prod([each.chance for each in case])
        hit += chance - prod([each.chance - each.hit for each in case])
        downs += chance - prod([each.chance - each.downs for each in case])
        lost, fell = case[0].damage, case[0].felled
        for count, each in enumerate(case[1:], 2):
            if case[:count] not in sums:
                lost = yield from added(lost, each.damage, allowance)
                sums[case[:count]] = lost, (yield from added(fell, each.felled, allowance))
            lost, fell = sums[case[:count]]
        _mix(damage, lost, 1.0)
        _mix(felled, fell, 1.0)
        _mix(weights, {each: 1 / each.chance for each in case}, chance)
        yield
    fates: dict[int, Fate] = {}
    for outlook, weight in weights.items():
        for id, own in outlook.fates.items():
            fate = fates.setdefault(id, Fate())
            fate.struck += weight * own.struck
            fate.lost += weight * own.lost
            _mix(fate.becomes, own.becomes, weight)
    return Odds(hit, damage, felled, downs, fates, tries)
