"""One creature with one pool of HP."""

from typing import Self

from throng.dice.decisions import Choice
from throng.dice.requests import Procedure, ask
from throng.records import Refusal, field
from throng.rules.d20.damage import Damage
from throng.rules.d20.sheet import D20Foe, D20Sheet
from throng.rules.events import Healed, Hurt
from throng.rules.model import MOST_HP, Fight, Fighter, Sheet
from throng.rules.scene import Scene


class Body(D20Sheet):
    max_hp: int = field(20, "HP", low=1, high=MOST_HP)
    hp: int = field(20, "HP now", low=0, high=MOST_HP, later=True)
    temp_hp: int = field(0, "Temporary HP", low=0, high=MOST_HP, later=True)

    @property
    def standing(self) -> bool:
        return self.hp > 0

    def gauge(self, fight: Fight) -> tuple[int, int]:
        return self.hp, self.max_hp

    def veiled(self, fight: Fight) -> Self:
        return type(self)(max_hp=1, hp=min(1, self.hp))

    def badges(self, fight: Fight) -> list[str]:
        return [f"+{self.temp_hp} temporary"] if self.temp_hp else []

    def hurt(self, scene: Scene, me: Fighter, amount: int, member: int | None = None) -> None:
        absorbed = min(self.temp_hp, amount)
        hp = max(0, self.hp - amount + absorbed)
        scene.put(me.id, self.but(hp=hp, temp_hp=self.temp_hp - absorbed))
        scene.tell(Hurt(me.id, me.name, amount, hp == 0 < self.hp, absorbed))

    def heal(self, scene: Scene, me: Fighter, amount: int, member: int | None = None) -> None:
        hp = min(self.max_hp, self.hp + amount)
        scene.put(me.id, self.but(hp=hp))
        scene.tell(Healed(me.id, me.name, hp - self.hp))

    def settled(self, fight: Fight, was: Sheet | None) -> Procedure[Self]:
        yield from ()
        if isinstance(was, Body) and self.hp == was.hp == was.max_hp:
            return self.but(hp=self.max_hp)
        if isinstance(was, Body) and was.hp != self.hp > self.max_hp:
            raise Refusal(f"That is more than the full {self.max_hp:,} HP.", "fighter", "sheet", "hp")
        return self.but(hp=min(self.hp, self.max_hp))

    def rested(self, fight: Fight) -> Self:
        return self.but(hp=self.max_hp, temp_hp=0)


def caught_whole(
    foe: D20Foe, scene: Scene, me: Fighter, who: int, full: Damage, saved: Damage
) -> Procedure[None]:
    """An area attack on a foe that is caught as one."""
    save = yield from ask(Choice(f"saved @{me.id}", f"{me.name}: saved?", who, ("No save", "Saved")))
    foe.tell_responses(scene, me, full)
    foe.hurt(scene, me, foe.taken(saved if save else full))
