"""The pack (Golden Sword): every member attacks, with flanking, ranged attacks and charges."""

from collections import Counter
from heapq import heapreplace
from typing import ClassVar, Literal

from throng.dice.d20 import Modifier
from throng.dice.requests import Id, Procedure
from throng.records import Record, Refusal, field
from throng.rules.d20.damage import D20Rulings
from throng.rules.d20.line import Line
from throng.rules.d20.sheet import Weapon, close_in
from throng.rules.d20.strikes import FoeMove, Strike, dealt_round, strike_heroes
from throng.rules.events import Attacking
from throng.rules.model import MOST_MEMBERS, Fight, Fighter, Rulings
from throng.rules.scene import Event, Move, Scene
from throng.rules.words import listed

type Mode = Literal["melee", "charge", "ranged", "hold"]


class PackRulings(Rulings, tag="pack.rulings"):
    flankers: int = field(2, "Members needed to flank", low=1, high=20)
    flank: int = field(2, "Flanking, to hit", low=0, high=20)
    charge: int = field(2, "Charge, to damage", low=0, high=99)

    title: ClassVar[str] = "Packs"


class Order(Record):
    """What one member does this turn."""

    member: int = field(0, low=0, high=MOST_MEMBERS - 1)
    hero: Id = 0
    mode: Mode = "melee"


class Pack(Line, tag="pack"):
    count: int = field(5, "How many", low=1, high=MOST_MEMBERS)

    title: ClassVar[str] = "Pack"
    blurb: ClassVar[str] = "Several that use tactics: wolves, goblins. They flank, charge and shoot."
    card: ClassVar[str] = "pack"
    usual_name: ClassVar[str] = "Wolves"
    rulings: ClassVar[tuple[type[Rulings], ...]] = (D20Rulings, PackRulings)

    def moves(self, fight: Fight, me: Fighter) -> list[Move]:
        return [Hunt(me.id)]

    def weapon_for(self, mode: Mode) -> Weapon | None:
        return next((each for each in self.weapons if (each.reach == "melee") == (mode != "ranged")), None)

    def modes(self, in_melee: bool) -> list[Mode]:
        """What a member can do. A charge is open only to one not yet in melee."""
        modes: list[Mode] = ["melee", "ranged"] if in_melee else ["charge", "melee", "ranged"]
        return [*(mode for mode in modes if self.weapon_for(mode)), "hold"]


class Flanked(Event, tag="pack.flanked"):
    heroes: tuple[str, ...] = ()

    def say(self) -> str:
        return f"{self.name} flank {listed(self.heroes)}."


class Hunt(FoeMove, tag="pack.hunt"):
    orders: tuple[Order, ...] = field((), longest=MOST_MEMBERS)  # where the GM overrules the suggestion

    def opponents(self, fight: Fight) -> dict[int, int]:
        """The hero with whom each member is in melee, preferring one that is aimed at."""
        melees = sorted(fight.melees, key=lambda melee: melee.hero in self.aimed)
        return {member: melee.hero for melee in melees if melee.foe == self.actor for member in melee.members}

    def plan(self, fight: Fight) -> list[Order]:
        """Those in melee fight on; every third of the rest shoots; the others charge in to make flanks."""
        pack, heroes = fight[self.actor].sheet_as(Pack), self.heroes(fight)
        if not heroes:
            return []
        ids = [hero.id for hero in dealt_round(heroes, fight.round, len(heroes))]
        standing = {hero.id for hero in fight.standing_heroes}
        given = {order.member: order for order in self.orders if order.hero in standing}
        opponents, flankers = self.opponents(fight), fight.ruled(PackRulings).flankers
        around = Counter(opponents.values())
        # A heap: the fewest flanks first, then a flank that is begun, then the dealing order.
        wants = sorted(
            (around[id] // flankers, -(around[id] % flankers), at, id) for at, id in enumerate(ids)
        )
        modes, plan, free = (pack.modes(False), pack.modes(True)), [], 0
        for member in pack.living():
            open_modes = modes[member in opponents]
            if opponents.get(member) in ids:
                order = Order(member, opponents[member], open_modes[0])
            else:
                free += 1
                mode = "ranged" if free % 3 == 0 and "ranged" in open_modes else open_modes[0]
                _, _, at, hero = wants[0]
                around[hero] += mode != "ranged"
                heapreplace(wants, (around[hero] // flankers, -(around[hero] % flankers), at, hero))
                order = Order(member, hero, mode)
            plan.append(given.get(member, order))
        return plan

    def ordering(self, order: Order) -> Hunt:
        return self.but(orders=(*(each for each in self.orders if each.member != order.member), order))

    def summary(self, fight: Fight) -> str:
        plan = self.plan(fight)
        modes, aimed = Counter([order.mode for order in plan]), {order.hero for order in plan}
        at = [hero for hero in fight.heroes if hero.id in aimed]
        return self.described(fight, *(f"{count} {mode}" for mode, count in modes.items()), at=at)

    def run(self, scene: Scene) -> Procedure[None]:
        me, fight = scene.active(self.actor), scene.fight
        pack, rulings, plan = me.sheet_as(Pack), fight.ruled(PackRulings), self.plan(fight)
        if not plan:  # the table rolls the attacks itself
            return scene.tell(Attacking(me.id, me.name, len(pack.living()) * pack.attacks))
        opponents, modes = self.opponents(fight), (pack.modes(False), pack.modes(True))
        close: dict[int, list[int]] = {}
        for order in plan:
            if order.mode not in modes[order.member in opponents]:
                cause = "it is already in melee" if pack.weapon_for(order.mode) else "it has no such weapon"
                raise Refusal(f"{me.called(order.member)} cannot use “{order.mode}”: {cause}.")
            if order.mode in ("melee", "charge"):
                close.setdefault(order.hero, []).append(order.member)
            elif order.member in opponents:
                close.setdefault(opponents[order.member], []).append(order.member)
        for id, members in close.items():
            yield from close_in(scene, me.id, id, scene.fight[me.id].sheet.still_living(tuple(members)))
        living = set(scene.fight[me.id].sheet.living())  # a berserker may have cut some down
        plan = [order for order in plan if order.member in living]
        flanked = [
            id for id, members in close.items() if len(living.intersection(members)) >= rulings.flankers
        ]
        if flanked:
            scene.tell(Flanked(me.id, me.name, tuple(fight[id].name for id in flanked)))
        strikes: Counter[Strike] = Counter()
        for (id, mode), count in Counter((order.hero, order.mode) for order in plan).items():
            if mode != "hold" and (weapon := pack.weapon_for(mode)):
                flank = Modifier("flanking", rulings.flank if id in flanked and mode != "ranged" else 0)
                strike = Strike(id, weapon, (flank, *self.once()))
                charges = count if mode == "charge" else 0  # only a member's first attack is the charge
                strikes[
                    strike.but(weapon=weapon.but(name=f"{weapon.name} (charge)"), extra=rulings.charge)
                ] += charges
                strikes[strike] += count * pack.attacks - charges
        yield from strike_heroes(scene, me, +strikes)
