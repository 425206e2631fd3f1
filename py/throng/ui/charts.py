"""Chances as words and as small charts. Each chart carries its figures as text too."""

from collections.abc import Sequence
from itertools import accumulate
from math import log

from throng.odds.totals import Chances
from throng.records import Record

WIDTH, HEIGHT = 300, 64  # of the plot, in the SVG's units
MOST_BARS, MOST_TICKS = 36, 8
TAIL = 0.0005  # less likely than this, the ends of a spread are gathered into its outer bars


def percent(chance: float) -> str:
    """Only what is impossible is 0%, and only what is certain is 100%."""
    if 1e-12 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 - 1e-12 else f"{abs(chance):.0%}"


def fine(chance: float) -> str:
    return "<0.1%" if 0 < chance < 0.0005 else ">99.9%" if 0.9995 <= chance < 1 - 1e-12 else f"{chance:.1%}"


def number(value: float, places: int = 0) -> str:
    return f"{value:,.{places}f}".replace("-", "−")


def method(tries: int) -> str:
    if not tries:
        return "Exact."
    from throng.odds.forecast import share  # most odds are exact, and need not load it

    points = share(tries // 2, tries).margin * 100
    return f"Too much to work out exactly, so simulated {tries:,} times: good to ±{points:.0f} points."


class Chart(Record):
    title: str
    gist: str  # what it shows, in a sentence
    top: str  # the value at the top of the plot
    ticks: tuple[tuple[float, str], ...]
    rows: tuple[tuple[str, str], ...]
    bars: str = ""  # SVG paths
    line: str = ""
    dashed: str = ""
    mark: float | None = None


def _bars(title: str, gist: str, rows: Sequence[tuple[str, str, float]], top: float) -> Chart:
    """Each row is a tick's label, its label in the text, and its chance."""
    step, every = WIDTH / len(rows), -(-len(rows) // MOST_TICKS)
    if max(len(tick) for tick, _, _ in rows) > 4:
        every = -(-len(rows) * 2 // MOST_TICKS)
    wide = min(step * 0.8, 40)
    bars = [
        f"M{(at + 0.5) * step - wide / 2:.1f} {HEIGHT}v-{max(0.6, chance / top * HEIGHT):.1f}"
        f"h{wide:.1f}V{HEIGHT}z"
        for at, (_, _, chance) in enumerate(rows)
        if chance > 1e-12
    ]
    ticks = tuple([(round((at + 0.5) * step, 1), rows[at][0]) for at in range(0, len(rows), every)])
    text = tuple([(label, fine(chance)) for _, label, chance in rows if chance > 1e-12])
    return Chart(title, gist, percent(top) if top >= 0.01 else fine(top), ticks, text, "".join(bars))


def spread(title: str, chances: Chances[int], gist: str = "Usually {}.") -> Chart:
    """How likely each number is; where there are many, neighbours share a bar.

    The gist is given the range that holds the middle four fifths.
    """
    values = sorted(chances)
    below = list(accumulate([chances[value] for value in values]))

    def past(part: float) -> int:
        return next(
            value for value, sum in zip(values, below, strict=True) if sum >= part * below[-1] - 1e-12
        )

    low, high = (
        (values[0], values[-1]) if values[-1] - values[0] < MOST_BARS else (past(TAIL), past(1 - TAIL))
    )
    size = (high - low) // MOST_BARS + 1
    heights = [0.0] * ((high - low) // size + 1)
    for value, chance in chances.items():
        heights[(min(high, max(low, value)) - low) // size] += chance
    rows = []
    for at, height in enumerate(heights):
        first = low + at * size
        least, most = values[0] if not at else first, values[-1] if first + size > high else first + size - 1
        rows.append((number(first), number(least) + (f" to {number(most)}" if most > least else ""), height))
    usual = " to ".join(map(number, dict.fromkeys((past(0.1), past(0.9)))))
    return _bars(title, gist.format(usual), rows, max(heights))


def by_round(title: str, first: int, chances: Sequence[float]) -> Chart:
    """A chance that grows, up to the round in which it is all but certain."""
    end = next((at + 1 for at, chance in enumerate(chances) if chance >= 0.995), len(chances))
    rows = [
        (str(first + at), f"Round {first + at}", chance) for at, chance in enumerate(chances[: max(end, 3)])
    ]
    reached = {
        next((at for at, chance in enumerate(chances) if chance >= aim), len(rows) - 1) for aim in (0.5, 0.9)
    }
    gist = ", ".join(f"{percent(chances[at])} by round {first + at}" for at in sorted(reached))
    return _bars(title, f"{gist}.", rows, 1.0)


def curve(title: str, gist: str, points: dict[int, tuple[float, float]], marked: int) -> Chart:
    """The share of the party lost and the chance to win, at each value, on a scale of ratios."""
    low, span = log(min(points)), log(max(points) / min(points))
    across = {
        value: round(12 + (WIDTH - 24) * ((log(value) - low) / span if span else 0.5), 1) for value in points
    }
    line, dashed = (
        "M"
        + "L".join(f"{across[value]} {HEIGHT * (1 - pair[which]):.1f}" for value, pair in points.items())
        + "h0"
        for which in (0, 1)
    )
    ticks = [(across[marked], number(marked))]
    for value, x in across.items():
        if all(abs(x - other) > 34 for other, _ in ticks):
            ticks.append((x, number(value)))
    rows = tuple(
        (number(value), f"{percent(toll)} lost, wins {percent(wins)}")
        for value, (toll, wins) in points.items()
    )
    return Chart(title, gist, "100%", tuple(ticks), rows, "", line, dashed, across[marked])
