"""The d20 hero."""

from typing import ClassVar

from throng.records import field
from throng.rules.d20.attack import Attack
from throng.rules.d20.body import Body
from throng.rules.d20.quick import Area
from throng.rules.d20.sheet import D20Foe, Weapon, armed
from throng.rules.model import Fight, Fighter
from throng.rules.scene import Move


class Hero(Body, tag="hero"):
    defence: int = field(14, "Defence", low=0, high=99, rank=1)
    weapons: tuple[Weapon, ...] = field(
        (Weapon("Sword", 3, "melee", "d8+1 slashing"),), "Weapons", longest=20, check=armed
    )
    fight_modifier: int = field(0, "Fight modifier", low=-30, high=20, more=True, hint="Used against beasts.")

    title: ClassVar[str] = "Hero"
    blurb: ClassVar[str] = "HP, Defence and weapons, from any d20 game."
    card: ClassVar[str] = "hero"
    usual_name: ClassVar[str] = "Hero"
    is_hero: ClassVar[bool] = True

    @property
    def moves_per_turn(self) -> int:
        return self.attacks

    def moves(self, fight: Fight, me: Fighter) -> list[Move]:
        """The remembered weapon on the remembered target, or the first that will serve."""
        for target in sorted(fight.standing_groups, key=lambda group: group.id != me.aim.target):
            foe = target.sheet_as(D20Foe)
            member = me.aim.member if target.id == me.aim.target and me.aim.member in foe.living() else None
            if (place := self.reaching(me, foe)) is not None:
                move: Move = Attack(me.id, target.id, member, weapon=place)
                if self.weapons[place].reach == "area":
                    move = Area(me.id, target.id, place)
                return [move, *foe.table_moves(fight, target, me.id, member)]
        return []
