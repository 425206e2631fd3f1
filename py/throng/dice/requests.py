"""How a rule asks for dice or a decision, and how the answer is kept."""

from collections.abc import Callable, Generator, Sequence
from typing import Any, ClassVar

from throng.records import Record, Refusal, field

GM = 0  # answers a request as a hero does, by id

type Id = int  # a fighter's, or 0. Fields of this type can be renumbered
type Key = str  # names a request within its action. An id in it follows an @
type Procedure[T] = Generator[Request[Any], Any, T]
type Die = Callable[[int], int]  # from the number of sides to a face


class Answer(Record):
    """The faces entered so far, or else what the table said instead of entering faces."""

    key: Key = ""
    shape: str = ""
    faces: tuple[int, ...] = field((), longest=4_000_000)  # a full group, with every attack and die allowed
    said: tuple[int, ...] = ()
    by_app: bool = False
    unasked: bool = False  # the app gave it with no tap, so Back steps over it


class Request[V](Record):
    """One question from a rule. V is the value that the rule reads, and is never None."""

    key: Key
    purpose: str
    who: Id

    pad: ClassVar[str]  # the template in templates/pads

    @property
    def dice(self) -> tuple[int, ...]:
        """The sides of each die to throw."""
        return ()

    @property
    def shape(self) -> str:
        """What must stay the same for an old answer to fit."""
        return ""

    @property
    def sayable(self) -> range:
        """The numbers that can be entered in place of faces, such as a total."""
        return range(0)

    @property
    def usually_said(self) -> bool:
        """Whether that is the quicker way."""
        return bool(self.sayable)

    def read(self, answer: Answer) -> V | None:
        """The value, or None while the answer is unfinished. An impossible answer is refused."""
        dice = self.dice
        if len(answer.faces) > len(dice):
            raise Refusal("That is more dice than the roll has.")
        for face, sides in zip(answer.faces, dice, strict=False):
            if not 1 <= face <= sides:
                raise Refusal(f"A d{sides} cannot show {face}.")
        if answer.said:
            return self.from_said(answer.said)
        return self.from_faces(answer.faces) if dice and len(answer.faces) == len(dice) else None

    def from_faces(self, faces: tuple[int, ...]) -> V:
        raise NotImplementedError

    def from_said(self, said: tuple[int, ...]) -> V:
        raise Refusal("This roll needs its faces.")

    def rolled(self, begun: Answer, die: Die) -> Answer | None:
        """The app's answer, keeping any faces already entered. None if only a person can answer."""
        dice = self.dice
        if not dice:
            return None
        return begun.but(faces=begun.faces + tuple(map(die, dice[len(begun.faces) :])), by_app=True)

    def working(self, answer: Answer, value: V) -> str:
        """The dice and sums behind the value, for the log."""
        return ""

    def against(self) -> str:
        """The number that the roll had to reach. Players may not be shown it."""
        return ""

    def result(self, answer: Answer, value: V) -> str:
        """The value in a word or two. Empty to leave the request out of the log."""
        return f"{self.purpose} {value}".replace(" -", " −")


def ask[V](request: Request[V]) -> Procedure[V]:
    value: V = yield request
    return value


def said_between(said: tuple[int, ...], low: int, high: int, what: str) -> int:
    if len(said) != 1 or not low <= said[0] <= high:
        raise Refusal(f"{what} must be from {low:,} to {high:,}, so it cannot be {said[0]:,}.")
    return said[0]


def shown(faces: Sequence[object], most: int = 200) -> str:
    """7, 6, 5, 4."""
    return ", ".join(map(str, faces[:most])) + "…" * (len(faces) > most)
