"""A hero's attack, in its two halves: roll the blow, then land it."""

from collections.abc import Sequence
from typing import ClassVar

from throng.dice.d20 import Check, Edge, Modifier, Test, one_off
from throng.dice.decisions import Pick
from throng.dice.notation import Notation, signed
from throng.dice.requests import Id, Procedure, ask
from throng.dice.roll import roll
from throng.records import Refusal, field
from throng.rules.d20.damage import (
    Critical,
    D20Rulings,
    critical_rule,
    damage_dice,
    raised,
    roll_damage,
    with_extra,
)
from throng.rules.d20.sheet import Blow, D20Foe, D20Sheet, attack_test, close_in
from throng.rules.events import Missed
from throng.rules.model import MOST_MEMBERS, Aim, Fight, Fighter
from throng.rules.scene import Move, Scene


def optional_dice(text: str) -> tuple[Notation, ...]:
    return damage_dice(text) if text.strip() else ()


def roll_spread(foe: D20Foe, who: int) -> Procedure[int]:
    return roll("spread", foe.spread_name, who, foe.spread_dice())


def roll_blow(foe: D20Foe, who: int, parts: Sequence[Notation], critical: Critical) -> Procedure[Blow]:
    """The damage and spread of a hit, in the order that this foe's rule rolls them."""
    if foe.spread_first:
        spread = yield from roll_spread(foe, who)
    damage = yield from roll_damage(parts, who, critical)
    if not foe.spread_first:
        spread = yield from roll_spread(foe, who)
    return Blow(damage, spread, critical != "off")


def first_target(target: Fighter, member: int | None) -> int:
    living = target.sheet.living()
    if member is None:
        return living[0]
    if member not in living:
        raise Refusal(f"{target.called(member)} has already fallen.")
    return member


def land_blow(scene: Scene, target: Fighter, first: int, blow: Blow, picker: int | None) -> Procedure[None]:
    """Apply a blow. A picker chooses its further targets by hand."""
    foe = target.sheet_as(D20Foe)
    members = foe.targets(first, blow.spread)
    if picker is not None and len(members) > 1:
        others = tuple(foe.targets(first, MOST_MEMBERS)[1:])
        further = yield from ask(
            Pick("further", "Who else is hit?", picker, target.id, others, len(members) - 1)
        )
        members = (first, *further)
    foe.take_blow(scene, target, blow, members)


class Aimed(Move):
    """A move against a foe, beginning with one member."""

    target: Id = 0
    member: int | None = field(None, low=0, high=MOST_MEMBERS - 1)
    by_hand: bool = field(False, "Pick further targets by hand")

    whole_turn: ClassVar[bool] = False
    by_player: ClassVar[bool] = True

    def at(self, fight: Fight) -> str:
        target = fight[self.target]
        return target.called(first_target(target, self.member))


class Attack(Aimed, tag="d20.attack"):
    weapon: int = field(0, low=0, high=99)
    edge: Edge = field("normal", "Roll with")
    bonus: int = field(0, "One-off bonus to hit", low=-30, high=60)
    extra: str = field("", "Extra damage", longest=200, check=optional_dice, hint="As in 2d6, or 1d4 fire")

    verb: ClassVar[str] = "Attack"

    def label(self, fight: Fight) -> str:
        return f"{fight[self.actor].name} attacks {fight[self.target].name}"

    def once_words(self) -> list[str]:
        once = (self.edge != "normal" and self.edge, self.bonus and signed(self.bonus), self.extra)
        return [str(each) for each in once if each]

    def summary(self, fight: Fight) -> str:
        weapon = fight[self.actor].sheet_as(D20Sheet).weapon(self.weapon)
        return ", ".join([str(weapon), *self.once_words()]) + f" → {self.at(fight)}"

    def power(self, fight: Fight) -> int:
        sheet = fight[self.actor].sheet_as(D20Sheet)
        return sheet.might(fight, sheet.weapon(self.weapon))

    def test(self, fight: Fight) -> Test:
        hero, target = fight[self.actor], fight[self.target]
        bonus = hero.sheet_as(D20Sheet).weapon(self.weapon).bonus
        exposure = target.sheet_as(D20Foe).exposure(fight, target)
        power = [Modifier("power", might)] if (might := self.power(fight)) else []
        return attack_test(fight, hero, target, bonus, *power, *one_off(self.bonus, self.edge), *exposure)

    def parts(self, fight: Fight) -> tuple[Notation, ...]:
        weapon = fight[self.actor].sheet_as(D20Sheet).weapon(self.weapon)
        return with_extra(raised(damage_dice(weapon.damage), self.power(fight)), optional_dice(self.extra))

    def run(self, scene: Scene) -> Procedure[None]:
        return self.advance(scene, "To hit")

    def advance(self, scene: Scene, purpose: str) -> Procedure[None]:
        """Come within reach, and strike if still standing."""
        hero, target = scene.active(self.actor), scene.active(self.target)
        weapon, foe = hero.sheet_as(D20Sheet).weapon(self.weapon), target.sheet_as(D20Foe)
        if reason := foe.out_of_reach(weapon):
            raise Refusal(reason)
        first = first_target(target, self.member)
        if hero.aim != (aim := Aim(self.target, self.member, self.weapon)):
            scene.update(hero.id, aim=aim)
        if weapon.reach == "melee":
            yield from close_in(scene, hero.id, target.id, (first,))
        if scene.fight[hero.id].active:
            yield from self.strike(scene, purpose)

    def blow(self, fight: Fight, purpose: str = "To hit") -> Procedure[Blow | None]:
        """The first half, which needs no foe's HP. None for a miss."""
        who = self.actor
        outcome = yield from ask(Check(f"attack @{who}", purpose, who, self.test(fight)))
        if outcome in ("miss", "fumble"):
            return None
        critical: Critical = "off"
        if outcome == "critical":
            critical = yield from critical_rule(fight.ruled(D20Rulings).criticals, who)
        return (yield from roll_blow(fight[self.target].sheet_as(D20Foe), who, self.parts(fight), critical))

    def strike(self, scene: Scene, purpose: str = "To hit") -> Procedure[None]:
        """The attack itself, once the hero is in reach. Free attacks begin here."""
        fight, who = scene.fight, self.actor
        target = fight[self.target]
        if not (blow := (yield from self.blow(fight, purpose))):
            return scene.tell(Missed(who, fight[who].name))
        yield from land_blow(
            scene, target, first_target(target, self.member), blow, who if self.by_hand else None
        )
