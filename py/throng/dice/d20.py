"""A d20 against a number: one roll, or a handful of them."""

from collections.abc import Iterable
from typing import ClassVar, Literal

from throng.dice.notation import signed
from throng.dice.requests import Answer, Request, said_between, shown
from throng.records import Record, Refusal

type Edge = Literal["normal", "advantage", "disadvantage"]
type Outcome = Literal["miss", "hit", "critical", "fumble"]

OUTCOMES: tuple[Outcome, ...] = ("miss", "hit", "critical", "fumble")


def net_edge(edges: Iterable[Edge]) -> Edge:
    """Advantage and disadvantage cancel each other, however many there are of each."""
    found = set(edges) - {"normal"}
    return found.pop() if len(found) == 1 else "normal"


class Modifier(Record):
    """Something that bears on a d20 roll, named so that the working can show it."""

    name: str
    amount: int = 0
    edge: Edge = "normal"

    def __str__(self) -> str:
        edge = "" if self.edge == "normal" else self.edge
        return " ".join(filter(None, (signed(self.amount) if self.amount else "", self.name, edge)))


def one_off(bonus: int, edge: Edge) -> tuple[Modifier, ...]:
    """What the table has chosen for this roll alone."""
    return (Modifier("one-off", bonus), Modifier("with", edge=edge)) if bonus or edge != "normal" else ()


class Test(Record):
    """What a d20 must reach, and what is added to it."""

    number: int
    called: str = "Defence"
    modifiers: tuple[Modifier, ...] = ()
    naturals: bool = True  # a 1 always fails and a 20 always succeeds
    criticals: bool = True
    veiled: bool = False  # the number is not for this roller's eyes
    failure: str = "Miss"
    success: str = "Hit"

    @property
    def bonus(self) -> int:
        return sum([modifier.amount for modifier in self.modifiers])

    @property
    def edge(self) -> Edge:
        return net_edge([modifier.edge for modifier in self.modifiers])

    @property
    def needed(self) -> int:
        """The lowest face that succeeds."""
        face = self.number - self.bonus
        return min(20, max(2, face)) if self.naturals else face

    @property
    def dice(self) -> tuple[int, ...]:
        return (20,) if self.edge == "normal" else (20, 20)

    def kept(self, faces: tuple[int, ...]) -> int:
        return faces[0] if len(faces) == 1 else max(faces) if self.edge == "advantage" else min(faces)

    def outcome(self, face: int) -> Outcome:
        if self.naturals and face == 1:
            return "fumble"
        if self.naturals and self.criticals and face == 20:
            return "critical"
        return "hit" if face >= self.needed else "miss"

    def word(self, outcome: Outcome) -> str:
        return {"critical": "Critical", "hit": self.success}.get(outcome, self.failure)

    def working(self) -> str:
        return " ".join(filter(None, map(str, self.modifiers)))

    def sum_of(self, faces: tuple[int, ...]) -> str:
        total = f"= {self.kept(faces) + self.bonus}".replace("-", "−")
        return " ".join(filter(None, (f"d20 [{shown(faces)}]", self.working(), total)))


class _D20[V](Request[V]):
    test: Test

    @property
    def dice(self) -> tuple[int, ...]:
        return self.test.dice

    def against(self) -> str:
        return f"{self.test.called} {self.test.number}"


class Check(_D20[Outcome]):
    pad: ClassVar[str] = "check"

    def from_faces(self, faces: tuple[int, ...]) -> Outcome:
        return self.test.outcome(self.test.kept(faces))

    def from_said(self, said: tuple[int, ...]) -> Outcome:
        outcome = OUTCOMES[said_between(said, 0, len(OUTCOMES) - 1, "The outcome")]
        return "hit" if outcome == "critical" and not self.test.criticals else outcome

    def working(self, answer: Answer, value: Outcome) -> str:
        return "called by the table" if answer.said else self.test.sum_of(answer.faces)

    def result(self, answer: Answer, value: Outcome) -> str:
        word = self.test.word(value)
        return word if answer.said else f"{word} ({self.test.kept(answer.faces)})"


class Hits(Record):
    hits: int  # criticals included
    criticals: int = 0


class Volley(_D20[Hits]):
    """Several like rolls thrown together, and entered as faces or as a count."""

    count: int

    pad: ClassVar[str] = "volley"

    @property
    def dice(self) -> tuple[int, ...]:
        return self.test.dice * self.count

    @property
    def shape(self) -> str:
        return str(self.count)

    @property
    def sayable(self) -> range:
        return range(self.count + 1)

    def _throws(self, faces: tuple[int, ...]) -> list[tuple[int, ...]]:
        each = len(self.test.dice)
        return [faces[at : at + each] for at in range(0, len(faces), each)]

    def from_faces(self, faces: tuple[int, ...]) -> Hits:
        kept = [self.test.kept(throw) for throw in self._throws(faces)]
        needed, twenties = self.test.needed, kept.count(20) if self.test.outcome(20) == "critical" else 0
        return Hits(sum(face >= needed for face in kept), twenties)

    def from_said(self, said: tuple[int, ...]) -> Hits:
        hits = said_between(said[:1], 0, self.count, "The count")
        criticals = said[1] if len(said) > 1 and self.test.criticals else 0
        if not 0 <= criticals <= hits:
            raise Refusal(f"A natural 20 always hits, so with {criticals} of them, at least {criticals} hit.")
        return Hits(hits, criticals)

    def working(self, answer: Answer, value: Hits) -> str:
        throws = self._throws(answer.faces)
        faces = shown(["/".join(map(str, throw)) for throw in throws])
        return f"{self.count}d20 [{'counted by the table' if answer.said else faces}] {self.test.working()}"

    def result(self, answer: Answer, value: Hits) -> str:
        critical = f", {value.criticals} critical" if value.criticals else ""
        return f"{self.test.success} {value.hits} of {self.count}{critical}"


class Face(_D20[int]):
    """A d20 whose outcome someone else will judge. The rule reads the face that is kept."""

    pad: ClassVar[str] = "check"

    def from_faces(self, faces: tuple[int, ...]) -> int:
        return self.test.kept(faces)

    def against(self) -> str:
        return ""

    def working(self, answer: Answer, value: int) -> str:
        return self.test.sum_of(answer.faces)

    def result(self, answer: Answer, value: int) -> str:
        return f"{self.purpose} {value + self.test.bonus}"
