"""Many attacks in one move, without following every combination of them.

A rule marks like attacks with `Scene.repeated`. One of them is enumerated, and the rest are added up. If the
move goes the same way whether they all miss or all do their worst, each hero's fate is worked out apart.
"""

from bisect import bisect_left
from collections.abc import Callable
from functools import partial
from typing import Any

from throng.dice.requests import Procedure, Request
from throng.odds.branches import Branch, Explorer, Meeting, merged
from throng.odds.seen import DOWN, Mark, Seen, seen
from throng.odds.totals import MOST_SUMS, Chances, added
from throng.odds.work import Allowance, Work
from throng.records import Record
from throng.rules.model import Fight
from throng.rules.scene import Move, Scene

type Attacks = Callable[..., Procedure[tuple[int, int]]]
type Case = tuple[float, list[Chances[Seen]]]  # its chance, and independent parts about different fighters
type Ends = list[tuple[_Probe, Branch]]


class Repeat(Record):
    hero: int
    count: int
    attacks: Attacks
    details: tuple[object, ...]


class Sum(Record):
    """What some attacks come to."""

    missed: float = 1.0  # the chance that none hits
    lost: Chances[int] = {0: 1.0}  # noqa: RUF012

    def plus(self, other: Sum, allowance: Allowance) -> Work[Sum]:
        return Sum(self.missed * other.missed, (yield from added(self.lost, other.lost, allowance)))

    def values(self) -> Chances[tuple[int, int]]:
        """As the rule reads it. A count of hits is only told, so any number of them is given as one."""
        chances = {(1, lost): chance for lost, chance in self.lost.items()}
        chances[1, 0] = chances.get((1, 0), 0.0) - self.missed
        return {
            value: chance for value, chance in ({(0, 0): self.missed} | chances).items() if chance > 1e-15
        }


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


def _always(hits: int, lost: Callable[[Repeat], int], repeat: Repeat) -> Procedure[tuple[int, int]]:
    yield from ()
    return hits, lost(repeat)


def _none(repeat: Repeat) -> int:
    return 0


class Cases:
    """Every outcome of one move."""

    def __init__(self, fight: Fight, move: Move, replays: int) -> None:
        self.fight, self.move = fight, move
        self.explorer, self.allowance = Explorer(replays), Allowance(MOST_SUMS)
        self._sums: dict[Repeat, Sum] = {}

    def all(self) -> Work[list[Case]]:
        ends = yield from self.explorer.endings(partial(self._run, partial(_always, 0, _none)))
        if cases := (yield from self._each_apart(ends)):
            return cases
        first = ends[0][0]
        if len(first.repeats) == 1 and all(scene.repeats == first.repeats for scene, _ in ends):
            return (yield from self._by_fall(first, ends))
        return [(1.0, [(yield from self.explorer.results(self._together))])]

    def _each_apart(self, ends: Ends) -> Work[list[Case]]:
        cases: list[Case] = []
        plain: Chances[Seen] = {}  # the branches with no repeats
        for scene, (given, chance) in ends:
            if not scene.repeats:
                marks = seen(self.fight, scene)
                plain[marks] = plain.get(marks, 0.0) + chance
            elif parts := (yield from self._apart(scene, given)):
                cases.append((chance, parts))
            else:
                return []
            yield
        if rest := sum(plain.values()):
            cases.append((rest, [{marks: chance / rest for marks, chance in plain.items()}]))
        return cases

    def _by_fall(self, missed: _Probe, ends: Ends) -> Work[list[Case]]:
        """With one repeat, as when a beast strikes first, all that matters may be whether the hero falls."""
        (repeat,) = missed.repeats
        whole, cases = self._sums[repeat], list[Case]()
        deadly = self._fells(missed, repeat.hero, max(whole.lost))
        for falls in (False, True):
            lost = {each: chance for each, chance in whole.lost.items() if (each >= deadly) == falls}
            if share := sum(lost.values()):
                lost = {each: chance / share for each, chance in lost.items()}
                self._sums[repeat] = Sum(whole.missed / share if 0 in lost else 0.0, lost)
                own = [] if falls else (yield from self._each_apart(ends))
                own = own or [(1.0, [(yield from self.explorer.results(self._together))])]
                cases += [(share * chance, parts) for chance, parts in own]
        return cases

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
                known = yield from known.plus(each, self.allowance)
        self._sums[repeat] = known
        return known

    def _again(self, missed: _Probe, given: tuple[Any, ...], lost: Callable[[Repeat], int]) -> Seen | None:
        """What is seen with the same dice if every repeat hits. None if the move then asks anything else."""
        scene = _Probe(self.fight, partial(_always, 1, lost))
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

    def _apart(self, missed: _Probe, given: tuple[Any, ...]) -> Work[list[Chances[Seen]] | None]:
        """None if what follows the repeats depends on how they go."""
        sums: dict[int, Sum] = {}
        worst: dict[Repeat, int] = {}
        for repeat in missed.repeats:
            own = yield from self._sum(repeat)
            worst[repeat] = max(own.lost)
            before = sums.get(repeat.hero)
            sums[repeat.hero] = (yield from before.plus(own, self.allowance)) if before else own
        self.explorer.allowance.spend(2)
        least = self._again(missed, given, _none)
        most = self._again(missed, given, lambda repeat: worst.get(repeat, 0))
        if least is None or most is None:
            return None
        none = seen(self.fight, missed)
        rests = {tuple([mark for mark in marks if mark.id not in sums]) for marks in (none, least, most)}
        if len(rests) > 1:
            return None
        parts: list[Chances[Seen]] = [{rests.pop(): 1.0}]
        for id, own in sums.items():
            hit, miss = (next((m for m in marks if m.id == id), Mark(id)) for marks in (least, none))
            deadly, down = self._fells(missed, id, max(own.lost)), hit.but(words=(DOWN,))
            parts.append(
                {
                    ((down if lost >= deadly else hit).but(lost=hit.lost + lost) if hits else miss,): chance
                    for (hits, lost), chance in own.values().items()
                }
            )
            yield
        return parts

    def _fells(self, missed: Scene, id: int, most: int) -> int:
        """The least damage that downs a hero, or more than `most`."""
        hero = missed.fight[id]

        def falls(lost: int) -> bool:
            scene = Scene(missed.fight)
            hero.sheet.hurt(scene, hero, lost)
            return not scene.fight[id].sheet.standing

        return bisect_left(range(most + 1), True, key=falls) if falls(most) else most + 1
