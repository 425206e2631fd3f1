"""Requests that need no dice."""

from typing import ClassVar

from throng.dice.requests import Answer, Die, Id, Request, said_between
from throng.records import Refusal


class Choice(Request[int]):
    """The place of one option. With a default, one-tap play takes that without asking."""

    options: tuple[str, ...]
    default: int | None = None
    logged: bool = True

    pad: ClassVar[str] = "choice"

    @property
    def shape(self) -> str:
        return "|".join(self.options)[:1000]

    def from_said(self, said: tuple[int, ...]) -> int:
        return said_between(said, 0, len(self.options) - 1, "The choice")

    def rolled(self, begun: Answer, die: Die) -> Answer | None:
        return None if self.default is None else begun.but(said=(self.default,))

    def result(self, answer: Answer, value: int) -> str:
        return self.options[value] if self.logged else ""


class Amount(Request[int]):
    """A number that the table has worked out for itself."""

    low: int = 0
    high: int = 9999

    pad: ClassVar[str] = "amount"

    @property
    def sayable(self) -> range:
        return range(self.low, self.high + 1)

    def from_said(self, said: tuple[int, ...]) -> int:
        return said_between(said, self.low, self.high, "The number")

    def result(self, answer: Answer, value: int) -> str:
        return f"{self.purpose.removesuffix('?')} {value}"

    def working(self, answer: Answer, value: int) -> str:
        return "entered by the table"


class Pick(Request[tuple[int, ...]]):
    """Some members of a group, in order. They gather in the answer's faces, and saying 1 ends it."""

    group: Id
    among: tuple[int, ...]
    exactly: int | None = None

    pad: ClassVar[str] = "pick"

    def read(self, answer: Answer) -> tuple[int, ...] | None:
        picked = answer.faces
        if len(set(picked)) < len(picked):
            raise Refusal("That one is already picked.")
        if not set(picked) <= set(self.among):
            raise Refusal("That one cannot be picked.")
        if self.exactly is None:
            return picked if answer.said else None
        if len(picked) > self.exactly:
            raise Refusal(f"Pick only {self.exactly}.")
        return picked if len(picked) == self.exactly else None

    def rest(self, answer: Answer) -> tuple[int, ...]:
        """Those not yet picked, from the last one picked onwards."""
        at = self.among.index(answer.faces[-1]) if answer.faces else 0
        picked = set(answer.faces)
        return tuple(member for member in self.among[at:] + self.among[:at] if member not in picked)

    def result(self, answer: Answer, value: tuple[int, ...]) -> str:
        return ""
