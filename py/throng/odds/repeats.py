"""Many attacks in one move, without following every combination of them.

A rule marks like attacks with `Scene.repeated`. One of them is enumerated, and the rest are added up. If the
move goes the same way whether they all miss or all do their worst, each hero's fate is worked out apart. If
not, that is tried with a branch wherever a hero can fall. Failing that, equal states are merged.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from throng.dice.requests import Procedure, Request
from throng.odds.branches import Explorer, Fork, Meeting, merged
from throng.odds.outlook import Case, Outlook
from throng.odds.seen import DOWN, Mark, Seen, seen
from throng.odds.totals import MOST_SUMS, Chances, added
from throng.odds.work import Allowance, TooMuch, Work
from throng.records import Record
from throng.rules.model import Fight, Sheet
from throng.rules.scene import Move, Scene

type Attacks = Callable[..., Procedure[tuple[int, int]]]


class Repeat(Record):
    hero: int
    count: int
    attacks: Attacks
    details: tuple[object, ...]

    def __hash__(self) -> int:
        return hash((self.hero, self.count))  # the details are slow to hash


class Sum:
    """What some attacks come to. In a branch, it holds only the outcomes that lead there."""

    def __init__(self, missed: float, lost: Chances[int], falls: bool = False) -> None:
        self.missed, self.lost = missed, lost  # the chance that none hits, and of each loss
        self.falls = falls  # this is the branch in which they fell the hero
        self.worst = max(lost)

    def values(self) -> Chances[tuple[int, int]]:
        """As the rule reads it. A count of hits is only told, so any number of them is given as one."""
        chances = {(1, lost): chance for lost, chance in self.lost.items()}
        chances[1, 0] = chances.get((1, 0), 0.0) - self.missed
        slight = 1e-15 * sum(self.lost.values())
        return {value: each for value, each in ({(0, 0): self.missed} | chances).items() if each > slight}

    def by_fall(self, deadly: int) -> list[Sum]:
        stands = {lost: chance for lost, chance in self.lost.items() if lost < deadly}
        falls = {lost: chance for lost, chance in self.lost.items() if lost >= deadly}
        return [*([Sum(self.missed, stands)] if stands else []), *([Sum(0.0, falls, True)] if falls else [])]


class _Entangled(Exception):
    """What follows the repeats depends on how they go."""


class _Probe(Scene):
    """Answers every repeat as it is told to, and notes them."""

    def __init__(self, fight: Fight, answer: Callable[[_Probe, Repeat], Procedure[tuple[int, int]]]) -> None:
        super().__init__(fight)
        self.answer = answer
        self.repeats: list[Repeat] = []
        self.asked: list[tuple[Request[Any], Any]] = []  # the move's own requests, with their values
        self.sums: dict[int, Sum] = {}  # of all the repeats on each hero
        self.worst: list[int] = []  # what each repeat adds to the worst of its hero's sum

    def repeated(self, id: int, count: int, attacks: Attacks, *details: object) -> Procedure[tuple[int, int]]:
        self.repeats.append(Repeat(id, count, attacks, details))
        return self.answer(self, self.repeats[-1])


class Cases:
    """Every outcome of one move."""

    def __init__(self, fight: Fight, move: Move, replays: int) -> None:
        self.fight, self.move, self.replays = fight, move, replays
        self.explorer, self.allowance = Explorer(replays), Allowance(MOST_SUMS)
        self._sums: dict[Repeat, Sum] = {}
        self._both: dict[tuple[Sum, Sum], Sum] = {}
        self._deadly: dict[tuple[int, int, Sheet], int] = {}
        self._outlooks: dict[tuple[Sum, int, Mark, Mark], Outlook] = {}

    def all(self) -> Work[list[Case]]:
        with suppress(_Entangled):
            return (yield from self._each_apart(self.explorer, by_fall=False))
        with suppress(_Entangled, TooMuch):
            return (yield from self._each_apart(Explorer(self.replays // 4), by_fall=True))
        self.allowance = Allowance(MOST_SUMS)
        outcomes = yield from self.explorer.results(self._together)
        return (yield from self._outlook().adding(outcomes.items()))

    def _outlook(self) -> Outlook:
        return Outlook(self.fight, self.move.actor)

    def _each_apart(self, explorer: Explorer, *, by_fall: bool) -> Work[list[Case]]:
        """Branches in which the heroes attacked fare alike make one case."""
        rests: defaultdict[Case, Outlook] = defaultdict(self._outlook)

        def ended(mild: _Probe, chance: float) -> Work[None]:
            explorer.allowance.spend(bool(mild.repeats))
            heroes, rest = yield from self._apart(mild, by_fall)
            rests[heroes].add(rest, chance)

        yield from explorer.explore(partial(self._mildly, by_fall), ended)
        return [(*heroes, rest) for heroes, rest in rests.items()]

    def _mildly(self, by_fall: bool) -> Procedure[_Probe]:
        """The move with every repeat a miss, except one that is to fell a hero, which only just does."""

        def answer(scene: _Probe, repeat: Repeat) -> Procedure[tuple[int, int]]:
            before = scene.sums.get(repeat.hero)
            after, lost = yield Fork("", "", 0, partial(self._forks, scene, repeat, before, by_fall))
            scene.sums[repeat.hero] = after
            scene.worst.append(after.worst - (before.worst if before else 0))
            return int(lost > 0), lost

        scene = _Probe(self.fight, answer)
        procedure, value = self.move.run(scene), None
        try:
            while True:
                request = procedure.send(value)
                value = yield request
                if not isinstance(request, Fork):
                    scene.asked.append((request, value))
        except StopIteration:
            return scene

    def _forks(self, scene: Scene, repeat: Repeat, before: Sum | None, by_fall: bool) -> Work[Chances[Any]]:
        """A hero's sum with one more repeat, and the loss that stands for it. The sums carry the chances."""
        whole = yield from self._sum(repeat)
        if before:
            whole = yield from self._plus(before, whole)
        if not by_fall or whole.falls:
            return {(whole, 0): 1.0}
        deadly = self._fells(scene, repeat.hero, whole.worst)
        return {(each, deadly * each.falls): 1.0 for each in whole.by_fall(deadly)}

    def _harshly(self, mild: _Probe, losses: list[int]) -> Seen:
        """What is seen with the same dice if every repeat hits."""

        def answer(scene: _Probe, repeat: Repeat) -> Procedure[tuple[int, int]]:
            yield from ()
            if len(scene.repeats) > len(losses):
                raise _Entangled
            return 1, losses[len(scene.repeats) - 1]

        scene, value, asked = _Probe(self.fight, answer), None, iter(mild.asked)
        procedure = self.move.run(scene)
        with suppress(StopIteration):
            while True:
                request = procedure.send(value)
                same, value = next(asked, (None, None))
                if request != same:
                    raise _Entangled
        if next(asked, None) or scene.repeats != mild.repeats:
            raise _Entangled
        return seen(self.fight, scene)

    def _apart(self, mild: _Probe, by_fall: bool) -> Work[tuple[Case, Seen]]:
        """An outlook for each hero attacked, and the marks of everyone else."""
        sums, none = mild.sums, seen(self.fight, mild)
        if not sums:
            return (), none
        if min(mild.worst) < 0:
            raise _Entangled
        yield
        most = self._harshly(mild, mild.worst)
        falling = {id for id, each in sums.items() if each.falls}
        if by_fall and not _down(none, sums) == _down(most, sums) == falling:
            raise _Entangled
        if _down(most, sums) == falling:
            least = tuple([m.but(lost=m.lost - sums[m.id].worst) if m.id in sums else m for m in most])
        else:  # a fall hides what else a hit leaves
            yield
            least = self._harshly(mild, [0] * len(mild.worst))
        rest, *others = ([mark for mark in marks if mark.id not in sums] for marks in (none, least, most))
        if others != [rest, rest]:
            raise _Entangled
        hits, misses = ({mark.id: mark for mark in marks} for marks in (least, none))
        heroes = []
        for id, own in sums.items():
            deadly = 0 if own.falls else self._fells(mild, id, own.worst)
            key = own, deadly, hits.get(id) or Mark(id), misses.get(id) or Mark(id)
            heroes.append(self._outlooks.get(key) or self._outlooks.setdefault(key, self._attacked(*key)))
            yield
        return tuple(heroes), tuple(rest)

    def _attacked(self, attacks: Sum, deadly: int, hit: Mark, miss: Mark) -> Outlook:
        outlook = self._outlook()
        stands: Chances[int] = {}
        falls: Chances[int] = {}
        for (hits, lost), chance in attacks.values().items():
            if hits:
                (falls if lost >= deadly else stands)[lost] = chance
            else:
                outlook.add((miss,), chance)
        for mark, losses in ((hit, stands), (hit.but(words=(DOWN,)), falls)):
            if losses:
                outlook.add((mark,), sum(losses.values()), losses)
        return outlook

    def _fells(self, missed: Scene, id: int, most: int) -> int:
        """The least damage that downs a hero, or more than `most`."""
        hero = missed.fight[id]

        def falls(lost: int) -> bool:
            scene = Scene(missed.fight)
            hero.sheet.hurt(scene, hero, lost)
            return not scene.fight[id].sheet.standing

        if (key := (id, most, hero.sheet)) not in self._deadly:
            self._deadly[key] = bisect_left(range(most + 1), True, key=falls) if falls(most) else most + 1
        return self._deadly[key]

    def _together(self) -> Procedure[Seen]:
        """The move with each repeat as one question. Once one is told, it counts only by what it changed."""
        answers: list[tuple[int, int]] = []
        others: list[object] = []  # the values of the move's own requests

        def state() -> object:
            marks = seen(self.fight, scene)
            return tuple(others), tuple(scene.repeats), scene.fight, marks, tuple(answers[told:])

        def answer(scene: _Probe, repeat: Repeat) -> Procedure[tuple[int, int]]:
            answers.append((yield Meeting("", "", 0, partial(self._values, repeat), state)))
            return answers[-1]

        scene, told, events, value = _Probe(self.fight, answer), 0, 0, None
        procedure = self.move.run(scene)
        while True:
            try:
                request = procedure.send(value)
            except StopIteration:
                return seen(self.fight, scene)
            if len(scene.events) > events:
                told, events = len(answers), len(scene.events)
            value = yield request
            others += [] if isinstance(request, Meeting) else [value]

    def _values(self, repeat: Repeat) -> Work[Chances[Any]]:
        return (yield from self._sum(repeat)).values()

    def _sum(self, repeat: Repeat) -> Work[Sum]:
        if known := self._sums.get(repeat):
            return known
        if repeat.count == 1:
            one = yield from self.explorer.results(partial(repeat.attacks, self.fight, 1, *repeat.details))
            missed = sum([chance for (hits, _), chance in one.items() if not hits])
            known = Sum(missed, merged((lost, chance) for (_, lost), chance in one.items()))
        else:
            known = each = yield from self._sum(repeat.but(count=1))
            for _ in range(repeat.count - 1):
                known = yield from self._plus(known, each)
        self._sums[repeat] = known
        return known

    def _plus(self, first: Sum, second: Sum) -> Work[Sum]:
        if (first, second) not in self._both:
            lost = yield from added(first.lost, second.lost, self.allowance)
            self._both[first, second] = Sum(first.missed * second.missed, lost, first.falls)
        return self._both[first, second]


def _down(marks: Seen, among: dict[int, Sum]) -> set[int]:
    return {mark.id for mark in marks if DOWN in mark.words and mark.id in among}
