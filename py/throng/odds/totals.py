"""The chance of each total of a piece of dice notation."""

from collections import Counter
from itertools import accumulate
from math import comb
from operator import sub

from throng.dice.notation import Notation, Term
from throng.dice.requests import GM
from throng.dice.roll import roll
from throng.odds.tactics import rolled, seeded
from throng.odds.work import Allowance, TooMuch, Work
from throng.records import Record

type Chances[V] = dict[V, float]

MOST_SUMS, MOST_TOTALS = 400_000, 5_000  # for an exact answer: additions made, and different totals
SUMS_A_PAUSE = 2_000
THROWS = 4_000  # otherwise


def added(first: Chances[int], second: Chances[int], allowance: Allowance) -> Work[Chances[int]]:
    """The sum of two independent numbers."""
    allowance.spend(len(first) * len(second))
    if len(first) < len(second):
        first, second = second, first
    least = min(first)
    span = max(first) - least + 1
    if len(second) > 3 and span + max(second) - min(second) <= min(MOST_TOTALS, 4 * len(first)):
        return (yield from _close_sums([first.get(least + at, 0.0) for at in range(span)], least, second))
    sums: Chances[int] = {}
    made, pairs, get = 0, first.items(), sums.get
    for more, chance in second.items():
        for total, before in pairs:
            sums[total + more] = get(total + more, 0.0) + before * chance
        if len(sums) > MOST_TOTALS:
            raise TooMuch
        if (made := made + len(first)) > SUMS_A_PAUSE:
            made = 0
            yield
    return sums


def _close_sums(first: list[float], least: int, second: Chances[int]) -> Work[Chances[int]]:
    """Numbers with few gaps between them are added more quickly in a list."""
    low, span, made = min(second), len(first), 0
    sums = [0.0] * (span + max(second) - low)
    for more, chance in second.items():
        row = slice(more - low, more - low + span)
        sums[row] = [known + before * chance for known, before in zip(sums[row], first)]  # noqa: B905
        if (made := made + span) > SUMS_A_PAUSE:
            made = 0
            yield
    return {total: chance for total, chance in enumerate(sums, least + low) if chance}


def _all_dice(count: int, sides: int, allowance: Allowance) -> Work[Chances[int]]:
    """Each further die is a moving average."""
    allowance.spend(count * count * sides // 4)
    ways, padding = [1.0], [0.0] * sides
    for _ in range(count):
        running = list(accumulate(padding + ways + padding[1:]))
        ways = [each / sides for each in map(sub, running[sides:], running, strict=False)]
        half = len(ways) // 2
        ways[len(ways) - half :] = ways[:half][::-1]  # the far tail would be lost in rounding
        if len(ways) > 100:
            yield
    return dict(enumerate(ways, count))


def _highest_dice(count: int, sides: int, keep: int, allowance: Allowance) -> Work[Chances[int]]:
    """Go down the faces, asking how many of the dice left show each, until enough are kept."""
    kept: Chances[int] = {}
    states = {(0, 0): 1.0}  # dice placed, and their sum
    for face in range(sides, 0, -1):
        allowance.spend(8 * len(states) * keep)
        after: Chances[tuple[int, int]] = {}
        for (placed, total), chance in states.items():
            left, enough = count - placed, 1.0
            for showing in range(keep - placed if face > 1 else 0):
                part = comb(left, showing) * face**-showing * (1 - 1 / face) ** (left - showing)
                state = placed + showing, total + showing * face
                after[state] = after.get(state, 0.0) + chance * part
                enough -= part
            total += (keep - placed) * face
            kept[total] = kept.get(total, 0.0) + chance * max(0.0, enough)
            yield
        states = after
    return kept


def _term(term: Term, allowance: Allowance) -> Work[Chances[int]]:
    if term.keep * (term.sides - 1) >= MOST_TOTALS:
        raise TooMuch
    if term.keep == term.count:
        chances = yield from _all_dice(term.count, term.sides, allowance)
    else:
        chances = yield from _highest_dice(term.count, term.sides, term.keep, allowance)
    if term.lowest:
        chances = {term.keep * (term.sides + 1) - total: chance for total, chance in chances.items()}
    return {total * term.times: chance for total, chance in chances.items()} if term.times else {0: 1.0}


def totals(notation: Notation) -> Work[Chances[int]]:
    chances, allowance = {notation.plus: 1.0}, Allowance(MOST_SUMS)
    for term in notation.terms:
        chances = yield from added(chances, (yield from _term(term, allowance)), allowance)
    return chances


def average(chances: Chances[int]) -> float:
    return sum([number * chance for number, chance in chances.items()])


class Spread(Record):
    chances: Chances[int]
    tries: int = 0  # none where it is exact


def spread_of(notation: Notation) -> Work[Spread]:
    """Exact within the limits, and simulated past them."""
    try:
        return Spread((yield from totals(notation)))
    except TooMuch:
        seen: Counter[int] = Counter()
        chance = seeded(0)
        for _ in range(THROWS):
            seen[(yield from rolled(roll("total", "Total", GM, notation), chance))] += 1
            yield
        return Spread({total: count / THROWS for total, count in seen.items()}, THROWS)
