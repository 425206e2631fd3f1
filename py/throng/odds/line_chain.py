"""Blows on a line of members, exactly.

A blow reaches only the front of the line, so the line is taken to be endless, and is cleared once as many
have fallen as really stood. A state is then just the HP at the front. It carries the chance of every number
fallen so far, side by side in one long integer, so that one multiplication moves them all.
"""

from collections.abc import Sequence
from operator import sub

from throng.odds.totals import Chances
from throng.odds.work import Allowance, Work

type Front = tuple[int, ...]  # the HP of the living, less any at the end who are as healthy as the best
type Shares = tuple[int, ...]  # what a blow costs each member, never more than it cost the one before
type Step = list[tuple[Front, int, int]]  # the front after a blow, how many fall, and a weight

POINT = 59  # binary places in a chance
SLOT = 2 * POINT + 2  # room for the product of two
ONE = 1 << POINT


class Blows:
    """One attacker's blows, and what they make of each front."""

    def __init__(self, chances: Chances[Shares], most_hp: int, members: int) -> None:
        self.weights: dict[Shares, int] = {}
        for shares, chance in chances.items():
            shares = tuple([min(share, most_hp) for share in shares[:members] if share])
            self.weights[shares] = self.weights.get(shares, 0) + int(chance * ONE)
        self.reach = max(map(len, self.weights))
        self.most_hp = most_hp
        self._steps: dict[Front, Step] = {}

    def on(self, front: Front, allowance: Allowance) -> Step:
        if (step := self._steps.get(front)) is None:
            allowance.spend(3 * len(self.weights))
            padded, after = front + (self.most_hp,) * self.reach, dict[tuple[Front, int], int]()
            for shares, weight in self.weights.items():
                left = tuple([hp for hp in map(sub, padded, shares, strict=False) if hp > 0])
                key = left + front[len(shares) :], len(shares) - len(left)
                after[key] = after.get(key, 0) + weight
            step = self._steps[front] = [(*key, weight) for key, weight in after.items()]
        return step


class LineChain:
    def __init__(self, hp: Sequence[int], allowance: Allowance) -> None:
        self.most_hp = max(hp)
        self.members = len(hp)  # less those that have certainly fallen
        self.allowance = allowance
        self.cleared = 0.0
        self.states = {self._trimmed(tuple(hp)): ONE}

    def _trimmed(self, front: Front) -> Front:
        end = len(front)
        while end and front[end - 1] == self.most_hp:
            end -= 1
        return front[:end]

    def strike(self, blows: Blows) -> Work[None]:
        after: dict[Front, int] = {}
        get, unpaused = after.get, 0
        for front, chances in self.states.items():
            step = blows.on(front, self.allowance)
            for left, fallen, weight in step:
                after[left] = get(left, 0) + (chances * weight << fallen * SLOT)
            cost = len(step) * (1 + (chances.bit_length() + 30 * len(front)) // 3000)
            self.allowance.spend(cost)
            if (unpaused := unpaused + cost + 20) > 500:
                unpaused = 0
                yield
        yield from self._settle(after)

    def _settle(self, after: dict[Front, int]) -> Work[None]:
        """Round the products, count what is cleared, and forget members who are not really there."""
        end = self.members * SLOT
        mask = ((1 << end) - 1) // ((1 << SLOT) - 1) * (2 * ONE - 1)
        states: dict[Front, int] = {}
        cleared, certain = 0, self.members
        for at, (front, products) in enumerate(after.items()):
            cleared += products >> end
            if chances := products >> POINT & mask:
                fewest = ((chances & -chances).bit_length() - 1) // SLOT
                certain = min(certain, fewest)
                if len(front) > self.members - fewest:
                    front = self._trimmed(front[: self.members - fewest])
                states[front] = states.get(front, 0) + chances
            if at % 100 == 99:
                yield
        self.cleared = min(1.0, self.cleared + cleared % ((1 << SLOT) - 1) / ONE**2)  # the sum of the slots
        self.states = {front: chances >> certain * SLOT for front, chances in states.items()}
        self.members -= certain
