"""Swarm X (Under the Fourth Kingdom): one pool of Vigour, whose level sets how hard the swarm fights."""

from collections import Counter
from itertools import pairwise
from typing import ClassVar, Literal, Self

from throng.dice.d20 import Edge, Face, Hits, Modifier, Test, one_off
from throng.dice.requests import Id, Procedure, ask
from throng.records import Record, Refusal, field
from throng.rules.d20.body import caught_whole
from throng.rules.d20.damage import D20Rulings, Damage, covers, damage_dice
from throng.rules.d20.sheet import D20Foe, D20Sheet, Response, Weapon, armed, close_in, needs_of
from throng.rules.d20.strikes import (
    FoeMove,
    Strike,
    damage_to,
    dealt_round,
    land_strikes,
    strike_heroes,
    throw,
)
from throng.rules.events import Attacking, CallOut, Healed, Hurt
from throng.rules.model import MOST_HP, Fight, Fighter, Glimpse, Rulings, Sheet
from throng.rules.scene import Event, Move, Scene
from throng.rules.words import counted

LEVELS = 10
BLAST = "blast"
OPPOSITE: dict[Edge, Edge] = {"normal": "normal", "advantage": "disadvantage", "disadvantage": "advantage"}


class Rung(Record):
    """One level of the ladder."""

    vigour: int = field(0, "Vigour", low=1, high=MOST_HP)
    attacks: int = field(0, "Attacks", low=1, high=99)
    defence: int = field(0, "Defence roll", low=-30, high=30)
    attack: int = field(0, "Attack modifier", low=-30, high=30)
    defence_edge: Edge = field("normal", "Defend with", more=True)
    attack_edge: Edge = field("normal", "Attack with", more=True)

    numbered_as: ClassVar[str] = "Level"

    def check(self) -> None:
        if not (self.vigour and self.attacks):
            raise Refusal("A level needs its Vigour and its attacks.")


LADDER = (
    Rung(10, 1),
    Rung(25, 2),
    Rung(50, 3, -1, 1),
    Rung(80, 4, -2, 2),
    *(
        Rung(vigour, level, 0, 0, "disadvantage", "advantage")
        for level, vigour in enumerate((120, 170, 230, 300, 380, 470), start=5)
    ),
)


def rising(ladder: tuple[Rung, ...]) -> None:
    if len(ladder) != LEVELS:
        raise Refusal(f"The ladder needs {LEVELS} levels.")
    for level, (lower, higher) in enumerate(pairwise(ladder), start=2):
        if higher.vigour <= lower.vigour:
            raise Refusal(
                f"Level {level} needs more Vigour than level {level - 1}, which has {lower.vigour:,}."
            )


class SwarmXRulings(Rulings, tag="swarm-x.rulings"):
    modifier_to: Literal["hero", "swarm"] = field(
        "hero",
        "The attack modifier goes to",
        choices={
            "hero": "The hero, who also rolls to defend",
            "swarm": "The swarm, which rolls its own attacks",
        },
    )
    defence_base: int = field(10, "Taken off Defence", low=0, high=99, hint="For a defence roll")
    ladder: tuple[Rung, ...] = field(
        LADDER,
        "The ladder",
        longest=LEVELS,
        check=rising,
        hint="The source gives the defaults of levels 1 to 5 only.",
    )

    title: ClassVar[str] = "Swarm X"

    def level(self, vigour: int) -> int:
        """The lowest level whose Vigour is at least this. At 0 the swarm is gone."""
        return min(LEVELS, 1 + sum(rung.vigour < vigour for rung in self.ladder)) if vigour else 0

    def rung(self, level: int) -> Rung:
        return self.ladder[level - 1] if level else Rung()


class Thinned(Hurt, tag="swarm-x.thinned"):
    def say(self) -> str:
        absorbed = f" ({self.absorbed} from temporary Vigour)" if self.absorbed else ""
        return f"{self.amount} damage to {self.name}{absorbed}."


class LevelChanged(Event, tag="swarm-x.level"):
    was: int = 0
    level: int = 0

    pictured: ClassVar[bool] = True

    def say(self) -> str:
        if not self.level:
            return "The swarm is gone."
        return f"Swarm {self.was} {'falls' if self.level < self.was else 'rises'} to Swarm {self.level}."


