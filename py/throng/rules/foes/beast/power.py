"""Power: what it is the sum of, and the points of it that are held back."""

from typing import ClassVar, Literal, Self

from throng.dice.d20 import Modifier
from throng.dice.decisions import Choice
from throng.dice.notation import signed
from throng.dice.requests import Procedure, ask
from throng.records import field
from throng.rules.d20.body import Body
from throng.rules.d20.damage import D20Rulings
from throng.rules.model import Fight, Fighter, Rulings
from throng.rules.scene import Event, Scene
from throng.rules.words import counted

type Size = Literal["small", "medium", "big", "very big", "enormous", "huge"]
type Ferocity = Literal["none", "unusual", "unfathomable"]
type Wounds = Literal["unhurt", "wounded", "badly wounded"]

SIZES = {"small": -1, "medium": 0, "big": 1, "very big": 3, "enormous": 5, "huge": 8}
FEROCITIES = {"none": 0, "unusual": 1, "unfathomable": 2}
WOUNDS = {"unhurt": 0, "wounded": 1, "badly wounded": 2}
PROTECTING, LAIR, NATURAL, SUPERNATURAL = 3, 1, 1, 3
MOST_POINTS = 40


class BeastRulings(Rulings, tag="beast.rulings"):
    medium: int = field(0, "Power for medium size", low=-5, high=10)
    badly_percent: int = field(50, "Badly wounded at, % of HP", low=0, high=99)
    escape_base: int = field(10, "Breaking free needs", low=0, high=60)
    escape_percent: int = field(50, "Plus this % of power", low=0, high=400)
    crash_turns: int = field(1, "Turns grounded by a crash", low=0, high=20)
    ask_held: bool = field(
        False,
        "Always ask how many held points strike",
        hint="Otherwise app dice spend them all on the first to come into melee.",
    )

    title: ClassVar[str] = "Beasts and berserkers"


class Points(Choice):
    """How many held points to spend. An option's place is its number of points."""

    pad: ClassVar[str] = "points"


class Fiercer(Event, tag="beast.fiercer"):
    power: int = 0

    secret: ClassVar[bool] = True

    def say(self) -> str:
        return f"{self.name}: power rises to {self.power}."


class Met(Event, tag="beast.met"):
    other: str = ""

    def say(self) -> str:
        return f"{self.name} strikes first as {self.other} closes."


def _priced(values: dict[str, int]) -> dict[str, str]:
    return {
        name: f"{name.capitalize()} {signed(value) if value else ''}".strip()
        for name, value in values.items()
    }


class Rampager(Body):
    """Whoever fights in the Rampage Circle, beast or person."""

    size: Size = field(
        "medium",
        "Size and strength",
        choices=_priced(SIZES),
        rank=3,
        hint="Small: under a medium dog. Big: wolf to tiger. Very big: bear. "
        "Enormous: rhino. Huge: brontosaurus.",
    )
    ferocity: Ferocity = field(
        "none",
        "Ferocity",
        choices=_priced(FEROCITIES),
        rank=3,
        hint="Unusual: tiger, hyena. Unfathomable: tyrannosaurus.",
    )
    natural: bool = field(False, f"Powerful natural weapons +{NATURAL}", rank=3)
    supernatural: bool = field(False, f"Supernatural weapons +{SUPERNATURAL}", rank=3)
    protecting: bool = field(False, f"Protecting young or a mate +{PROTECTING}", rank=3)
    lair: bool = field(False, f"In its lair +{LAIR}", rank=3)
    held: int | None = field(
        None, "Points held back", low=0, high=MOST_POINTS, later=True, more=True, hint="Empty: all of them"
    )

    rulings: ClassVar[tuple[type[Rulings], ...]] = (D20Rulings, BeastRulings)
    adds_up_to: ClassVar[str] = "Power"

    def asks(self, name: str) -> bool:
        return name != "attacks"  # power gives them

    def wounds(self, fight: Fight) -> Wounds:
        if self.hp * 100 <= self.max_hp * fight.ruled(BeastRulings).badly_percent:
            return "badly wounded"
        return "wounded" if self.hp < self.max_hp else "unhurt"

    def addends(self, fight: Fight) -> list[Modifier]:
        """The traits that count now, each with what it adds."""
        wounds = self.wounds(fight)
        traits = {
            self.size: fight.ruled(BeastRulings).medium if self.size == "medium" else SIZES[self.size],
            "ferocity": FEROCITIES[self.ferocity],
            "weapons": NATURAL * self.natural,
            "supernatural": SUPERNATURAL * self.supernatural,
            "protecting": PROTECTING * self.protecting,
            "lair": LAIR * self.lair,
            wounds: WOUNDS[wounds],
        }
        return [Modifier(name, amount) for name, amount in traits.items() if amount]

    def power(self, fight: Fight) -> int:
        return sum(trait.amount for trait in self.addends(fight))

    def points(self, fight: Fight) -> int:
        """What it has to deal out. At power 0 or below that is still one attack."""
        return max(1, self.power(fight))

    def worth(self, fight: Fight, points: int) -> int:
        """What an attack of so many points adds to its roll and its damage."""
        return min(points, self.power(fight))

    def in_hand(self, fight: Fight) -> int:
        """The points ready for whoever comes into melee: before its first turn, all of them."""
        return self.points(fight) if self.held is None else min(self.held, self.points(fight))

    def badges(self, fight: Fight) -> list[str]:
        power = [f"power {self.power(fight)}".replace("-", "−")] if self.standing else []
        return [*power, *super().badges(fight)]

    def hurt(self, scene: Scene, me: Fighter, amount: int, member: int | None = None) -> None:
        super().hurt(scene, me, amount, member)
        after = scene.fight[me.id].sheet_as(Rampager)
        if after.standing and (power := after.power(scene.fight)) > self.power(scene.fight):
            scene.tell(Fiercer(me.id, me.name, power))

    def spend_held(self, scene: Scene, me: Fighter, newcomer: str) -> Procedure[int]:
        """The held points that go on a newcomer, if any."""
        held = self.in_hand(scene.fight)
        if not held:
            return 0
        options = ("Holds back", *(counted(points, "point") for points in range(1, held + 1)))
        default = None if scene.fight.ruled(BeastRulings).ask_held else held
        points = yield from ask(
            Points(f"held @{me.id}", f"{me.name} on {newcomer}", me.roller, options, default)
        )
        if points:
            scene.put(me.id, self.but(held=held - points))
            scene.tell(Met(me.id, me.name, newcomer))
        return points

    def turn_began(self, scene: Scene, me: Fighter) -> None:
        if me.active and self.held != 0:
            scene.put(me.id, self.but(held=0))

    def turn_ended(self, scene: Scene, me: Fighter) -> None:
        if me.active and self.held is None:  # it opened the fight, so its turn never came round
            scene.put(me.id, self.but(held=0))

    def rested(self, fight: Fight) -> Self:
        return super().rested(fight).but(held=None)
