"""Quick entry and area attacks: damage with no attack roll."""

from typing import ClassVar

from throng.dice.decisions import Amount, Choice
from throng.dice.requests import GM, Id, Procedure, ask
from throng.records import field
from throng.rules.d20.attack import Aimed, first_target, land_blow, roll_spread
from throng.rules.d20.damage import D20Rulings, Damage, Part, after_save, damage_dice, roll_damage
from throng.rules.d20.sheet import Blow, D20Foe, D20Sheet
from throng.rules.model import Aim, Fight
from throng.rules.scene import Move, Scene

IN_VIEW = 6  # options on the pad, before it scrolls


def _on_key(type: str) -> str:
    """A key has no room for "nonmagical unsilvered slashing"."""
    first, *rest = type.split() or [""]
    return f"Plain {rest[-1]}" if first == "nonmagical" and rest[1:] else type.capitalize() or "Any other"


def called_damage(who: int, types: list[str]) -> Procedure[Damage]:
    """Damage that the table has added up. Its type is asked for only where it matters."""
    amount = yield from ask(Amount("damage", "Damage", who))
    if not types:
        return (Part(amount),)
    types = [*types, ""] if len(types) < IN_VIEW else ["", *types]
    place = yield from ask(Choice("type", "Of what type?", who, tuple(map(_on_key, types)), logged=False))
    return (Part(amount, types[place]),)


class QuickHit(Aimed, tag="d20.quick"):
    verb: ClassVar[str] = "Quick hit"
    real_dice: ClassVar[bool] = True

    def label(self, fight: Fight) -> str:
        target = fight[self.target].name
        return f"{fight[self.actor].name} hits {target}" if self.actor else f"A hit on {target}"

    def summary(self, fight: Fight) -> str:
        return f"Enter the damage → {self.at(fight)}"

    def run(self, scene: Scene) -> Procedure[None]:
        target = scene.active(self.target)
        foe, first = target.sheet_as(D20Foe), first_target(target, self.member)
        damage = yield from called_damage(self.actor, foe.telling_types())
        spread = yield from roll_spread(foe, self.actor)
        yield from land_blow(scene, target, first, Blow(damage, spread), self.actor if self.by_hand else None)


class Area(Move, tag="d20.area"):
    """One damage roll, dealt to whoever the table says is caught."""

    target: Id = 0
    weapon: int | None = field(None, low=0, high=99)  # without one, the table gives the damage

    verb: ClassVar[str] = "Area"
    whole_turn: ClassVar[bool] = False
    by_player: ClassVar[bool] = True

    def label(self, fight: Fight) -> str:
        who = f"{fight[self.actor].name}: area attack" if self.actor else "Area attack"
        return f"{who} on {fight[self.target].name}"

    def button(self, fight: Fight) -> str:
        return self.verb if self.weapon is None else "Attack"

    def summary(self, fight: Fight) -> str:
        weapon = "" if self.weapon is None else fight[self.actor].sheet_as(D20Sheet).weapon(self.weapon)
        return f"{weapon} → {fight[self.target].name}"

    def run(self, scene: Scene) -> Procedure[None]:
        who, target = self.actor, scene.active(self.target)
        others = [group for group in scene.fight.standing_groups if group is not target]
        if self.weapon is None or who == GM:
            types = (type for group in (target, *others) for type in group.sheet_as(D20Foe).telling_types())
            damage = yield from called_damage(who, list(dict.fromkeys(types)))
        else:
            weapon = scene.active(who).sheet_as(D20Sheet).weapon(self.weapon)
            scene.update(who, aim=Aim(target.id, None, self.weapon))
            damage = yield from roll_damage(damage_dice(weapon.damage), who)
        saved = after_save(damage, scene.fight.ruled(D20Rulings).saved_percent)
        while True:
            yield from target.sheet_as(D20Foe).take_area(scene, target, who, damage, saved)
            if not others:
                return
            options = ("No one else", *(group.name for group in others))
            place = yield from ask(Choice("also", "Who else is caught?", who, options, logged=False))
            if not place:
                return
            target = others.pop(place - 1)