class SwarmX(D20Foe, tag="swarm-x"):
    level: int = field(3, "Swarm level", low=1, high=LEVELS, hint="As it begins: 1 to 10")
    threat: int = field(12, "Threat", low=0, high=99, rank=1, hint="What a defence roll must reach")
    max_vigour: int | None = field(
        None, "Starting Vigour", low=1, high=MOST_HP, more=True, hint="Empty: that of its level"
    )
    vigour: int | None = field(None, "Vigour now", low=0, high=MOST_HP, later=True, hint="Empty: unhurt")
    temp_hp: int = field(0, "Temporary Vigour", low=0, high=MOST_HP, later=True, more=True)
    weapons: tuple[Weapon, ...] = field((Weapon("Bites", damage="d4"),), "Weapons", longest=20, check=armed)

    title: ClassVar[str] = "Swarm X"
    blurb: ClassVar[str] = "A flood too many to count: one pool of Vigour that weakens level by level."
    card: ClassVar[str] = "swarm_x"
    usual_name: ClassVar[str] = "Beetles"
    unit: ClassVar[str] = "Vigour"
    rulings: ClassVar[tuple[type[Rulings], ...]] = (D20Rulings, SwarmXRulings)

    def asks(self, name: str) -> bool:
        return name != "attacks"  # the ladder gives them

    @property
    def standing(self) -> bool:
        return self.vigour != 0

    def gauge(self, fight: Fight) -> tuple[int, int]:
        """An unhurt swarm keeps no Vigour of its own, so it follows an edited ladder."""
        full = self.max_vigour or fight.ruled(SwarmXRulings).rung(self.level).vigour
        return full if self.vigour is None else min(full, self.vigour), full

    def level_now(self, fight: Fight) -> int:
        return fight.ruled(SwarmXRulings).level(self.gauge(fight)[0])

    def rung(self, fight: Fight) -> Rung:
        return fight.ruled(SwarmXRulings).rung(self.level_now(fight))

    def rules(self, fight: Fight) -> SwarmXRulings:
        return fight.ruled(SwarmXRulings)

    def stages(self, fight: Fight) -> list[tuple[int, int]]:
        """Each level up to the first that it had: the Vigour below that level, and at its top."""
        rules, full = self.rules(fight), self.gauge(fight)[1]
        return list(pairwise([0, *(rung.vigour for rung in rules.ladder[: rules.level(full) - 1]), full]))

    def attack_modifier(self, fight: Fight) -> Modifier:
        rung = self.rung(fight)
        return Modifier(f"Swarm {self.level_now(fight)}", rung.attack, rung.attack_edge)

    def exposure(self, fight: Fight, me: Fighter) -> tuple[Modifier, ...]:
        return (self.attack_modifier(fight),) if self.rules(fight).modifier_to == "hero" else ()

    def defence_test(self, fight: Fight, me: Fighter, hero: Fighter, *once: Modifier) -> Test:
        """d20 + (Defence − 10) + the level's modifier, against Threat."""
        rung = self.rung(fight)
        modifiers = Modifier(f"Swarm {self.level_now(fight)}", rung.defence, rung.defence_edge), *once
        modifiers = tuple(each for each in modifiers if each.amount or each.edge != "normal")
        test = Test(self.threat, "Threat", modifiers, criticals=False, failure="Struck", success="Defended")
        if (needs := needs_of(fight, me.id, hero.id)) is not None:
            return test.but(number=22 - needs, called="needs")  # the same chance, from the other side
        guard = hero.sheet_as(D20Sheet).defence - self.rules(fight).defence_base
        return test.but(modifiers=(Modifier("", guard), *modifiers))

    def response(self, type: str) -> Response:
        return "weak" if covers((BLAST,), type) else super().response(type)

    def telling_types(self) -> list[str]:
        return list(dict.fromkeys((BLAST, *super().telling_types())))

    def badges(self, fight: Fight) -> list[str]:
        level = f"level {self.level_now(fight)}" if self.standing else "gone"
        return [level, f"+{self.temp_hp} temporary"] if self.temp_hp else [level]

    def glimpse(self, fight: Fight) -> Glimpse:
        return Glimpse(f"Swarm {self.level_now(fight)}" if self.standing else "gone")

    def veiled(self, fight: Fight) -> Self:
        """Players keep the level, since it modifies their dice."""
        return type(self)(level=self.level_now(fight)) if self.standing else type(self)(vigour=0)

    def moves(self, fight: Fight, me: Fighter) -> list[Move]:
        return [Engulf(me.id, weapon=self.chosen(me))]

    def calls(self, fight: Fight, me: Fighter, hero: Fighter) -> list[Move]:
        defends = self.rules(fight).modifier_to == "hero"
        return [*super().calls(fight, me, hero), *([CalledDefence(hero.id, me.id)] if defends else [])]

    def take_area(self, scene: Scene, me: Fighter, who: int, full: Damage, saved: Damage) -> Procedure[None]:
        return caught_whole(self, scene, me, who, full, saved)

    def hurt(self, scene: Scene, me: Fighter, amount: int, member: int | None = None) -> None:
        absorbed, left = min(self.temp_hp, amount), self.gauge(scene.fight)[0]
        vigour = max(0, left - amount + absorbed)
        scene.tell(Thinned(me.id, me.name, amount, vigour == 0 < left, absorbed))
        self.but(temp_hp=self.temp_hp - absorbed)._become(scene, me, vigour)

    def heal(self, scene: Scene, me: Fighter, amount: int, member: int | None = None) -> None:
        left, full = self.gauge(scene.fight)
        scene.tell(Healed(me.id, me.name, min(amount, full - left)))
        self._become(scene, me, left + amount)

    def _become(self, scene: Scene, me: Fighter, vigour: int) -> None:
        fight = scene.fight
        after = self.but(vigour=vigour if vigour < self.gauge(fight)[1] else None)
        scene.put(me.id, after)
        if (was := self.level_now(fight)) != (level := after.level_now(fight)):
            scene.tell(LevelChanged(me.id, me.name, was, level))

    def settled(self, fight: Fight, was: Sheet | None) -> Procedure[Self]:
        yield from ()
        full = self.gauge(fight)[1]
        if self.vigour is None or self.vigour < full:
            return self
        if isinstance(was, SwarmX) and was.vigour != self.vigour > full:
            raise Refusal(f"That is more than the full {full:,} Vigour.", "fighter", "sheet", "vigour")
        return self.but(vigour=None)

    def rested(self, fight: Fight) -> Self:
        return self.but(vigour=None, temp_hp=0)


