"""The horde (Lazy GM's Resource Document): all its damage goes on one tally."""

from collections import Counter
from typing import ClassVar, Self

from throng.dice.d20 import Edge, Hits
from throng.dice.decisions import Amount
from throng.dice.parse import parse
from throng.dice.requests import GM, Procedure, ask
from throng.records import Refusal, field
from throng.rules.d20.damage import D20Rulings, Damage, damage_dice, total
from throng.rules.d20.line import hit_dice
from throng.rules.d20.line_edits import Joined, Reinforce
from throng.rules.d20.sheet import Blow, D20Foe, Weapon, attack_test, close_in
from throng.rules.d20.strikes import FoeMove, Strike, damage_to, dealt_round, strike_heroes
from throng.rules.events import Attacking, Healed
from throng.rules.model import MOST_HP, MOST_MEMBERS, Fight, Fighter, Glimpse, Rulings, Sheet
from throng.rules.scene import Command, Event, Move, Scene


class HordeRulings(Rulings, tag="horde.rulings"):
    quick: bool = field(
        False,
        "Use the quick rule for attacks",
        hint="No d20s: a quarter hit, half with advantage, a tenth with disadvantage.",
    )

    title: ClassVar[str] = "Hordes"


def quick_hits(attacks: int, edge: Edge) -> int:
    """A quarter hit, half with advantage, a tenth with disadvantage, rounded to the nearest."""
    one_in = {"normal": 4, "advantage": 2, "disadvantage": 10}[edge]
    return (2 * attacks + one_in) // (2 * one_in)


class Thinned(Event, tag="horde.thinned"):
    damage: int = 0
    caught: int | None = None  # by an area
    felled: int = 0
    left: int = 0
    critical: bool = False
    dealt: int | None = None  # by an area, to all those caught together

    pictured: ClassVar[bool] = True

    def say(self) -> str:
        caught = "" if self.caught is None else f", {self.caught} caught"
        fall = f"{self.felled or 'none'} fall{'s' * (self.felled < 2)}"
        return f"{'Critical! ' * self.critical}{self.damage} damage{caught}: {fall}, {self.left} left."


class Tallied(Event, tag="horde.tallied"):
    tally: int = 0
    each: int = 1

    secret: ClassVar[bool] = True

    def say(self) -> str:
        return f"The tally is {self.tally} of {self.each}."


