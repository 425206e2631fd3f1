"""What a beast does on its turn: the rampage, the five special attacks, and flight."""

from collections import Counter
from typing import ClassVar, Self

from throng.dice.d20 import Check, Hits, Modifier
from throng.dice.requests import GM, Procedure, ask
from throng.records import Refusal, field
from throng.rules.d20.attack import Attack
from throng.rules.d20.damage import damage_dice
from throng.rules.d20.hero import Hero
from throng.rules.d20.sheet import Weapon, close_in
from throng.rules.d20.strikes import FoeMove, Strike, damage_to, dealt_round, land_strikes, strike_heroes
from throng.rules.events import Attacking
from throng.rules.foes.beast.circle import Deal, Dealing, Seat
from throng.rules.foes.beast.holds import (
    Befell,
    Gripped,
    KnockedDown,
    Pinned,
    held_by,
    inflict,
    release,
    renew,
    tell,
)
from throng.rules.foes.beast.power import BeastRulings
from throng.rules.foes.beast.sheet import Animal, Special, change, land, take_wing
from throng.rules.model import Fight, Fighter, Noted
from throng.rules.scene import Event, Move, Scene
from throng.rules.words import counted


class Loosed(Event, tag="beast.loosed"):
    """With no heroes in the fight, the table rolls the attack itself."""

    attack: str = ""
    power: int = 0

    secret: ClassVar[bool] = True

    def say(self) -> str:
        return f"{self.name}: {self.attack} at power {self.power}.".replace(" -", " −")


def powered(hero: int, weapon: Weapon, worth: int, *once: Modifier) -> Strike:
    """d20 + points against Defence, for the damage dice + points."""
    return Strike(hero, weapon, (Modifier("power", worth), *once), worth)


def free_attacks(scene: Scene, hero: int, beast: int, count: int) -> Procedure[None]:
    """With the weapon in hand, or if that is for areas, the first that is not."""
    me = scene.fight[hero]
    weapon = me.sheet_as(Hero).serving(me, lambda weapon: weapon.reach != "area") or 0
    tell(scene, hero, "gets a free attack" if count == 1 else f"gets {count} free attacks")
    for _ in range(count):
        if scene.fight[beast].active:
            yield from Attack(hero, beast, weapon=weapon).strike(scene, f"Free attack by {me.name}")


def wound(scene: Scene, told: Event, strike: Strike, hits: Hits) -> Procedure[None]:
    """The damage of a strike whose success is already known."""
    lost = yield from damage_to(scene.fight, scene.fight[strike.hero], strike.parts(), hits)
    land_strikes(scene, told, {strike.hero: lost} if hits.hits else {})


class BeastMove(FoeMove):
    weapon: int = field(0, low=0, high=99)

    on_card: ClassVar[bool] = True
    called: ClassVar[str]

    def title(self, fight: Fight) -> str:
        return self.called.capitalize()

    def label(self, fight: Fight) -> str:
        return f"{fight[self.actor].name}: {self.title(fight).lower()}"

    def is_like(self, other: Move) -> bool:
        """The same attack, however it is aimed."""
        return type(other) is type(self)

    def beast(self, fight: Fight) -> Animal:
        return fight[self.actor].sheet_as(Animal)

    def barred(self, fight: Fight) -> str:
        """Why it cannot be made now, if it cannot."""
        if held_by(fight, self.actor, Gripped):
            return "it is attached, and does nothing else"
        return "" if self.called in self.beast(fight).specials else "it has no such attack"

    def chosen(self, fight: Fight) -> list[Fighter]:
        """Those aimed at who still stand."""
        return [hero for hero in fight.standing_heroes if hero.id in self.aimed]

    def near(self, fight: Fight) -> list[Fighter]:
        return [hero for hero in fight.standing_heroes if fight.engaged(hero.id, self.actor)]

    def deal(self, fight: Fight) -> Deal:
        """The points that each victim faces."""
        raise NotImplementedError

    def arms(self, fight: Fight) -> Weapon:
        return self.beast(fight).weapon(self.weapon)

    def strike(self, fight: Fight, hero: int, points: int | None = None) -> Strike:
        beast = self.beast(fight)
        worth = beast.power(fight) if points is None else beast.worth(fight, points)
        return powered(hero, self.arms(fight), worth, *self.once())

    def run(self, scene: Scene) -> Procedure[None]:
        me, fight = scene.active(self.actor), scene.fight
        if reason := self.barred(fight):
            raise Refusal(f"{me.name} cannot {self.called}: {reason}.")
        change(scene, me.id, held=0)
        if fight.standing_heroes:
            yield from self.attack(scene)
        else:
            scene.tell(Loosed(me.id, me.name, self.title(fight).lower(), self.beast(fight).power(fight)))

    def attack(self, scene: Scene) -> Procedure[None]:
        raise NotImplementedError

    def reach(self, scene: Scene, hero: int) -> Procedure[bool]:
        """Come into melee, and say whether it lived through that."""
        if scene.fight[self.actor].active:
            land(scene, self.actor)
            yield from close_in(scene, self.actor, hero)
        return scene.fight[self.actor].active

    def strike_all(self, scene: Scene, strikes: list[Strike]) -> Procedure[list[int]]:
        """Gives the heroes who were hit."""
        return list((yield from strike_heroes(scene, scene.fight[self.actor], Counter(strikes))))


