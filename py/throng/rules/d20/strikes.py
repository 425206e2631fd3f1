"""Foes' attacks on heroes. Like attacks on one hero are thrown together, as a GM throws a handful."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import ClassVar

from throng.dice.d20 import Check, Edge, Hits, Modifier, Test, Volley, one_off
from throng.dice.notation import Notation, signed
from throng.dice.requests import GM, Id, Procedure, ask
from throng.records import Record, field
from throng.rules.d20.damage import D20Rulings, critical_rule, damage_dice, raised, roll_damage
from throng.rules.d20.sheet import D20Sheet, Weapon, attack_test
from throng.rules.events import Attacking
from throng.rules.model import MOST_HEROES, Fight, Fighter, hero_choices
from throng.rules.scene import Event, Move, Scene
from throng.rules.words import listed


class Strike(Record):
    """One attack on one hero."""

    hero: Id
    weapon: Weapon
    modifiers: tuple[Modifier, ...] = ()
    extra: int = 0  # added to the damage

    def test(self, fight: Fight, me: Fighter) -> Test:
        return attack_test(fight, me, fight[self.hero], self.weapon.bonus, *self.modifiers)

    def parts(self) -> tuple[Notation, ...]:
        return raised(damage_dice(self.weapon.damage), self.extra)


def dealt_round(heroes: Sequence[Fighter], round: int, count: int) -> list[Fighter]:
    """Deal attacks round the heroes, starting one hero further on each round."""
    return [heroes[(round - 1 + place) % len(heroes)] for place in range(count)]


def throw(key: str, purpose: str, who: int, test: Test, count: int) -> Procedure[Hits]:
    if count > 1:
        return (yield from ask(Volley(key, purpose, who, test, count)))
    outcome = yield from ask(Check(key, purpose, who, test))
    return Hits(int(outcome in ("hit", "critical")), int(outcome == "critical"))


def damage_to(fight: Fight, hero: Fighter, parts: Sequence[Notation], hits: Hits) -> Procedure[int]:
    """The HP that these hits cost a hero. Their dice go in one roll wherever that gives the same sum."""
    sheet, key, purpose = hero.sheet_as(D20Sheet), f"damage @{hero.id}", f"Damage to {hero.name}"
    plain, lost = hits.hits - hits.criticals, 0
    if plain > 1 and all(part.least >= 0 and sheet.response(part.label) != "resistant" for part in parts):
        together = [part.dice_times(plain).but(plus=part.plus * plain) for part in parts]
        lost, plain = sheet.taken((yield from roll_damage(together, GM, "off", key, purpose))), 0
    for _ in range(plain):
        lost += sheet.taken((yield from roll_damage(parts, GM, "off", key, purpose)))
    critical = yield from critical_rule(fight.ruled(D20Rulings).criticals, GM)
    for _ in range(hits.criticals):
        lost += sheet.taken((yield from roll_damage(parts, GM, critical, key, f"Critical on {hero.name}")))
    return lost


def _strike(fight: Fight, count: int, me: Fighter, strike: Strike) -> Procedure[tuple[int, int]]:
    hero, test = fight[strike.hero], strike.test(fight, me)
    landed = yield from throw(f"strike @{hero.id}", f"{strike.weapon.name} on {hero.name}", GM, test, count)
    return landed.hits, (yield from damage_to(fight, hero, strike.parts(), landed))


def strike_heroes(
    scene: Scene, me: Fighter, strikes: Counter[Strike], *, tell: bool = True
) -> Procedure[Counter[int]]:
    """Make the attacks, which all land at once. Gives the number of hits on each hero.

    A caller with more attacks to come tells the total itself.
    """
    hits: Counter[int] = Counter()
    losses: Counter[int] = Counter()
    for strike, count in strikes.items():
        landed, lost = yield from scene.repeated(strike.hero, count, _strike, me, strike)
        if landed:
            hits[strike.hero] += landed
            losses[strike.hero] += lost
    land_strikes(scene, Attacking(me.id, me.name, strikes.total(), hits.total()) if tell else None, losses)
    return hits


def land_strikes(scene: Scene, told: Event | None, losses: dict[int, int]) -> None:
    if told:
        scene.tell(told)
    for id, lost in losses.items():
        scene.fight[id].sheet.hurt(scene, scene.fight[id], lost)


class FoeMove(Move):
    """A foe's attack, with the one-off choices that the GM can make for it."""

    aimed: tuple[Id, ...] = field(
        (), "Aim at", longest=MOST_HEROES, choices=hero_choices, hint="Tick no one to leave it to the rules."
    )
    edge: Edge = field("normal", "Roll with")
    bonus: int = field(0, "One-off bonus to hit", low=-30, high=60)

    verb: ClassVar[str] = "Attack"

    def label(self, fight: Fight) -> str:
        return f"{fight[self.actor].name}: attack"

    def heroes(self, fight: Fight) -> list[Fighter]:
        """Those aimed at, or if none of them stands, all who do."""
        standing = fight.standing_heroes
        return [hero for hero in standing if hero.id in self.aimed] or standing

    def once(self) -> tuple[Modifier, ...]:
        return one_off(self.bonus, self.edge)

    def with_once(self, *words: object) -> str:
        once = (self.edge != "normal" and self.edge, self.bonus and signed(self.bonus))
        return ", ".join(map(str, filter(None, (*words, *once))))

    def described(self, fight: Fight, *words: object, at: Iterable[Fighter] = ()) -> str:
        names = listed(hero.name for hero in at or (self.heroes(fight) if self.aimed else ()))
        return self.with_once(*words) + (f" → {names}" if names else "")
