"""Every way that a procedure can go, found by answering each request with every value that it can take."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import TYPE_CHECKING, Any, cast

from throng.dice.d20 import Check, Face
from throng.dice.requests import Procedure, Request
from throng.dice.roll import Roll
from throng.odds.tactics import decided
from throng.odds.totals import MOST_SUMS, Chances, added, totals
from throng.odds.work import Allowance, TooMuch, Work

if TYPE_CHECKING:
    from throng.dice.pool import Pool, Score

type Branch = tuple[tuple[Any, ...], float]  # the values answered, and their chance


class Fork(Request[Any]):
    """A question that odds put to themselves."""

    chances: Callable[[], Work[Chances[Any]]]


class Meeting(Fork):
    """Branches that reach it in equal states go on as one."""

    state: Callable[[], object]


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


def _pool_values(pool: Pool) -> Work[Chances[Score]]:
    """The dice's worths are added up. Throws with a 1 and no success are then scored apart."""
    faces = range(1, 11)
    die, nets = merged((pool.worth(face), 0.1) for face in faces), {0: 1.0}
    for _ in pool.dice:
        nets = yield from added(nets, die, Allowance(MOST_SUMS))
        yield
    failing = sum([pool.worth(face) <= 0 for face in faces])
    only_ones = (failing / 10) ** pool.count - ((failing - 1) / 10) ** pool.count
    scores = [(pool.scored(net), chance) for net, chance in nets.items()]
    chances = merged([*scores, (pool.scored(0), -only_ones), (pool.scored(0, True), only_ones)])
    return {score: chance for score, chance in chances.items() if chance > 1e-15}


def values(request: Request[Any]) -> Work[Chances[Any]]:
    """The values that a rule can read from a request, with their chances."""
    if isinstance(request, Roll):
        return (yield from totals(request.notation))
    if isinstance(request, Check | Face):
        return d20_values(request)
    if hasattr(request, "worth"):
        return (yield from _pool_values(cast("Pool", request)))
    if request.dice:
        raise TooMuch
    return {decided(request): 1.0}


class Explorer:
    """A generator cannot be copied, so each branch is a replay from the start."""

    def __init__(self, replays: int) -> None:
        self.allowance = Allowance(replays)
        self._values: dict[Request[Any], list[tuple[Any, float]]] = {}

    def explore[T](
        self, begin: Callable[[], Procedure[T]], ended: Callable[[T, float], Work[None]]
    ) -> Work[None]:
        """`ended` is given what the procedure returns on each branch, and its chance."""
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
                        if isinstance(request, Fork):
                            options = list((yield from request.chances()).items())
                        elif known := self._values.get(request):
                            options = known
                        else:
                            options = self._values[request] = list((yield from values(request)).items())
                        self.allowance.spend(len(options) - 1)
                        waiting += [((*given, value), chance * its) for value, its in options[1:]]
                        given, chance = (*given, options[0][0]), chance * options[0][1]
                        request = procedure.send(given[-1])
                    _, (_, others) = met.get(state := request.state(), (request, ((), 0.0)))
                    met[state] = request, (given, chance + others)
                except StopIteration as end:
                    yield from ended(end.value, chance)
                yield
            for meeting, (given, chance) in met.values():
                chances = yield from meeting.chances()
                self.allowance.spend(len(chances))
                waiting += [((*given, value), chance * its) for value, its in chances.items()]
        self.allowance.spend()

    def results[T](self, begin: Callable[[], Procedure[T]]) -> Work[Chances[T]]:
        chances: Chances[T] = {}

        def ended(result: T, chance: float) -> Work[None]:
            chances[result] = chances.get(result, 0.0) + chance
            yield from ()

        yield from self.explore(begin, ended)
        return chances