class Horde(D20Foe, tag="horde"):
    count: int = field(30, "How many", low=1, high=MOST_MEMBERS)
    hit_points: str = field(
        "10", "HP each", longest=200, check=hit_dice, narrow=True, hint="Dice count as their average"
    )
    fallen: int = field(0, "Fallen", low=0, high=MOST_MEMBERS, later=True)
    tally: int = field(0, "Damage tally", low=0, high=MOST_HP, later=True)

    title: ClassVar[str] = "Horde"
    blurb: ClassVar[str] = "Dozens of like monsters in fifth edition. Damage goes on one tally."
    card: ClassVar[str] = "horde"
    usual_name: ClassVar[str] = "Zombies"
    rulings: ClassVar[tuple[type[Rulings], ...]] = (D20Rulings, HordeRulings)
    unit: ClassVar[str] = "standing"

    def check(self) -> None:
        if self.fallen > self.count:
            raise Refusal(f"That is more than the {self.count:,} in the horde.", "fallen")

    @property
    def each(self) -> int:
        """One member's HP."""
        dice = parse(self.hit_points)
        return max(1, (dice.least + dice.most) // 2)

    @property
    def left(self) -> int:
        return self.count - self.fallen

    @property
    def standing(self) -> bool:
        return self.left > 0

    def gauge(self, fight: Fight) -> tuple[int, int]:
        return self.left, self.count

    def glimpse(self, fight: Fight) -> Glimpse:
        return Glimpse(f"{self.left} standing")

    def veiled(self, fight: Fight) -> Self:
        return type(self)(count=self.count, fallen=self.fallen)

    def after(self, damage: int, killed: int = 0) -> Self:
        """One falls for each member's worth of HP on the tally, and the rest carries over."""
        felled, tally = divmod(self.tally + damage, self.each)
        fallen = min(self.count, self.fallen + killed + felled)
        return self.but(fallen=fallen, tally=tally if fallen < self.count else 0)

    def take_blow(self, scene: Scene, me: Fighter, blow: Blow, members: object) -> None:
        self.tell_responses(scene, me, blow.damage)
        taken = self.taken(blow.damage)
        self._become(scene, me, self.after(taken), Thinned(damage=taken, critical=blow.critical))

    def take_area(self, scene: Scene, me: Fighter, who: int, full: Damage, saved: Damage) -> Procedure[None]:
        """A share of at least a member's HP kills outright. Lesser shares go on the tally."""
        caught = yield from ask(Amount(f"caught @{me.id}", "How many are caught?", who, 0, self.left))
        savers = caught and (yield from ask(Amount(f"saved @{me.id}", "How many saved?", who, 0, caught)))
        shares = ((self.taken(full), caught - savers), (self.taken(saved), savers))
        killed = sum(members for share, members in shares if share >= self.each)
        tallied = sum(share * members for share, members in shares if share < self.each)
        self.tell_responses(scene, me, full)
        dealt = sum(share * members for share, members in shares)
        thinned = Thinned(damage=total(full), caught=caught, dealt=dealt)
        self._become(scene, me, self.after(tallied, killed), thinned)

    def hurt(self, scene: Scene, me: Fighter, amount: int, member: int | None = None) -> None:
        self._become(scene, me, self.after(amount), Thinned(damage=amount))

    def _become(self, scene: Scene, me: Fighter, horde: Horde, thinned: Thinned) -> None:
        scene.put(me.id, horde)
        scene.tell(thinned.but(about=me.id, name=me.name, felled=self.left - horde.left, left=horde.left))
        if horde.standing:
            scene.tell(Tallied(me.id, me.name, horde.tally, horde.each))

    def heal(self, scene: Scene, me: Fighter, amount: int, member: int | None = None) -> None:
        """Healing comes off the tally. It raises none of the fallen."""
        healed = min(amount, self.tally)
        scene.put(me.id, self.but(tally=self.tally - healed))
        scene.tell(Healed(me.id, me.name, healed))

    def settled(self, fight: Fight, was: Sheet | None) -> Procedure[Self]:
        yield from ()
        return self.after(0)

    def rested(self, fight: Fight) -> Self:
        return self.but(fallen=0, tally=0)

    def moves(self, fight: Fight, me: Fighter) -> list[Move]:
        return [Onslaught(me.id, weapon=self.chosen(me))]

    def edits(self, fight: Fight, me: Fighter, member: int | None) -> list[Command]:
        return [Swell(me.id)]


def _sure_hits(fight: Fight, count: int, id: int, weapon: Weapon) -> Procedure[tuple[int, int]]:
    return count, (yield from damage_to(fight, fight[id], damage_dice(weapon.damage), Hits(count)))


class Onslaught(FoeMove, tag="horde.onslaught"):
    """Every member attacks."""

    weapon: int = field(0, low=0, high=99)

    def summary(self, fight: Fight) -> str:
        horde = fight[self.actor].sheet_as(Horde)
        attacks = f"{horde.left * horde.attacks} × {horde.weapon(self.weapon)}"
        return self.described(fight, attacks, fight.ruled(HordeRulings).quick and "quick rule")

    def run(self, scene: Scene) -> Procedure[None]:
        me, fight = scene.active(self.actor), scene.fight
        horde, heroes = me.sheet_as(Horde), self.heroes(fight)
        weapon = horde.weapon(self.weapon)
        for hero in dealt_round(heroes, fight.round, min(horde.left, len(heroes))):
            if weapon.reach == "melee" and scene.fight[me.id].active:
                yield from close_in(scene, me.id, hero.id)
        horde = scene.fight[me.id].sheet_as(Horde)  # a berserker may have cut some down
        attacks = horde.left * horde.attacks
        members = Counter(hero.id for hero in dealt_round(heroes, fight.round, horde.left if heroes else 0))
        if fight.ruled(HordeRulings).quick:
            yield from self._by_quick_rule(scene, me, weapon, attacks, [fight[id] for id in members])
        elif heroes:
            strikes = {Strike(id, weapon, self.once()): own * horde.attacks for id, own in members.items()}
            yield from strike_heroes(scene, me, Counter(strikes))
        else:  # the table rolls the attacks itself
            scene.tell(Attacking(me.id, me.name, attacks))

    def _by_quick_rule(
        self, scene: Scene, me: Fighter, weapon: Weapon, attacks: int, heroes: list[Fighter]
    ) -> Procedure[None]:
        fight = scene.fight
        hits = quick_hits(attacks, attack_test(fight, me, me, 0, *self.once()).edge)  # no Defence counts
        scene.tell(Attacking(me.id, me.name, attacks, hits))
        for id, own in Counter(hero.id for hero in dealt_round(heroes, 1, hits if heroes else 0)).items():
            _, lost = yield from scene.repeated(id, own, _sure_hits, id, weapon)
            fight[id].sheet.hurt(scene, fight[id], lost)


class Swell(Reinforce, tag="horde.reinforce"):
    def run(self, scene: Scene) -> Procedure[None]:
        me = scene.fight[self.group]
        horde = me.sheet_as(Horde)
        if horde.count == MOST_MEMBERS:
            raise Refusal(f"A horde can have {MOST_MEMBERS:,} members at most, the fallen included.")
        more = yield from ask(Amount("more", "How many join?", GM, 1, MOST_MEMBERS - horde.count))
        scene.put(me.id, horde.but(count=horde.count + more))
        scene.tell(Joined(me.id, me.name, more))
