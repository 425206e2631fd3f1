"""Exact clearing odds from icepool and from Throng. bench/odds.py runs this in CPython and in the page.

icepool holds a die over states of the line, and maps it through each state's cached die of successors.
"""

import gc
from functools import cache
from time import perf_counter
from typing import NamedTuple

import icepool

from throng.odds.clearing import clearing
from throng.odds.work import done
from throng.rules.d20.hero import Hero
from throng.rules.d20.sheet import Weapon
from throng.rules.model import Fight, Fighter, Sheet


class Case(NamedTuple):
    kind: str
    members: int
    hp: int
    needs: int
    damage: tuple[int, int, int]  # dice, sides, plus
    spread: int  # sides of the DOM or MOD die
    attacks: int

    def __str__(self) -> str:
        return "{} of {} × {} HP, {}d{}+{}, d{}, {} attacks".format(*self[:3], *self.damage, *self[5:])


CASES = [
    Case("mob", 12, 6, 9, (1, 8, 0), 4, 24),
    Case("mob", 20, 8, 9, (1, 8, 2), 4, 40),
    Case("mob", 40, 13, 8, (2, 6, 3), 4, 60),
    # Never used in tuning.
    Case("mob", 15, 9, 11, (1, 12, 1), 3, 36),
    Case("mob", 25, 5, 7, (2, 4, 0), 6, 20),
    Case("swarm", 18, 4, 13, (1, 6, 1), 4, 50),
]
SLOWEST = CASES[2]


def by_icepool(case: Case) -> list[float]:
    count, sides, plus = case.damage
    times = icepool.d20.map({face: 2 if face == 20 else int(face >= case.needs) for face in range(1, 21)})
    damage, spread = times * (count @ icepool.d(sides) + plus), icepool.d(case.spread)
    taper = int(case.kind == "mob")  # a mob also loses one more member than its die shows

    @cache
    def successors(line: tuple[int, ...]) -> icepool.Die:
        def landed(amount: int, shown: int) -> tuple[int, ...]:
            reach = shown + taper
            struck = [hp - max(0, amount - place * taper) for place, hp in enumerate(line[:reach])]
            return (*(hp for hp in struck if hp > 0), *line[reach:])

        return icepool.map(landed, damage, spread, star=False)

    lines, cleared = icepool.Die([(case.hp,) * case.members]), []
    while len(cleared) < case.attacks:
        lines = lines.map(successors, star=False)
        cleared.append(float(lines.probability(())))
    return cleared


def by_throng(case: Case) -> list[float]:
    hero = Hero(weapons=(Weapon(damage="{}d{}+{}".format(*case.damage)),))
    hp = (case.hp,) * case.members
    foes = Sheet.find(case.kind)(defence=case.needs, spread=f"d{case.spread}", hp=hp, max_hp=hp)
    fight = Fight(fighters=(Fighter(1, "Hero", hero), Fighter(2, "Foes", foes)), last_id=2, turn=1)
    odds = done(clearing(fight, 2, case.attacks))
    if odds.tries:
        raise AssertionError(f"Simulated: {case}")
    return list(odds.chances)


def race(case: Case) -> tuple[float, float, float]:
    """Median seconds for icepool and for Throng, taken in turns, and their widest disagreement."""
    seconds: tuple[list[float], list[float]] = [], []
    for _ in range(1 if case == SLOWEST else 3):
        answers = []
        for solve, times in zip((by_icepool, by_throng), seconds, strict=True):
            gc.collect()
            start = perf_counter()
            answers.append(solve(case))
            times.append(perf_counter() - start)
    theirs, ours = (sorted(times)[len(times) // 2] for times in seconds)
    return theirs, ours, max(abs(a - b) for a, b in zip(*answers, strict=True))
