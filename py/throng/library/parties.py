"""A party of heroes, carried from fight to fight."""

from typing import ClassVar, Self

from throng.dice.requests import Procedure
from throng.fight.roster import join
from throng.records import REQUIRED, Record, Refusal, field
from throng.records.record import fields
from throng.rules.model import MOST_HEROES, Aim, Core, Fight, Fighter, Noted, named
from throng.rules.scene import Command, Scene


def _carried(hero: Fighter, fight: Fight) -> Fighter:
    """Its wounds and lasting conditions go along. Nothing else of that fight does."""
    wounds = {
        name: getattr(hero.sheet, name) for name, spec in fields(type(hero.sheet)).items() if spec.later
    }
    lasting = [each for each in hero.conditions if isinstance(each, Noted) and each.rounds is None]
    return hero.but(
        id=0,
        sheet=hero.sheet.rested(fight).but(**wounds).timeless(),
        initiative=None,
        fled=False,
        conditions=tuple(each.but(since=0) for each in lasting),
        aim=Aim(weapon=hero.aim.weapon),
    )


class Party(Record):
    name: str = field("", "Party's name", longest=60, check=named)
    heroes: tuple[Fighter, ...] = field((), longest=MOST_HEROES)  # as they were saved, wounds and all

    def check(self) -> None:
        if not self.heroes or not all(h.sheet.is_hero and h.sheet.core == self.core for h in self.heroes):
            raise Refusal("A party needs at least one hero, and all of one core.")

    @classmethod
    def of(cls, name: str, fight: Fight) -> Self:
        return cls(name, tuple(_carried(hero, fight) for hero in fight.heroes))

    @property
    def core(self) -> Core:
        return self.heroes[0].sheet.core

    @property
    def wounded(self) -> bool:
        return self != self.rested()

    def rested(self) -> Self:
        heroes = (hero.but(sheet=hero.sheet.rested(Fight()), conditions=()) for hero in self.heroes)
        return self.but(heroes=tuple(heroes))


class Muster(Command, tag="muster"):
    """A whole party joins, in one step. It asks for nothing, so no save ever holds it."""

    party: Party = field(REQUIRED)

    verb: ClassVar[str] = "Add a party"

    def label(self, fight: Fight) -> str:
        return f"Add {self.party.name}"

    def run(self, scene: Scene) -> Procedure[None]:
        present = {hero.name for hero in scene.fight.heroes}
        joining = [hero for hero in self.party.heroes if hero.name not in present]
        if not joining:
            raise Refusal("They are all in this fight already.")
        for hero in joining:
            yield from join(scene, hero)