class Divided(Dealing, BeastMove):
    """Each hero given points suffers one attack."""

    def asks(self, name: str) -> bool:
        return name != "aimed" or not self.dealt_by_hand

    def seats(self, fight: Fight) -> list[Seat]:
        return self.beast(fight).seats(fight)

    def summary(self, fight: Fight) -> str:
        if not fight.standing_heroes:
            return f"{self.called}, power {self.beast(fight).power(fight)}"
        return f"{self.with_once(self.called)}: {self.dealt_words(fight)}"

    def strike_dealt(self, scene: Scene) -> Procedure[list[int]]:
        deal, kept = self.deal(scene.fight), self.kept(scene.fight)
        change(scene, self.actor, held=kept * self.holds_back)
        for hero, _ in deal:
            if not (yield from self.reach(scene, hero)):
                return []
        strikes = [self.strike(scene.fight, hero, points) for (hero, _), points in deal.items()]
        return (yield from self.strike_all(scene, strikes))


class Rampage(Divided, tag="beast.rampage"):
    called: ClassVar[str] = "rampage"

    def barred(self, fight: Fight) -> str:
        if held_by(fight, self.actor, Gripped):
            return super().barred(fight)
        return "it is in the air" if self.beast(fight).aloft else ""

    def usual(self, fight: Fight) -> list[Seat]:
        """Those in melee with it, or all on one if none is."""
        heroes = fight.standing_heroes
        victims = (
            self.chosen(fight) or self.near(fight) or dealt_round(heroes, fight.round, min(1, len(heroes)))
        )
        return [(hero.id, 0) for hero in victims]

    def attack(self, scene: Scene) -> Procedure[None]:
        if self.deal(scene.fight):
            yield from self.strike_dealt(scene)
        else:
            change(scene, self.actor, held=self.kept(scene.fight))
            tell(scene, self.actor, "waits for whoever comes near")


class Charge(Divided, tag="beast.charge"):
    called: ClassVar[str] = "charge"
    holds_back: ClassVar[bool] = False

    def usual(self, fight: Fight) -> list[Seat]:
        return [(hero.id, 0) for hero in self.heroes(fight)]

    def attack(self, scene: Scene) -> Procedure[None]:
        if self.kept(scene.fight):
            raise Refusal("A charge uses all of its power, so every point must be dealt.")
        release(scene, self.actor)
        for hero in (yield from self.strike_dealt(scene)):
            inflict(scene, hero, KnockedDown())


class Undivided(BeastMove):
    """Its full power goes on each victim."""

    def most(self, fight: Fight) -> int:
        return 1

    def victims(self, fight: Fight) -> list[Fighter]:
        """Those aimed at. Failing that, those in melee with it come first."""
        heroes = fight.standing_heroes
        heroes, near = dealt_round(heroes, fight.round, len(heroes)), self.near(fight)
        return (self.chosen(fight) or sorted(heroes, key=lambda hero: hero not in near))[: self.most(fight)]

    def deal(self, fight: Fight) -> Deal:
        return {(hero.id, 0): self.beast(fight).points(fight) for hero in self.victims(fight)}

    def tapped(self, fight: Fight, seat: Seat) -> Self:
        """Aim at a hero, or stop aiming at one of several."""
        ids = [id for id in self.aimed or [hero.id for hero in self.victims(fight)] if id != seat[0]]
        if not ids or seat not in self.deal(fight):
            ids.append(seat[0])
        return self.but(aimed=tuple(ids[-self.most(fight) :]))

    def detail(self, fight: Fight) -> str:
        return ""

    def summary(self, fight: Fight) -> str:
        power = f"power {self.beast(fight).power(fight)}".replace("-", "−")
        return self.described(
            fight, self.title(fight).lower(), power, self.detail(fight), at=self.victims(fight)
        )


class Pounce(Undivided, tag="beast.pounce"):
    unaware: bool = field(False, "Caught off guard", hint="No free attack, and it succeeds with no roll.")

    called: ClassVar[str] = "pounce"

    def detail(self, fight: Fight) -> str:
        return "no roll" if self.unaware else "after a free attack"

    def attack(self, scene: Scene) -> Procedure[None]:
        me, hero = scene.fight[self.actor], self.victims(scene.fight)[0].id
        release(scene, me.id)
        if self.unaware:
            land(scene, me.id)
            scene.engage(hero, me.id)
            yield from wound(
                scene, Befell(me.id, me.name, "pounces"), self.strike(scene.fight, hero), Hits(1)
            )
        else:
            yield from free_attacks(scene, hero, me.id, 1)
            if not (yield from self.reach(scene, hero)):
                return
            if not (yield from self.strike_all(scene, [self.strike(scene.fight, hero)])):
                return
        inflict(scene, hero, Pinned(beast=me.id))


