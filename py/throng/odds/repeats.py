"""Many attacks in one move, without following every combination of them.

A rule marks like attacks with `Scene.repeated`. One of them is enumerated, and the rest are added up. If the
move goes the same way whether they all miss or all do their worst, each hero's fate is worked out apart.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import Any

from throng.dice.requests import Procedure, Request
from throng.odds.branches import Branch, Explorer, Meeting, merged
from throng.odds.outlook import Case, Outlook
from throng.odds.seen import DOWN, Mark, Seen, seen
from throng.odds.totals import MOST_SUMS, Chances, added
from throng.odds.work import Allowance, Work
from throng.records import Record
from throng.rules.model import Fight, Sheet
from throng.rules.scene import Move, Scene

type Attacks = Callable[..., Procedure[tuple[int, int]]]
type Ends = list[tuple[_Probe, Branch]]


class Repeat(Record):
    hero: int
    count: int
    attacks: Attacks
    details: tuple[object, ...]

    def __hash__(self) -> int:
        return hash((self.hero, self.count))  # the details are slow to hash


class Sum:
    """What some attacks come to."""

    def __init__(self, missed: float, lost: Chances[int]) -> None:
        self.missed, self.lost = missed, lost  # the chance that none hits, and of each loss
        self.worst = max(lost)

    def values(self) -> Chances[tuple[int, int]]:
        """As the rule reads it. A count of hits is only told, so any number of them is given as one."""
        chances = {(1, lost): chance for lost, chance in self.lost.items()}
        chances[1, 0] = chances.get((1, 0), 0.0) - self.missed
        slight = 1e-15 * sum(self.lost.values())
        return {value: each for value, each in ({(0, 0): self.missed} | chances).items() if each > slight}


class _Probe(Scene):
    """Answers every repeat as it is told to, and notes them."""

    def __init__(self, fight: Fight, answer: Callable[[Repeat], Procedure[tuple[int, int]]]) -> None:
        super().__init__(fight)
        self.answer = answer
        self.repeats: list[Repeat] = []
        self.asked: list[Request[Any]] = []

    def repeated(self, id: int, count: int, attacks: Attacks, *details: object) -> Procedure[tuple[int, int]]:
        self.repeats.append(Repeat(id, count, attacks, details))
        return self.answer(self.repeats[-1])


def _always(hits: int, losses: dict[Repeat, int], repeat: Repeat) -> Procedure[tuple[int, int]]:
    yield from ()
    return hits, losses.get(repeat, 0)


class Cases:
    """Every outcome of one move."""

    def __init__(self, fight: Fight, move: Move, replays: int) -> None:
        self.fight, self.move = fight, move
        self.explorer, self.allowance = Explorer(replays), Allowance(MOST_SUMS)
        self._sums: dict[Repeat, Sum] = {}
        self._both: dict[tuple[Sum, Sum], Sum] = {}
        self._deadly: dict[tuple[int, int, Sheet], int] = {}
        self._outlooks: dict[tuple[Sum, int, Mark, Mark], Outlook] = {}

    def all(self) -> Work[list[Case]]:
        ends = yield from self.explorer.endings(partial(self._run, partial(_always, 0, {})))
        if cases := (yield from self._each_apart(ends)):
            return cases
        first = ends[0][0]
        if len(first.repeats) == 1 and all(scene.repeats == first.repeats for scene, _ in ends):
            return (yield from self._by_fall(first, ends))
        return (yield from self._all_together())

    def _outlook(self) -> Outlook:
        return Outlook(self.fight, self.move.actor)

    def _each_apart(self, ends: Ends) -> Work[list[Case]]:
        """Branches in which the heroes attacked fare alike make one case."""
        rests: defaultdict[Case, Outlook] = defaultdict(self._outlook)
        for scene, (given, chance) in ends:
            found = (yield from self._apart(scene, given)) if scene.repeats else ((), seen(self.fight, scene))
            if not found:
                return []
            rests[found[0]].add(found[1], chance)
            yield
        return [(*heroes, rest) for heroes, rest in rests.items()]

    def _by_fall(self, missed: _Probe, ends: Ends) -> Work[list[Case]]:
        """With one repeat, as when a beast strikes first, all that matters may be whether the hero falls."""
        (repeat,) = missed.repeats
        whole, cases = self._sums[repeat], list[Case]()
        deadly = self._fells(missed, repeat.hero, whole.worst)
        for falls in (False, True):
            if lost := {each: chance for each, chance in whole.lost.items() if (each >= deadly) == falls}:
                self._sums[repeat] = Sum(0.0 if falls else whole.missed, lost)
                own = [] if falls else (yield from self._each_apart(ends))
                cases += own or (yield from self._all_together())
        return cases

    def _all_together(self) -> Work[list[Case]]:
        ends = yield from self.explorer.endings(self._together)
        return (yield from self._outlook().adding((marks, chance) for marks, (_, chance) in ends))

    def _run(self, answer: Callable[[Repeat], Procedure[tuple[int, int]]]) -> Procedure[_Probe]:
        scene = _Probe(self.fight, answer)
        procedure, value = self.move.run(scene), None
        try:
            while True:
                scene.asked.append(procedure.send(value))
                value = yield scene.asked[-1]
        except StopIteration:
            return scene

    def _together(self) -> Procedure[Seen]:
        """The move with each repeat as one question. Once one is told, it counts only by what it changed."""
        answers: list[tuple[int, int]] = []
        others: list[object] = []  # the values of the move's own requests

        def state() -> object:
            marks = seen(self.fight, scene)
            return tuple(others), tuple(scene.repeats), scene.fight, marks, tuple(answers[told:])

        def answer(repeat: Repeat) -> Procedure[tuple[int, int]]:
            answers.append((yield Meeting("", "", 0, state, partial(self._values, repeat))))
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
            self._both[first, second] = Sum(first.missed * second.missed, lost)
        return self._both[first, second]

    def _again(self, missed: _Probe, given: tuple[Any, ...], losses: dict[Repeat, int]) -> Seen | None:
        """What is seen with the same dice if every repeat hits. None if the move then asks anything else."""
        self.explorer.allowance.spend()
        scene = _Probe(self.fight, partial(_always, 1, losses))
        procedure = self.move.run(scene)
        for at, value in enumerate((None, *given)):
            try:
                if [procedure.send(value)] != missed.asked[at : at + 1]:
                    break
            except StopIteration:
                return (
                    seen(self.fight, scene) if at == len(given) and scene.repeats == missed.repeats else None
                )
        return None

    def _apart(self, missed: _Probe, given: tuple[Any, ...]) -> Work[tuple[Case, Seen] | None]:
        """Each attacked hero's outlook, and the other marks. None if what follows depends on the hits."""
        sums: dict[int, Sum] = {}
        worst: dict[Repeat, int] = {}
        for repeat in missed.repeats:
            own = yield from self._sum(repeat)
            worst[repeat] = own.worst
            before = sums.get(repeat.hero)
            sums[repeat.hero] = (yield from self._plus(before, own)) if before else own
        if (most := self._again(missed, given, worst)) is None:
            return None
        if any([mark.id in sums and DOWN in mark.words for mark in most]):  # noqa: C419
            yield
            least = self._again(missed, given, {})  # a fall hides what else a hit leaves
        else:
            least = tuple([m.but(lost=m.lost - sums[m.id].worst) if m.id in sums else m for m in most])
        if least is None:
            return None
        none = seen(self.fight, missed)
        rest, *others = ([mark for mark in marks if mark.id not in sums] for marks in (none, least, most))
        if others != [rest, rest]:
            return None
        hits, misses = ({mark.id: mark for mark in marks} for marks in (least, none))
        heroes = []
        for id, own in sums.items():
            deadly = self._fells(missed, id, own.worst)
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
