"""What a piece of dice notation means."""

from collections.abc import Sequence

from throng.records import Record


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


class Term(Record):
    """Dice of one size, such as 4d6kh3. A negative `times` subtracts them."""

    count: int
    sides: int
    keep: int
    lowest: bool = False
    times: int = 1

    def total(self, faces: Sequence[int]) -> int:
        if self.keep < self.count:
            faces = sorted(faces, reverse=not self.lowest)[: self.keep]
        return sum(faces) * self.times

    def __str__(self) -> str:
        keep = f"k{'l' if self.lowest else 'h'}{self.keep}" if self.keep < self.count else ""
        times = f"×{abs(self.times)}" if abs(self.times) != 1 else ""
        return f"{self.count if self.count > 1 else ''}d{self.sides}{keep}{times}"


class Notation(Record):
    terms: tuple[Term, ...] = ()
    plus: int = 0
    label: str = ""

    @property
    def dice(self) -> tuple[int, ...]:
        """The sides of each die, left to right."""
        return tuple([term.sides for term in self.terms for _ in range(term.count)])

    @property
    def least(self) -> int:
        return self.plus + sum(t.keep * min(t.times, t.times * t.sides) for t in self.terms)

    @property
    def most(self) -> int:
        return self.plus + sum(t.keep * max(t.times, t.times * t.sides) for t in self.terms)

    def split(self, faces: Sequence[int]) -> list[tuple[Term, Sequence[int]]]:
        """Each term with its own faces."""
        at, pairs = 0, []
        for term in self.terms:
            pairs.append((term, faces[at : at + term.count]))
            at += term.count
        return pairs

    def total(self, faces: Sequence[int]) -> int:
        return self.plus + sum([term.total(own) for term, own in self.split(faces)])

    def adding(self, other: Notation) -> Notation:
        return self.but(terms=self.terms + other.terms, plus=self.plus + other.plus)

    def dice_times(self, times: int) -> Notation:
        """The dice rolled several times over; the modifier still counts once."""
        terms: list[Term] = []
        for term in self.terms:
            count = term.count * times
            terms += [term] * times if term.keep < term.count else [term.but(count=count, keep=count)]
        return self.but(terms=tuple(terms))

    def __str__(self) -> str:
        text = "".join(("−" if term.times < 0 else "+") + str(term) for term in self.terms)
        return (text + (signed(self.plus) if self.plus or not text else "")).removeprefix("+")
