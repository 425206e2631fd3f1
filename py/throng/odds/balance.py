"""Find the head count, level or health that makes a fight as hard as the GM wants."""

from math import sqrt

from throng.dice.parse import parse
from throng.fight.roster import Revise
from throng.odds.forecast import Forecast
from throng.odds.tactics import rolled, seeded
from throng.odds.work import Work
from throng.records import Record, Refusal
from throng.records.record import fields
from throng.rules.model import MOST_HP, Fight, Fighter
from throng.rules.scene import Scene

# The toll that each difficulty aims at, inside its verdict's band.
AIMS = {"trivial": 0.01, "easy": 0.06, "fair": 0.20, "hard": 0.42, "deadly": 0.70}

# The fields that can be turned, where a kind has them. A kind with others lists them in `knobs`.
KNOBS = ("count", "level", "max_vigour", "hit_points", "max_hp", "health", "dice")
FILLS = {"max_hp": "hp", "max_vigour": "vigour", "level": "vigour"}  # where what is left of each is kept

BATCH, ENOUGH = 12, 144  # plays of one value: at a time, and on each side of the answer
MOST_PLAYS, CLOSE = 1_500, 1.06


class Knob(Record):
    """One figure of one group."""

    group: int
    name: str
    label: str
    now: int
    low: int
    high: int

    def revision(self, fight: Fight, value: int) -> Revise:
        """The edit that the GM would make by hand. A new level brings its own Vigour. Wounds are kept."""
        me = fight[self.group]
        changes: dict[str, object] = {
            self.name: str(value) if fields(type(me.sheet))[self.name].type is str else value
        }
        if self.name == "level" and hasattr(me.sheet, "max_vigour"):
            changes["max_vigour"] = None
        sheet, (left, full) = me.sheet.but(**changes), me.sheet.gauge(fight)
        if left < full and hasattr(sheet, pool := FILLS.get(self.name, "")):
            sheet = sheet.but(**{pool: max(1, sheet.gauge(fight)[1] - (full - left))})
        return Revise(me, me.but(sheet=sheet))


def knobs(fight: Fight, me: Fighter) -> list[Knob]:
    found, specs = [], fields(type(me.sheet))
    for name in getattr(me.sheet, "knobs", KNOBS):
        if (spec := specs.get(name)) and spec.label:
            now, low, high = getattr(me.sheet, name), max(1, spec.low), min(MOST_HP, spec.high)
            if isinstance(now, str):
                now = (parse(now).least + parse(now).most) // 2
            if name == "count":  # the fallen are counted too, and one must stand
                left, full = me.sheet.gauge(fight)
                low = max(low, full - left + 1)
            now = me.sheet.gauge(fight)[1] if now is None else now
            found.append(Knob(me.id, name, spec.label, min(high, max(low, now)), low, high))
    return found


def rising(points: list[tuple[float, int]]) -> list[float]:
    """The nearest figures that never fall, to ones that are weighted: neighbours out of order are pooled."""
    pools: list[tuple[float, int, int]] = []
    for value, weight in points:
        size = 1
        while pools and pools[-1][0] > value:
            other, its, more = pools.pop()
            value, weight, size = (value * weight + other * its) / (weight + its), weight + its, size + more
        pools.append((value, weight, size))
    return [value for value, _, size in pools for _ in range(size)]


class Balance:
    """Forecasts of a fight at several values of one knob. They serve every difficulty."""

    def __init__(self, fight: Fight, knob: Knob) -> None:
        self.fight, self.knob = fight, knob
        self.tried: dict[int, Forecast] = {}
        self.low, self.high = knob.low, knob.high

    def curve(self) -> dict[int, float]:
        """The toll at each value played, from the least."""
        played = sorted(value for value, each in self.tried.items() if each.plays)
        tolls = rising([(self.tried[value].danger, self.tried[value].plays) for value in played])
        return dict(zip(played, tolls, strict=True))

    def best(self, difficulty: str) -> int:
        curve, aim = self.curve(), AIMS[difficulty]
        return min(filter(None, self._around(aim)), key=lambda value: abs(curve[value] - aim))

    def _around(self, aim: float) -> tuple[int, int]:
        """The values played on either side of the aim; 0 where there is none."""
        curve = self.curve()
        return (
            max((value for value, toll in curve.items() if toll <= aim), default=0),
            min((value for value, toll in curve.items() if toll > aim), default=0),
        )

    def _next(self, aim: float) -> int:
        """Double or halve until the aim is passed, close in on it, and then make sure. 0 when done."""
        under, over = self._around(aim)
        if not (under or over):
            return max(self.low, self.knob.now)
        if not over and under < self.high:
            return min(self.high, under * 2)
        if not under and over > self.low:
            return max(self.low, over // 2)
        if under and over > max(under + 1, under * CLOSE):
            return min(over - 1, max(under + 1, round(sqrt(under * over))))
        least = min(filter(None, (under, over)), key=lambda value: self.tried[value].plays)
        return least if self.tried[least].plays < ENOUGH else 0

    def _play(self, value: int, times: int) -> Work[None]:
        if value not in self.tried:
            scene = Scene(self.fight)
            try:
                yield from rolled(self.knob.revision(self.fight, value).run(scene), seeded(0))
                if not scene.fight[self.knob.group].acts:
                    raise Refusal("Its wounds would leave nothing of it.")
                self.tried[value] = Forecast(scene.fight, seed=value)
            except Refusal:  # not a value that it can take now
                if value == self.knob.now:
                    raise
                self.low, self.high = (
                    (value + 1, self.high) if value < self.knob.now else (self.low, value - 1)
                )
                return
        yield from self.tried[value].play(times)

    def search(self, difficulty: str) -> Work[int]:
        for _ in range(MOST_PLAYS // BATCH):
            if not (value := self._next(AIMS[difficulty])):
                break
            yield from self._play(value, BATCH)
        best = self.best(difficulty)
        yield from self._play(best, max(0, ENOUGH - self.tried[best].plays))
        return best
