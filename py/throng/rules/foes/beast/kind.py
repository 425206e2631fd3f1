"""The beast as the rest of Throng sees it: its moves, and the GM's hand edits."""

from collections import Counter
from typing import ClassVar, Literal

from throng.dice.requests import Id, Procedure
from throng.records import Refusal, field
from throng.rules.d20.strikes import strike_heroes
from throng.rules.foes.beast.attacks import (
    Attach,
    BeastMove,
    Bolt,
    Charge,
    DiveBomb,
    Other,
    Pounce,
    Rampage,
    Worry,
    powered,
)
from throng.rules.foes.beast.holds import (
    Gripped,
    KnockedDown,
    Pinned,
    held_by,
    inflict,
    tell,
)
from throng.rules.foes.beast.sheet import Animal, land, take_wing
from throng.rules.model import Fight, Fighter, hero_choices
from throng.rules.scene import Command, Move, Scene


class Beast(Animal, tag="beast"):
    title: ClassVar[str] = "Beast"
    blurb: ClassVar[str] = (
        "An animal, monster or berserker that deals its power among heroes, and grows fiercer."
    )
    card: ClassVar[str] = "beast"
    usual_name: ClassVar[str] = "Beast"

    def repertoire(self, fight: Fight, me: Fighter) -> list[Move]:
        """All that it can do now, always in the same order."""
        weapon = self.chosen(me)
        attacks: list[BeastMove] = [
            kind(me.id, weapon=weapon) for kind in (Rampage, Pounce, Charge, Attach, DiveBomb, Worry)
        ]
        attacks += [Other(me.id, weapon=weapon, place=place) for place in range(len(self.others))]
        flees = self.would_flee(fight) and not held_by(fight, me.id, Gripped)
        return [*([Bolt(me.id)] if flees else []), *(move for move in attacks if not move.barred(fight))]

    def moves(self, fight: Fight, me: Fighter) -> list[Move]:
        """Flight is proposed first, then its usual attack. In the air it would rather dive than land."""
        usual = {"pounce": Pounce, "charge": Charge, "attach": Attach, "dive-bomb": DiveBomb, "other": Other}
        if held_by(fight, me.id, Pinned):  # it stays on top, where most specials would let go
            usual = {"other": Other}
        liked = [Bolt, usual.get(self.usual, Rampage), DiveBomb if self.aloft else Rampage]
        return sorted(self.repertoire(fight, me), key=lambda move: [*liked, type(move)].index(type(move)))

    def approached(self, scene: Scene, me: Fighter, other: Fighter, member: int) -> Procedure[None]:
        if not held_by(scene.fight, me.id, Gripped) and (
            points := (yield from self.spend_held(scene, me, other.name))
        ):
            strike = powered(other.id, self.weapon(self.chosen(me)), self.worth(scene.fight, points))
            yield from strike_heroes(scene, me, Counter([strike]))

    def edits(self, fight: Fight, me: Fighter, member: int | None) -> list[Command]:
        if not me.active:
            return []
        edits: list[Command] = [Land(me.id) if self.aloft else TakeWing(me.id)] if self.flies else []
        return edits + [Floor(me.id, hero.id) for hero in fight.standing_heroes[:1]]


class _OnBeast(Command):
    beast: Id = 0

    def label(self, fight: Fight) -> str:
        return f"{self.verb}: {fight[self.beast].name}"


class Land(_OnBeast, tag="beast.land"):
    verb: ClassVar[str] = "Land"

    def apply(self, scene: Scene) -> None:
        land(scene, self.beast)
        tell(scene, self.beast, "lands")


class TakeWing(_OnBeast, tag="beast.fly"):
    verb: ClassVar[str] = "Take wing"

    def apply(self, scene: Scene) -> None:
        take_wing(scene, self.beast)
        tell(scene, self.beast, "takes wing")


class Floor(_OnBeast, tag="beast.floor"):
    """A special attack's lasting effect, by hand."""

    hero: Id = field(0, "Hero", choices=hero_choices)
    state: Literal["pinned", "gripped", "knocked down"] = field("pinned", "Is now")

    verb: ClassVar[str] = "Pin or grip"

    def apply(self, scene: Scene) -> None:
        beast, hero = scene.active(self.beast), scene.active(self.hero)
        if not hero.sheet.is_hero:
            raise Refusal("Choose a hero.", "hero")
        if self.state == "knocked down":
            return inflict(scene, hero.id, KnockedDown())
        land(scene, beast.id)
        scene.engage(hero.id, beast.id)
        inflict(scene, hero.id, (Pinned if self.state == "pinned" else Gripped)(beast=beast.id))
