"""A beast's figures: its special attacks, its temper, and whether it is in the air."""

from typing import Literal, Self

from throng.dice.requests import Procedure
from throng.records import Record, Refusal, field
from throng.rules.d20.body import caught_whole
from throng.rules.d20.damage import Damage, damage_dice
from throng.rules.d20.sheet import D20Foe, Weapon, armed
from throng.rules.foes.beast.circle import Seat
from throng.rules.foes.beast.holds import held_by, release, tell
from throng.rules.foes.beast.power import Rampager
from throng.rules.model import MOST_HEROES, MOST_HP, Fight, Fighter, Glimpse, named
from throng.rules.scene import Scene

type Temper = Literal["stomps", "mixed", "flees"]
type Trick = Literal["pounce", "charge", "attach", "dive-bomb"]
type Usual = Literal["rampage", "pounce", "charge", "attach", "dive-bomb", "other"]


class Special(Record):
    """A sting, venom or breath that the GM defines."""

    name: str = field("Sting", "Name", longest=30, narrow=True, check=named)
    targets: int = field(1, "Targets", low=1, high=MOST_HEROES)
    damage: str = field("d6", "Damage", longest=200, check=damage_dice, hint="Its power is added.")
    condition: str = field("", "A hit leaves", longest=40, narrow=True, hint="As in poisoned")
    rounds: int | None = field(None, "For rounds", low=1, high=999, hint="Empty: until removed")
    ranged: bool = field(False, "From a distance, as a breath")


class Animal(Rampager, D20Foe):
    max_hp: int = field(40, "HP", low=1, high=MOST_HP)
    hp: int = field(40, "HP now", low=0, high=MOST_HP, later=True)
    weapons: tuple[Weapon, ...] = field((Weapon("Claws"),), "Weapons", longest=20, check=armed)
    specials: tuple[Trick, ...] = field((), "Special attacks", longest=4, rank=4)
    temper: Temper = field(
        "stomps",
        "Temper",
        choices={
            "stomps": "Stomps: never flees",
            "mixed": "Mixed: flees when badly wounded",
            "flees": "Flees at once",
        },
        rank=4,
    )
    cornered: bool = field(False, "Cornered: it cannot flee", rank=4)
    others: tuple[Special, ...] = field((), "Other special attacks", longest=8)
    usual: Usual = field("rampage", "Its usual attack", more=True, hint="Offered first, when it can be made.")
    landed: bool = False
    grounded: int = field(0, low=0, high=21)  # ends of its own turns, until it can fly again

    def check(self) -> None:
        if len(set(self.specials)) < len(self.specials):
            raise Refusal("A special attack is listed twice.", "specials")

    @property
    def flies(self) -> bool:
        return "dive-bomb" in self.specials

    @property
    def aloft(self) -> bool:
        return self.flies and self.standing and not self.landed

    def seats(self, fight: Fight) -> list[Seat]:
        return [(hero.id, 0) for hero in fight.standing_heroes]

    def would_flee(self, fight: Fight) -> bool:
        if self.protecting or self.lair or self.cornered:
            return False
        return self.temper == "flees" or (self.temper == "mixed" and self.wounds(fight) == "badly wounded")

    def out_of_reach(self, weapon: Weapon) -> str:
        return (
            "It is in the air, where melee cannot reach it." if self.aloft and weapon.reach == "melee" else ""
        )

    def in_hand(self, fight: Fight) -> int:
        return 0 if self.aloft else super().in_hand(fight)

    def bearing(self) -> list[str]:
        return ["aloft"] if self.aloft else ["crashed"] if self.grounded and self.standing else []

    def badges(self, fight: Fight) -> list[str]:
        return [*self.bearing(), *super().badges(fight)]

    def glimpse(self, fight: Fight) -> Glimpse:
        return Glimpse(", ".join([self.wounds(fight), *self.bearing()]) if self.standing else "beaten")

    def veiled(self, fight: Fight) -> Self:
        return super().veiled(fight).but(specials=("dive-bomb",) if self.aloft else ())

    def take_area(self, scene: Scene, me: Fighter, who: int, full: Damage, saved: Damage) -> Procedure[None]:
        return caught_whole(self, scene, me, who, full, saved)

    def turn_ended(self, scene: Scene, me: Fighter) -> None:
        super().turn_ended(scene, me)
        if self.grounded:
            change(scene, me.id, grounded=self.grounded - 1)
            if self.grounded == 1 and self.flies and me.active and not held_by(scene.fight, me.id):
                take_wing(scene, me.id)
                tell(scene, me.id, "takes wing")

    def rested(self, fight: Fight) -> Self:
        return super().rested(fight).but(landed=False, grounded=0)


def change(scene: Scene, id: int, **changes: object) -> None:
    scene.put(id, scene.fight[id].sheet_as(Animal).but(**changes))


def take_wing(scene: Scene, id: int) -> None:
    """It leaves every melee, and whoever it held."""
    release(scene, id)
    change(scene, id, landed=False, grounded=0, held=0)
    scene.change(melees=tuple(each for each in scene.fight.melees if each.foe != id))


def land(scene: Scene, id: int) -> None:
    change(scene, id, landed=True)