class Attach(Undivided, tag="beast.attach"):
    called: ClassVar[str] = "attach"

    def attack(self, scene: Scene) -> Procedure[None]:
        hero = self.victims(scene.fight)[0].id
        if not (yield from self.reach(scene, hero)):
            return
        if (yield from self.strike_all(scene, [self.strike(scene.fight, hero)])):
            release(scene, self.actor)
            inflict(scene, hero, Gripped(beast=self.actor))


class Worry(Undivided, tag="beast.worry"):
    """All that an attached beast does: its damage, with no attack roll."""

    called: ClassVar[str] = "hang on"

    def asks(self, name: str) -> bool:
        return False

    def barred(self, fight: Fight) -> str:
        return "" if self.victims(fight) else "it is not attached"

    def victims(self, fight: Fight) -> list[Fighter]:
        return held_by(fight, self.actor, Gripped)

    def detail(self, fight: Fight) -> str:
        return "automatic damage"

    def attack(self, scene: Scene) -> Procedure[None]:
        me = scene.fight[self.actor]
        for hero in self.victims(scene.fight):
            yield from wound(
                scene, Befell(me.id, me.name, "hangs on"), self.strike(scene.fight, hero.id), Hits(1)
            )


class DiveBomb(Undivided, tag="beast.dive"):
    called: ClassVar[str] = "dive-bomb"

    def barred(self, fight: Fight) -> str:
        return super().barred(fight) or ("it has crashed" if self.beast(fight).grounded else "")

    def opportunities(self, hero: Fighter) -> int:
        return max(1, hero.sheet_as(Hero).fight_modifier)

    def detail(self, fight: Fight) -> str:
        return "".join(
            f"after {counted(self.opportunities(hero), 'free attack')}" for hero in self.victims(fight)
        )

    def attack(self, scene: Scene) -> Procedure[None]:
        me, hero = scene.fight[self.actor], self.victims(scene.fight)[0]
        take_wing(scene, me.id)
        yield from free_attacks(scene, hero.id, me.id, self.opportunities(hero))
        fight = scene.fight
        if not fight[me.id].active:
            return
        strike = self.strike(fight, hero.id)
        outcome = yield from ask(
            Check(f"strike @{hero.id}", f"Dive on {hero.name}", GM, strike.test(fight, me))
        )
        hits = Hits(int(outcome in ("hit", "critical")), int(outcome == "critical"))
        yield from wound(scene, Attacking(me.id, me.name, 1, hits.hits), strike, hits)
        if outcome == "fumble":
            turns = fight.ruled(BeastRulings).crash_turns + (fight.turn == me.id)  # this turn has yet to end
            change(scene, me.id, landed=True, grounded=turns)
            tell(scene, me.id, "crashes")


class Other(Undivided, tag="beast.other"):
    place: int = field(0, low=0, high=99)

    called: ClassVar[str] = "use that attack"

    def is_like(self, other: Move) -> bool:
        return isinstance(other, Other) and other.place == self.place

    def special(self, fight: Fight) -> Special:
        others = self.beast(fight).others
        if self.place >= len(others):
            raise Refusal("That special attack is gone.")
        return others[self.place]

    def title(self, fight: Fight) -> str:
        return self.special(fight).name

    def barred(self, fight: Fight) -> str:
        return super().barred(fight) if held_by(fight, self.actor, Gripped) else ""

    def most(self, fight: Fight) -> int:
        return self.special(fight).targets

    def arms(self, fight: Fight) -> Weapon:
        special = self.special(fight)
        return Weapon(special.name, 0, "ranged" if special.ranged else "melee", special.damage)

    def detail(self, fight: Fight) -> str:
        return ", ".join(map(str, damage_dice(self.special(fight).damage)))

    def attack(self, scene: Scene) -> Procedure[None]:
        special, victims = self.special(scene.fight), self.victims(scene.fight)
        for victim in () if special.ranged else victims:
            if not (yield from self.reach(scene, victim.id)):
                return
        hit = yield from self.strike_all(scene, [self.strike(scene.fight, victim.id) for victim in victims])
        for hero in hit if special.condition.strip() else ():
            renew(scene, hero, Noted(name=special.condition, rounds=special.rounds, since=scene.fight.turn))


class Bolt(Move, tag="beast.flee"):
    verb: ClassVar[str] = "Flee"
    on_card: ClassVar[bool] = True
    real_dice: ClassVar[bool] = True  # there is nothing to roll

    def title(self, fight: Fight) -> str:
        return self.verb

    def is_like(self, other: Move) -> bool:
        return isinstance(other, Bolt)

    def label(self, fight: Fight) -> str:
        return f"{fight[self.actor].name} flees"

    def summary(self, fight: Fight) -> str:
        hurt = fight[self.actor].sheet_as(Animal).temper == "mixed"
        return f"{'is badly wounded and ' * hurt}would flee. You decide."

    def apply(self, scene: Scene) -> None:
        scene.update(scene.active(self.actor).id, fled=True)
        tell(scene, self.actor, "flees")
