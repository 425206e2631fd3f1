"""A roll whose total the rule reads."""

from typing import ClassVar

from throng.dice.notation import Notation, signed
from throng.dice.requests import Answer, Procedure, Request, ask, said_between, shown

MOST_SHAPE, MOST_WORKING = 1000, 19_000  # characters: a save must be able to hold them


class Roll(Request[int]):
    notation: Notation

    pad: ClassVar[str] = "roll"

    @property
    def dice(self) -> tuple[int, ...]:
        return self.notation.dice

    @property
    def shape(self) -> str:
        return str(self.notation.but(plus=0))[:MOST_SHAPE]

    @property
    def usually_said(self) -> bool:
        return len(self.dice) > 3 and bool(self.sayable)

    @property
    def sayable(self) -> range:
        """The sum of the dice, where they are simply added."""
        if any(term.times != 1 for term in self.notation.terms):
            return range(0)
        return range(self.notation.least - self.notation.plus, self.notation.most - self.notation.plus + 1)

    def from_faces(self, faces: tuple[int, ...]) -> int:
        return self.notation.total(faces)

    def from_said(self, said: tuple[int, ...]) -> int:
        totals = self.sayable
        if not totals:
            return super().from_said(said)
        return said_between(said, totals[0], totals[-1], f"The total of {self.shape}") + self.notation.plus

    def working(self, answer: Answer, value: int) -> str:
        if answer.said:
            dice = f"{self.shape} [total {answer.said[0]}]"
        else:
            dice = " ".join(
                f"{'−' if term.times < 0 else '+'} {term} [{shown(faces)}]"
                for term, faces in self.notation.split(answer.faces)
            ).removeprefix("+ ")
            dice = dice[:MOST_WORKING] + "…" * (len(dice) > MOST_WORKING)
        return f"{dice} {signed(self.notation.plus)}" if self.notation.plus else dice


def roll(key: str, purpose: str, who: int, notation: Notation) -> Procedure[int]:
    """The total. A bare number asks for nothing."""
    if not notation.terms:
        return notation.plus
    return (yield from ask(Roll(key, purpose, who, notation)))
