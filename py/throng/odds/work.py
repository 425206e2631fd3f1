"""Long work is a generator that pauses often, so that a page can run it in slices."""

from collections.abc import Generator

type Work[T] = Generator[None, None, T]


class TooMuch(Exception):
    """Exact work would pass its limit."""


class Allowance:
    """How much exact work may still be done."""

    def __init__(self, units: int) -> None:
        self.left = units

    def spend(self, units: int = 1) -> None:
        self.left -= units
        if self.left < 0:
            raise TooMuch


def done[T](work: Work[T]) -> T:
    """Run it to the end, with no pauses."""
    while True:
        try:
            next(work)
        except StopIteration as end:
            result: T = end.value
            return result
