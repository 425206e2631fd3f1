"""The single foe: a leader, or any lone monster."""

from collections import Counter
from typing import ClassVar, Self

from throng.dice.decisions import Choice
from throng.dice.requests import GM, Procedure, ask
from throng.records import Refusal, field
from throng.rules.d20.body import Body, caught_whole
from throng.rules.d20.damage import D20Rulings, Damage, after_save, damage_dice, roll_damage
from throng.rules.d20.sheet import D20Foe, D20Sheet, Weapon, close_in
from throng.rules.d20.strikes import FoeMove, Strike, dealt_round, land_strikes, strike_heroes
from throng.rules.events import Attacking
from throng.rules.model import Fight, Fighter
from throng.rules.scene import Move, Scene
from throng.rules.words import counted

type Routine = tuple[int, ...]  # each attack's weapon, by its place


class Single(Body, D20Foe, tag="single"):
    routines: str = field(
        "",
        "Routines",
        longest=400,
        more=True,
        hint="For a turn with several weapons, as in Bite, 2 Claws; 2 Rock",
    )
    used: tuple[int, ...] = field((), low=0, high=99, longest=20)  # so far in a routine

    title: ClassVar[str] = "Single foe"
    blurb: ClassVar[str] = "A leader, or any lone monster. It takes ordinary damage."
    card: ClassVar[str] = "single"
    usual_name: ClassVar[str] = "Ogre"

    def check(self) -> None:
        longest = max(map(len, self.read_routines()), default=self.attacks)
        if longest != self.attacks:
            attacks = counted(longest, "attack")
            raise Refusal(f"The longest has {attacks}, but “Attacks a turn” is {self.attacks}.", "routines")

    @property
    def moves_per_turn(self) -> int:
        return self.attacks

    def read_routines(self) -> tuple[Routine, ...]:
        if not self.routines:
            return ()
        from throng.rules.d20.routines import read_routines  # few foes need it

        return read_routines(self.routines, self.weapons)

    def to_come(self, weapon: int, spent: int) -> Routine:
        """The attacks left in a turn that uses this weapon. One that is in no routine attacks once."""
        if not self.routines:
            return (weapon,) * (1 if self.weapon(weapon).reach == "area" else max(1, self.attacks - spent))
        used = Counter(self.used if spent else ())
        routines = [each for each in self.read_routines() if weapon in each]
        fitting = (each for each in routines if used + Counter([weapon]) <= Counter(each))
        left = list(next(fitting, routines[0] if routines else ()))
        for place in used.elements():
            if place in left:
                left.remove(place)
        return tuple(left[: self.attacks - spent]) or (weapon,)

    def moves(self, fight: Fight, me: Fighter) -> list[Move]:
        kinds = (Assail, OneAttack) if self.attacks > 1 else (Assail,)
        return [kind(me.id, weapon=self.chosen(me)) for kind in kinds]

    def take_area(self, scene: Scene, me: Fighter, who: int, full: Damage, saved: Damage) -> Procedure[None]:
        return caught_whole(self, scene, me, who, full, saved)

    def rested(self, fight: Fight) -> Self:
        return super().rested(fight).but(used=())


class Assail(FoeMove, tag="single.assail"):
    """The attacks left in its turn, one after another."""

    weapon: int = field(0, low=0, high=99)

    def spent(self, fight: Fight) -> int:
        return fight.spent if fight.turn == self.actor else 0

    def attacks(self, fight: Fight) -> Routine:
        return fight[self.actor].sheet_as(Single).to_come(self.weapon, self.spent(fight))

    def victim(self, fight: Fight, attack: int) -> Fighter:
        """Its attacks go round those aimed at, or those in melee with it; failing that, all on one hero."""
        heroes = self.heroes(fight)
        if not any(hero.id in self.aimed for hero in heroes):
            heroes = [hero for hero in heroes if fight.engaged(hero.id, self.actor)] or dealt_round(
                heroes, fight.round, 1
            )
        return dealt_round(heroes, fight.round + self.spent(fight) + attack, 1)[0]

    def summary(self, fight: Fight) -> str:
        sheet, attacks = fight[self.actor].sheet_as(Single), self.attacks(fight)
        weapons = Counter(map(sheet.weapon, attacks))
        words = [
            f"{f'{count} × ' * (count > 1)}{weapon.name if len(weapons) > 1 else weapon}"
            for weapon, count in weapons.items()
        ]
        victims = self.heroes(fight)
        if victims and not any(weapon.reach == "area" for weapon in weapons):
            ids = dict.fromkeys(self.victim(fight, each).id for each in range(len(attacks)))
            victims = [fight[id] for id in ids]
        return self.described(fight, *words, at=victims)

    def run(self, scene: Scene) -> Procedure[None]:
        me, attacks = scene.active(self.actor), self.attacks(scene.fight)
        if scene.fight.standing_heroes:
            yield from self.make(scene, attacks)
        else:  # the table rolls the attacks itself
            scene.tell(Attacking(me.id, me.name, len(attacks)))

    def make(self, scene: Scene, attacks: Routine) -> Procedure[None]:
        me, made, hits, first = scene.fight[self.actor], 0, 0, 0
        for attack, place in enumerate(attacks):
            if not scene.fight.standing_heroes:
                break
            hero = self.victim(scene.fight, attack)
            if me.sheet_as(Single).weapon(place).reach == "melee":
                yield from close_in(scene, me.id, hero.id)
            me = scene.fight[me.id]  # a berserker may have felled or weakened it
            if not me.active:
                break
            weapon, first = me.sheet_as(Single).weapon(place), first if made else len(scene.events)
            if weapon.reach == "area":
                yield from catch_heroes(scene, self.heroes(scene.fight), weapon)
            else:
                strikes = Counter([Strike(hero.id, weapon, self.once())])
                hits += (yield from strike_heroes(scene, me, strikes, tell=False)).total()
                made += 1
        if made:
            scene.head(first, Attacking(me.id, me.name, made, hits))


def catch_heroes(scene: Scene, heroes: list[Fighter], weapon: Weapon) -> Procedure[None]:
    """An area attack: one damage roll, and the table says who is caught and who saved."""
    full = yield from roll_damage(damage_dice(weapon.damage), GM, purpose=weapon.name)
    shares, losses = (full, after_save(full, scene.fight.ruled(D20Rulings).saved_percent)), {}
    for hero in heroes:
        options = "No save", "Saved", "Not caught"
        fate = yield from ask(Choice(f"saved @{hero.id}", f"{hero.name}: saved?", GM, options))
        if fate < len(shares):
            losses[hero.id] = hero.sheet_as(D20Sheet).taken(shares[fate])
    land_strikes(scene, None, losses)


class OneAttack(Assail, tag="single.one"):
    """One attack with the chosen weapon. In a routine, the next weapon is then chosen."""

    verb: ClassVar[str] = "Just one"
    whole_turn: ClassVar[bool] = False

    def attacks(self, fight: Fight) -> Routine:
        return (self.weapon,)

    def run(self, scene: Scene) -> Procedure[None]:
        left, spent = list(super().attacks(scene.fight)), self.spent(scene.fight)
        yield from super().run(scene)
        me = scene.fight[self.actor]
        sheet = me.sheet_as(Single)
        if sheet.routines and scene.fight.turn == me.id:
            left.remove(self.weapon if self.weapon in left else left[-1])
            used = (*(sheet.used if spent else ()), self.weapon) if left else ()
            scene.update(me.id, sheet=sheet.but(used=used), aim=me.aim.but(weapon=left[0] if left else 0))
            if not left:  # a short routine is a whole turn too
                scene.change(spent=sheet.attacks - 1)