def _defend(fight: Fight, count: int, id: int, test: Test, weapon: Weapon) -> Procedure[tuple[int, int]]:
    """A hero's defence rolls: how many fail, and the HP that they cost. A natural 1 is no critical."""
    defences = yield from throw(f"defence @{id}", f"{fight[id].name} defends", id, test, count)
    failures = count - defences.hits
    return failures, (yield from damage_to(fight, fight[id], damage_dice(weapon.damage), Hits(failures)))


class Engulf(FoeMove, tag="swarm-x.engulf"):
    """The level's attacks, dealt round the heroes."""

    weapon: int = field(0, low=0, high=99)

    def victims(self, fight: Fight) -> Counter[int]:
        heroes, attacks = self.heroes(fight), fight[self.actor].sheet_as(SwarmX).rung(fight).attacks
        return Counter(hero.id for hero in dealt_round(heroes, fight.round, attacks if heroes else 0))

    def summary(self, fight: Fight) -> str:
        swarm = fight[self.actor].sheet_as(SwarmX)
        attacks, deals = counted(swarm.rung(fight).attacks, "attack"), swarm.weapon(self.weapon).deals
        return self.described(fight, attacks, deals, at=[fight[id] for id in self.victims(fight)])

    def run(self, scene: Scene) -> Procedure[None]:
        me = scene.active(self.actor)
        weapon = me.sheet_as(SwarmX).weapon(self.weapon)
        if weapon.reach == "melee":
            for id in self.victims(scene.fight):
                if scene.fight[me.id].active:
                    yield from close_in(scene, me.id, id)
        fight = scene.fight
        swarm, victims = fight[me.id].sheet_as(SwarmX), self.victims(fight)
        if not swarm.standing:
            return
        if not victims:  # the table rolls the attacks itself
            scene.tell(Attacking(me.id, me.name, swarm.rung(fight).attacks))
        elif swarm.rules(fight).modifier_to == "swarm":
            modifiers = swarm.attack_modifier(fight), *self.once()
            strikes = Counter({Strike(id, weapon, modifiers): count for id, count in victims.items()})
            yield from strike_heroes(scene, me, strikes)
        else:
            yield from self.defended(scene, weapon, victims)

    def defended(self, scene: Scene, weapon: Weapon, victims: Counter[int]) -> Procedure[None]:
        """The swarm rolls no attack: each hero rolls to defend. What would help the swarm hinders them."""
        fight = scene.fight
        me, hits, losses = fight[self.actor], 0, {}
        once = one_off(-self.bonus, OPPOSITE[self.edge])
        for id, count in victims.items():
            test = me.sheet_as(SwarmX).defence_test(fight, me, fight[id], *once)
            failures, lost = yield from scene.repeated(id, count, _defend, id, test, weapon)
            if failures:
                hits, losses[id] = hits + failures, lost
        land_strikes(scene, Attacking(me.id, me.name, victims.total(), hits), losses)


class CalledDefence(Move, tag="swarm-x.defend"):
    """A player with a snapshot rolls one defence, and the GM holds it against the Threat."""

    target: Id = 0

    verb: ClassVar[str] = "Defend"
    free: ClassVar[bool] = True
    by_player: ClassVar[bool] = True

    def label(self, fight: Fight) -> str:
        return f"{fight[self.actor].name} defends against {fight[self.target].name}"

    def run(self, scene: Scene) -> Procedure[None]:
        swarm, hero = scene.fight[self.target], scene.fight[self.actor]
        test = swarm.sheet_as(SwarmX).defence_test(scene.fight, swarm, hero).but(number=0, veiled=True)
        face = yield from ask(Face("defence", "Defence roll", hero.id, test))
        naturals = {1: "Natural 1, the defence fails", 20: "Natural 20, defended"}
        words = naturals.get(face, f"Defends against Threat {face + test.bonus}".replace("-", "−"))
        scene.tell(CallOut(swarm.id, swarm.name, words))
