"""The single foe: a leader, or any lone monster."""

from collections import Counter
from typing import ClassVar

from throng.dice.requests import Procedure
from throng.records import field
from throng.rules.d20.body import Body, caught_whole
from throng.rules.d20.damage import Damage
from throng.rules.d20.sheet import D20Foe, close_in
from throng.rules.d20.strikes import FoeMove, Strike, dealt_round, strike_heroes
from throng.rules.events import Attacking
from throng.rules.model import Fight, Fighter
from throng.rules.scene import Move, Scene


class Single(Body, D20Foe, tag="single"):
    title: ClassVar[str] = "Single foe"
    blurb: ClassVar[str] = "A leader, or any lone monster. It takes ordinary damage."
    card: ClassVar[str] = "single"
    usual_name: ClassVar[str] = "Ogre"

    @property
    def moves_per_turn(self) -> int:
        return self.attacks

    def moves(self, fight: Fight, me: Fighter) -> list[Move]:
        kinds = (Assail, OneAttack) if self.attacks > 1 else (Assail,)
        return [kind(me.id, weapon=self.chosen(me)) for kind in kinds]

    def take_area(self, scene: Scene, me: Fighter, who: int, full: Damage, saved: Damage) -> Procedure[None]:
        return caught_whole(self, scene, me, who, full, saved)


class Assail(FoeMove, tag="single.assail"):
    """The attacks left in its turn, one after another."""

    weapon: int = field(0, low=0, high=99)

    def count(self, fight: Fight) -> int:
        spent = fight.spent if fight.turn == self.actor else 0
        return max(1, fight[self.actor].sheet.moves_per_turn - spent) if self.whole_turn else 1

    def victim(self, fight: Fight, attack: int) -> Fighter:
        """Its attacks go round those aimed at, or those in melee with it; failing that, all on one hero."""
        heroes = self.heroes(fight)
        if not any(hero.id in self.aimed for hero in heroes):
            heroes = [hero for hero in heroes if fight.engaged(hero.id, self.actor)] or dealt_round(
                heroes, fight.round, 1
            )
        made = fight.spent if fight.turn == self.actor else 0
        return dealt_round(heroes, fight.round + made + attack, 1)[0]

    def summary(self, fight: Fight) -> str:
        weapon, count = fight[self.actor].sheet_as(Single).weapon(self.weapon), self.count(fight)
        victims = dict.fromkeys(
            self.victim(fight, each).id for each in range(count if self.heroes(fight) else 0)
        )
        return self.described(
            fight, f"{count} × {weapon}" if count > 1 else weapon, at=[fight[id] for id in victims]
        )

    def run(self, scene: Scene) -> Procedure[None]:
        me, count = scene.active(self.actor), self.count(scene.fight)
        weapon = me.sheet_as(Single).weapon(self.weapon)
        if not scene.fight.standing_heroes:  # the table rolls the attacks itself
            return scene.tell(Attacking(me.id, me.name, count))
        for attack in range(count):
            if not scene.fight.standing_heroes:
                break
            hero = self.victim(scene.fight, attack)
            if weapon.reach == "melee":
                yield from close_in(scene, me.id, hero.id)
            if not scene.fight[me.id].active:
                break
            yield from strike_heroes(scene, me, Counter([Strike(hero.id, weapon, self.once())]))
        if count > 1:
            count_together(scene, me)


def count_together(scene: Scene, me: Fighter) -> None:
    """Tell of its attacks once, as "2 attacks, 1 hit", where the first was made."""
    made = [each for each in scene.events if isinstance(each, Attacking) and each.about == me.id]
    if made:
        first = scene.events.index(made[0])
        scene.events[:] = [each for each in scene.events if each not in made]
        scene.events.insert(first, Attacking(me.id, me.name, len(made), sum(each.hits or 0 for each in made)))


class OneAttack(Assail, tag="single.one"):
    verb: ClassVar[str] = "Just one"
    whole_turn: ClassVar[bool] = False
