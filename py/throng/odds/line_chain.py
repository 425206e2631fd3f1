"""Blows on a line of members, exactly.

A blow reaches only the front of the line, so the line is taken to be endless, and is cleared once as many
have fallen as really stood. A state is then just the HP at the front. It carries the chance of every number
fallen so far, side by side in one long integer, so that one multiplication moves them all.
"""

from collections import defaultdict
from collections.abc import Sequence
from operator import sub
from typing import Any

from throng.odds.totals import Chances
from throng.odds.work import Allowance, Work

type Front = tuple[int, ...]  # the HP of the living, less any at the end who are as healthy as the best
type Shares = tuple[int, ...]  # what a blow costs each member, never more than it cost the one before
type Step = tuple[
    tuple[int, tuple[int, ...], tuple[int, ...]], ...
]  # the shift for those who fall, fronts, weights

POINT = 59  # binary places in a chance
SLOT = 2 * POINT + 2  # room for the product of two
ONE, WHOLE_SLOT = 1 << POINT, (1 << SLOT) - 1
NEGLIGIBLE, COST_A_PAUSE = 1e-13, 1000


class Blows:
    """One attacker's blows, and what they are known to make of each front."""

    def __init__(self, chances: Chances[Shares], chain: LineChain) -> None:
        self.weights: dict[Shares, int] = {}
        for shares, chance in chances.items():
            shares = tuple([min(share, chain.most_hp) for share in shares[: chain.members] if share])
            self.weights[shares] = self.weights.get(shares, 0) + int(chance * ONE)
        self.unhurt = (chain.most_hp,) * max(map(len, self.weights))
        self.steps: dict[int, Step] = {}
        chain.tables.append(self.steps)


class LineChain:
    def __init__(self, hp: Sequence[int], allowance: Allowance) -> None:
        self.most_hp = max(hp)
        self.members = len(hp)  # less those that have certainly fallen
        self.allowance = allowance
        self.cleared = 0.0
        self.fronts: list[Front] = []
        self.numbers: dict[Front, int] = {}
        self.tables: list[dict[Any, Any]] = [self.numbers]
        self.states = {self._number(self._trimmed(tuple(hp))): ONE}

    def _number(self, front: Front) -> int:
        if (number := self.numbers.setdefault(front, len(self.fronts))) == len(self.fronts):
            self.fronts.append(front)
        return number

    def _trimmed(self, front: Front) -> Front:
        end = len(front)
        while end and front[end - 1] == self.most_hp:
            end -= 1
        return front[:end]

    def _step(self, front: Front, blows: Blows) -> Step:
        padded, by_fallen = front + blows.unhurt, dict[int, dict[int, int]]()
        for shares, weight in blows.weights.items():
            left = tuple([hp for hp in map(sub, padded, shares, strict=False) if hp > 0])
            weights = by_fallen.setdefault(len(shares) - len(left), {})
            number = self._number(left + front[len(shares) :])
            weights[number] = weights[number] + weight if number in weights else weight
        return tuple([(fallen * SLOT, tuple(its), tuple(its.values())) for fallen, its in by_fallen.items()])

    def strike(self, blows: Blows) -> Work[None]:
        after: defaultdict[int, int] = defaultdict(int)
        cost, each = 0, len(blows.weights)
        for number, chances in self.states.items():
            if (step := blows.steps.get(number)) is None:
                step = blows.steps[number] = self._step(self.fronts[number], blows)
                cost += each * (8 + len(self.fronts[number]) // 10)
            for shift, lefts, weights in step:
                shifted = chances << shift
                for left, weight in zip(lefts, weights):  # noqa: B905 (the keyword is slow)
                    after[left] += shifted * weight
            cost += 10 + each * (1 + chances.bit_length() // 2000)
            if cost > COST_A_PAUSE:
                self.allowance.spend(cost)
                cost = 0
                yield
        self.allowance.spend(cost)
        yield
        yield from self._settle(after)

    def forget(self) -> Work[None]:
        """Freeing all that it has learnt at once would hold up a tap."""
        for table in self.tables:
            while table:
                for _ in range(min(len(table), 200)):
                    table.popitem()
                yield

    def _settle(self, after: dict[int, int]) -> Work[None]:
        """Round the products, count what is cleared, and forget members who are not really there."""
        end = self.members * SLOT
        mask = ((1 << end) - 1) // WHOLE_SLOT * (2 * ONE - 1)
        states: defaultdict[int, int] = defaultdict(int)
        cleared, certain = 0, self.members
        for at, (number, products) in enumerate(after.items()):
            cleared += products >> end
            if chances := products >> POINT & mask:
                fewest = ((chances & -chances).bit_length() - 1) // SLOT
                certain = min(certain, fewest)
                if len(front := self.fronts[number]) > self.members - fewest:
                    number = self._number(self._trimmed(front[: self.members - fewest]))
                states[number] += chances
            if at % 100 == 99:
                yield
        self.cleared = min(1.0, self.cleared + cleared % WHOLE_SLOT / ONE**2)  # the sum of the slots
        self.members -= certain
        self.states = {number: chances >> certain * SLOT for number, chances in states.items()}
        if self.cleared > 1 - NEGLIGIBLE:
            self.states = {}
