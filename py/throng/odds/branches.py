"""Every way that a procedure can go, found by answering each request with every value that it can take."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb, factorial, prod
from typing import Any

from throng.dice.d20 import Check, Face
from throng.dice.requests import Procedure, Request
from throng.dice.roll import Roll
from throng.odds.tactics import decided
from throng.odds.totals import Chances, totals
from throng.odds.work import Allowance, TooMuch, Work

MOST_HANDS = 6_000  # of dice that a request reads in its own way

type Branch = tuple[tuple[Any, ...], float]  # the values answered, and their chance


class Meeting(Request[Any]):
    """A question that odds put to themselves. Branches that reach it in equal states go on as one."""

    state: Callable[[], object]
    chances: Callable[[], Work[Chances[Any]]]


def merged[V](pairs: Iterable[tuple[V, float]]) -> Chances[V]:
    chances: Chances[V] = {}
    for value, chance in pairs:
        chances[value] = chances.get(value, 0.0) + chance
    return chances


@lru_cache(maxsize=256)
def d20_values(request: Check | Face) -> Chances[Any]:
    """A kept face is read as the same face on both dice."""
    dice, best = len(request.dice), request.test.edge == "advantage"
    ways = [1] * 20 if dice == 1 else [2 * face - 1 if best else 41 - 2 * face for face in range(1, 21)]
    return merged((request.from_faces((at + 1,) * dice), each / 20**dice) for at, each in enumerate(ways))


def _handful(request: Request[Any]) -> Work[Chances[Any]]:
    """Like dice, read in any order. Faces that the request treats alike count as one."""
    count, sides = len(request.dice), request.dice[0]
    if len(set(request.dice)) > 1 or getattr(getattr(request, "test", None), "edge", "normal") != "normal":
        raise TooMuch
    alike: dict[Any, list[int]] = {}
    for face in range(1, sides + 1):
        beside = [(face, *[other] * (count - 1)) for other in range(1, sides + 1)]
        alike.setdefault(tuple(map(request.from_faces, (*beside, (face,) * count))), []).append(face)
        yield
    shares = {faces[0]: len(faces) / sides for faces in alike.values()}
    if comb(count + len(shares) - 1, count) > MOST_HANDS:
        raise TooMuch
    chances: Chances[Any] = {}
    for hand in combinations_with_replacement(shares, count):
        each = [share ** (showing := hand.count(face)) / factorial(showing) for face, share in shares.items()]
        value = request.from_faces(hand)
        chances[value] = chances.get(value, 0.0) + factorial(count) * prod(each)
        yield
    return chances


def values(request: Request[Any]) -> Work[Chances[Any]]:
    """The values that a rule can read from a request, with their chances."""
    if isinstance(request, Roll):
        return (yield from totals(request.notation))
    if isinstance(request, Check | Face):
        return d20_values(request)
    if request.dice:
        return (yield from _handful(request))
    return {decided(request): 1.0}


class Explorer:
    """A generator cannot be copied, so each branch is a replay from the start."""

    def __init__(self, replays: int) -> None:
        self.allowance = Allowance(replays)
        self._values: dict[Request[Any], list[tuple[Any, float]]] = {}

    def endings[T](self, begin: Callable[[], Procedure[T]]) -> Work[list[tuple[T, Branch]]]:
        """What the procedure returns on each branch."""
        found: list[tuple[T, Branch]] = []
        waiting: list[Branch] = [((), 1.0)]
        while waiting:
            met: dict[object, tuple[Meeting, Branch]] = {}
            while waiting:
                given, chance = waiting.pop()
                procedure = begin()
                try:
                    request = next(procedure)
                    for value in given:
                        request = procedure.send(value)
                    while not isinstance(request, Meeting):
                        if (options := self._values.get(request)) is None:
                            options = self._values[request] = list((yield from values(request)).items())
                        self.allowance.spend(len(options) - 1)
                        waiting += [((*given, value), chance * its) for value, its in options[1:]]
                        given, chance = (*given, options[0][0]), chance * options[0][1]
                        request = procedure.send(given[-1])
                    _, (_, others) = met.get(state := request.state(), (request, ((), 0.0)))
                    met[state] = request, (given, chance + others)
                except StopIteration as end:
                    found.append((end.value, (given, chance)))
                yield
            for meeting, (given, chance) in met.values():
                chances = yield from meeting.chances()
                self.allowance.spend(len(chances))
                waiting += [((*given, value), chance * its) for value, its in chances.items()]
        self.allowance.spend()
        return found

    def results[T](self, begin: Callable[[], Procedure[T]]) -> Work[Chances[T]]:
        return merged((result, chance) for result, (_, chance) in (yield from self.endings(begin)))
