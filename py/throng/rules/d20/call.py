"""A player's attack on a shared snapshot: the blow is rolled and called out, and the GM lands it."""

from typing import ClassVar

from throng.dice.d20 import Face
from throng.dice.requests import Procedure, ask
from throng.rules.d20.attack import Attack, first_target, roll_blow
from throng.rules.d20.damage import (
    Critical,
    D20Rulings,
    Damage,
    critical_rule,
    damage_dice,
    roll_damage,
    total,
)
from throng.rules.d20.quick import Area
from throng.rules.d20.sheet import D20Foe, D20Sheet
from throng.rules.events import CallOut, Missed
from throng.rules.model import Aim, Fight
from throng.rules.scene import Scene


def damage_words(damage: Damage) -> str:
    parts = " + ".join(f"{part.amount} {part.type}".strip() for part in damage)
    return f"damage {total(damage)} ({parts})" if damage[1:] else f"damage {parts}"


def called_hit(fight: Fight, attack: Attack, purpose: str = "To hit") -> Procedure[CallOut | None]:
    """The attack, rolled with no Defence to hold it against. None for a natural 1."""
    who, target = attack.actor, fight[attack.target]
    foe, test = target.sheet_as(D20Foe), attack.test(fight).but(number=0, veiled=True)
    face = yield from ask(Face("attack", purpose, who, test))
    if face == 1:
        return None
    critical: Critical = "off"
    if test.outcome(face) == "critical":
        critical = yield from critical_rule(fight.ruled(D20Rulings).criticals, who)
    blow = yield from roll_blow(foe, who, attack.parts(fight), critical)
    hits = "Natural 20, hits" if face == 20 else f"Hits Defence {face + test.bonus}"
    spread = f", {foe.spread_name} {blow.spread}" if foe.spread_name else ""
    members = tuple(foe.targets(first_target(target, attack.member), blow.spread))
    shares = tuple(foe.shares(total(blow.damage), len(members)))
    words = f"{hits}, {damage_words(blow.damage)}{spread}"
    return CallOut(target.id, target.name, words, members, shares, foe.cascades)


class CalledAttack(Attack, tag="call.attack"):
    free: ClassVar[bool] = True

    def run(self, scene: Scene) -> Procedure[None]:
        scene.active(self.target)
        scene.update(self.actor, aim=Aim(self.target, self.member, self.weapon))
        call = yield from called_hit(scene.fight, self)
        scene.tell(call or Missed(self.actor, scene.fight[self.actor].name))


class CalledArea(Area, tag="call.area"):
    free: ClassVar[bool] = True

    def run(self, scene: Scene) -> Procedure[None]:
        weapon = scene.fight[self.actor].sheet_as(D20Sheet).weapon(self.weapon or 0)
        scene.update(self.actor, aim=Aim(self.target, None, self.weapon or 0))
        damage = yield from roll_damage(damage_dice(weapon.damage), self.actor)
        scene.tell(CallOut(self.target, scene.fight[self.target].name, f"Area, {damage_words(damage)}"))
