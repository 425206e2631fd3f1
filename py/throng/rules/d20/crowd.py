"""What swarms and mobs share: a die says how many of them strike."""

from collections import Counter
from typing import ClassVar, Self

from throng.dice.notation import Notation
from throng.dice.parse import parse
from throng.dice.requests import GM, Procedure
from throng.dice.roll import roll
from throng.records import Refusal, field
from throng.rules.d20.damage import D20Rulings, bounded
from throng.rules.d20.line import Line
from throng.rules.d20.sheet import close_in
from throng.rules.d20.strikes import FoeMove, Strike, dealt_round, strike_heroes
from throng.rules.events import Attacking
from throng.rules.model import Fight, Fighter, Rulings
from throng.rules.scene import Move, Scene


class CrowdRulings(Rulings, tag="crowd.rulings"):
    per_hero: bool = field(
        False, "Roll how many strike for each hero", hint="Far deadlier. No member attacks twice in a round."
    )

    title: ClassVar[str] = "Swarms and mobs"


def at_least(lowest: int, text: str) -> None:
    if bounded(parse(text)).least < lowest:
        raise Refusal(f"This must always come to {lowest} or more.")


def never_negative(text: str) -> None:
    at_least(0, text)


class Crowd(Line):
    spread: str = "d4"
    strikers: str = "d6"

    rulings: ClassVar[tuple[type[Rulings], ...]] = (D20Rulings, CrowdRulings)

    def spread_dice(self) -> Notation:
        return parse(self.spread)

    def veiled(self, fight: Fight) -> Self:
        return super().veiled(fight).but(spread=self.spread)

    def moves(self, fight: Fight, me: Fighter) -> list[Move]:
        return [Surround(me.id, weapon=self.for_melee(me) or 0)]


class Surround(FoeMove, tag="crowd.surround"):
    weapon: int = field(0, low=0, high=99)

    def summary(self, fight: Fight) -> str:
        crowd = fight[self.actor].sheet_as(Crowd)
        return self.described(fight, f"{parse(crowd.strikers)} of them strike", crowd.weapon(self.weapon))

    def run(self, scene: Scene) -> Procedure[None]:
        me, fight = scene.active(self.actor), scene.fight
        crowd, heroes = me.sheet_as(Crowd), self.heroes(fight)
        living, die = crowd.living(), parse(crowd.strikers)
        victims: list[Fighter] = []
        if heroes and fight.ruled(CrowdRulings).per_hero:
            for hero in dealt_round(heroes, fight.round, len(heroes)):
                if left := len(living) - len(victims):
                    victims += [hero] * min(
                        left, (yield from roll(f"strikers @{hero.id}", f"On {hero.name}:", GM, die))
                    )
        else:
            count = min(len(living), (yield from roll("strikers", "Strikers", GM, die)))
            if not heroes:  # the table rolls the attacks itself
                return scene.tell(Attacking(me.id, me.name, count * crowd.attacks))
            victims = dealt_round(heroes, fight.round, count)
        members: dict[int, list[int]] = {}
        for member, hero in zip(living, victims, strict=False):
            members.setdefault(hero.id, []).append(member)
        strikes: Counter[Strike] = Counter()
        for id, own in members.items():
            yield from close_in(scene, me.id, id, scene.fight[me.id].sheet.still_living(tuple(own)))
        for id, own in members.items():
            if strikers := len(scene.fight[me.id].sheet.still_living(tuple(own))):
                strikes[Strike(id, crowd.weapon(self.weapon), self.once())] = strikers * crowd.attacks
        yield from strike_heroes(scene, me, strikes)
