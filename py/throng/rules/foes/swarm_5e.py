"""The 5e swarm (SRD): one pool of HP that resists weapons, never heals, and weakens at half."""

from typing import ClassVar

from throng.dice.notation import Notation
from throng.records import field
from throng.rules.d20.attack import optional_dice
from throng.rules.d20.damage import damage_dice
from throng.rules.d20.sheet import Response, Weapon, armed
from throng.rules.foes.single import Single
from throng.rules.model import Fight, Fighter
from throng.rules.scene import Event, Scene

ALWAYS_RESISTED = ("bludgeoning", "piercing", "slashing")


def half_the_dice(dice: Notation) -> Notation:
    """Half as many dice, rounded down; a lone die has half the sides. A bare number is halved."""
    terms = tuple(
        term.but(count=term.count // 2, keep=max(1, term.keep // 2))
        if term.count > 1
        else term.but(sides=max(1, term.sides // 2))
        for term in dice.terms
    )
    return dice.but(terms=terms) if terms else dice.but(plus=dice.plus // 2)


class Weakened(Event, tag="swarm-5e.weakened"):
    def say(self) -> str:
        return "At half HP or less, it deals weaker damage."


class Unhealed(Event, tag="swarm-5e.unhealed"):
    def say(self) -> str:
        return f"{self.name} regains nothing: a 5e swarm cannot heal."


class Swarm5e(Single, tag="swarm-5e"):
    weapons: tuple[Weapon, ...] = field(
        (Weapon("Bites", 2, "melee", "2d6 piercing"),), "Weapons", longest=20, check=armed
    )
    weaker_damage: str = field(
        "",
        "Damage at half HP or less",
        longest=200,
        check=optional_dice,
        rank=3,
        hint="For its first weapon. Empty: half the dice.",
    )

    title: ClassVar[str] = "5e swarm"
    blurb: ClassVar[str] = "One pool of HP that resists weapons, and bites less hard at half HP."
    card: ClassVar[str] = "swarm_5e"
    usual_name: ClassVar[str] = "Swarm of rats"

    def asks(self, name: str) -> bool:
        return name != "temp_hp"

    @property
    def weakened(self) -> bool:
        return self.hp * 2 <= self.max_hp

    @property
    def resisted(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((*ALWAYS_RESISTED, *self.resistant)))

    def response(self, type: str) -> Response:
        return Single.response(self.but(resistant=self.resisted), type)

    def telling_types(self) -> list[str]:
        return Single.telling_types(self.but(resistant=self.resisted))

    def weaker(self, place: int) -> Weapon:
        weapon = super().weapon(place)
        if place == 0 and self.weaker_damage.strip():
            first, *rest = damage_dice(self.weaker_damage)
            parts = [first.but(label=first.label or damage_dice(weapon.damage)[0].label), *rest]
        else:
            parts = [half_the_dice(part) for part in damage_dice(weapon.damage)]
        return weapon.but(damage=", ".join(f"{part} {part.label}".strip() for part in parts))

    def weapon(self, place: int) -> Weapon:
        return self.weaker(place) if self.weakened else super().weapon(place)

    def badges(self, fight: Fight) -> list[str]:
        return ["weakened"] if self.weakened and self.standing else []

    def hurt(self, scene: Scene, me: Fighter, amount: int, member: int | None = None) -> None:
        super().hurt(scene, me, amount, member)
        now = scene.fight[me.id].sheet_as(Swarm5e)
        if now.weakened and now.standing and not self.weakened:
            scene.tell(Weakened(me.id, me.name))

    def heal(self, scene: Scene, me: Fighter, amount: int, member: int | None = None) -> None:
        scene.tell(Unhealed(me.id, me.name))
