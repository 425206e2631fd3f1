"""A pool of d10s against a difficulty, entered as faces or as a count of successes."""

from typing import ClassVar

from throng.dice.requests import Answer, Request, said_between, shown
from throng.records import Record

# What can be said in place of a count.
BOTCH, DECLINED, WITH_WILLPOWER = -1, -2, -3


class Score(Record):
    successes: int = 0
    botch: bool = False
    instead: int = 0  # DECLINED or WITH_WILLPOWER, chosen in place of this roll; dice never give it


class Pool(Request[Score]):
    count: int
    difficulty: int = 6
    specialty: bool = False  # a 10 counts twice
    willpower: bool = False  # one more success, which nothing cancels
    botches: bool = True
    ones_cancel: bool = True
    why: str = ""  # what changed the number of dice
    whose: str = ""  # the roller's name, in someone else's action
    offers_willpower: bool = False
    decline: str = ""  # the words for not rolling, where that is allowed

    pad: ClassVar[str] = "pool"

    @property
    def dice(self) -> tuple[int, ...]:
        return (10,) * self.count

    @property
    def shape(self) -> str:
        return f"{self.count} at {self.difficulty}"

    @property
    def sayable(self) -> range:
        """The successes on the dice, once 1s have cancelled and before Willpower."""
        return range(self.count * (2 if self.specialty else 1) + 1)

    @property
    def words(self) -> dict[int, str]:
        """What can be said in place of a count, with its button's label."""
        offered = {
            BOTCH: "Botch" if self.botches and not self.willpower else "",
            WITH_WILLPOWER: "Willpower" if self.offers_willpower else "",
            DECLINED: self.decline,
        }
        return {said: label for said, label in offered.items() if label}

    def offered(self, counting: bool, begun: Answer) -> tuple[tuple[int, str], ...]:
        """Faces show a botch by themselves, and once one is entered it is too late to choose."""
        return tuple(
            each for each in self.words.items() if (counting if each[0] == BOTCH else not begun.faces)
        )

    def worth(self, face: int) -> int:
        if face >= self.difficulty:
            return 2 if face == 10 and self.specialty else 1
        return -1 if face == 1 and self.ones_cancel else 0

    def scored(self, net: int, only_ones: bool = False) -> Score:
        """`net` is the sum of each die's worth; `only_ones`, that no die succeeded and a 1 shows."""
        return Score(max(0, net) + self.willpower, only_ones and self.botches and not self.willpower)

    def from_faces(self, faces: tuple[int, ...]) -> Score:
        return self.scored(sum(map(self.worth, faces)), 1 in faces and max(faces) < self.difficulty)

    def from_said(self, said: tuple[int, ...]) -> Score:
        if len(said) == 1 and said[0] in self.words:
            return Score(botch=True) if said[0] == BOTCH else Score(instead=said[0])
        return self.scored(said_between(said, 0, self.sayable[-1], "The number of successes"))

    def against(self) -> str:
        return f"difficulty {self.difficulty}"

    def working(self, answer: Answer, value: Score) -> str:
        faces = "not rolled" if value.instead else "counted by the table"
        notes = (self.why, self.specialty and "specialty", self.willpower and "+1 Willpower")
        dice = f"{self.count}d10 [{faces if answer.said else shown(answer.faces)}]"
        return ", ".join(map(str, filter(None, (dice, *notes))))

    def result(self, answer: Answer, value: Score) -> str:
        if value.instead:
            return self.decline if value.instead == DECLINED else ""
        return f"{self.purpose} {'botched' if value.botch else value.successes}"
