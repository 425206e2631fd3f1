"""What a beast leaves a hero in, and how the hero gets out of it."""

from math import inf
from typing import ClassVar

from throng.dice.d20 import Check, Face, Modifier, Test
from throng.dice.requests import Id, Procedure, ask
from throng.records import Refusal
from throng.rules.d20.hero import Hero
from throng.rules.events import CallOut
from throng.rules.foes.beast.power import BeastRulings, Rampager
from throng.rules.model import Condition, Fight, Fighter, Noted
from throng.rules.scene import Event, Move, Scene


class Befell(Event, tag="beast.befell"):
    """Something that a sentence says in full, as in "is pinned"."""

    what: str = ""

    def say(self) -> str:
        return f"{self.name} {self.what}."


def tell(scene: Scene, id: int, what: str) -> None:
    scene.tell(Befell(id, scene.fight[id].name, what))


class KnockedDown(Condition, tag="beast.down"):
    hinders: ClassVar[bool] = True

    def words(self, fight: Fight) -> str:
        return "knocked down"

    def lapsed(self, fight: Fight, bearer: Fighter) -> bool:
        return not bearer.sheet.standing

    def moves(self, fight: Fight, bearer: Fighter) -> list[Move]:
        return [] if any(isinstance(each, Pinned) for each in bearer.conditions) else [GetUp(bearer.id)]

    def calls(self, fight: Fight, bearer: Fighter) -> list[Move]:
        return [CalledGetUp(bearer.id)] if self.moves(fight, bearer) else []


class Hold(Condition):
    """It lasts while the two are in melee, so it ends when either falls, flees or is parted."""

    beast: Id = 0

    hinders: ClassVar[bool] = True

    def lapsed(self, fight: Fight, bearer: Fighter) -> bool:
        return not fight.engaged(bearer.id, self.beast)

    def moves(self, fight: Fight, bearer: Fighter) -> list[Move]:
        return [BreakFree(bearer.id, self.beast)]

    def calls(self, fight: Fight, bearer: Fighter) -> list[Move]:
        return [CalledBreakFree(bearer.id, self.beast)]


class Pinned(Hold, tag="beast.pinned"):
    def words(self, fight: Fight) -> str:
        return "pinned"


class Gripped(Hold, tag="beast.gripped"):
    def words(self, fight: Fight) -> str:
        return "gripped"


def held_by(fight: Fight, beast: int, kind: type[Hold] = Hold) -> list[Fighter]:
    return [
        hero
        for hero in fight.heroes
        if any(isinstance(each, kind) and each.beast == beast for each in hero.conditions)
    ]


def release(scene: Scene, beast: int, hero: int | None = None) -> None:
    """The beast lets go of one hero, or of all."""
    for held in held_by(scene.fight, beast):
        if hero in (None, held.id):
            kept = (each for each in held.conditions if not (isinstance(each, Hold) and each.beast == beast))
            scene.update(held.id, conditions=tuple(kept))


def inflict(scene: Scene, hero: int, condition: Condition) -> None:
    """On a hero who is still standing."""
    if scene.fight[hero].active:
        scene.afflict(hero, condition)
        tell(scene, hero, f"is {condition.words(scene.fight)}")


def renew(scene: Scene, hero: int, condition: Noted) -> None:
    """A hero has a condition once, for the longer of its durations."""
    had = scene.fight[hero].conditions
    alike = [each for each in had if isinstance(each, Noted) and each.name == condition.name]
    if scene.fight[hero].active:
        scene.update(hero, conditions=tuple(each for each in had if each not in alike))
        inflict(scene, hero, max((condition, *alike), key=lambda each: each.rounds or inf))


class GetUp(Move, tag="beast.rise"):
    verb: ClassVar[str] = "Get up"
    by_player: ClassVar[bool] = True

    def label(self, fight: Fight) -> str:
        return f"{fight[self.actor].name} gets up"

    def apply(self, scene: Scene) -> None:
        me = scene.active(self.actor)
        kept = tuple(each for each in me.conditions if not isinstance(each, KnockedDown))
        if kept == me.conditions:
            raise Refusal(f"{me.name} is not knocked down.")
        if any(isinstance(each, Pinned) for each in kept):
            raise Refusal(f"{me.name} is pinned, and must break free first.")
        scene.update(me.id, conditions=kept)


class BreakFree(Move, tag="beast.escape"):
    beast: Id = 0

    verb: ClassVar[str] = "Break free"
    by_player: ClassVar[bool] = True

    def label(self, fight: Fight) -> str:
        return f"{fight[self.actor].name} struggles with {fight[self.beast].name}"

    def button(self, fight: Fight) -> str:
        holders = {each.beast for each in fight[self.actor].conditions if isinstance(each, Hold)}
        return f"{self.verb} of {fight[self.beast].name}" if len(holders) > 1 else self.verb

    def test(self, fight: Fight) -> Test:
        """d20 + Fight against 10 + half the beast's power. A 1 or a 20 is only a number here."""
        rulings, power = fight.ruled(BeastRulings), fight[self.beast].sheet_as(Rampager).power(fight)
        bonus = fight[self.actor].sheet_as(Hero).fight_modifier
        number = rulings.escape_base + power * rulings.escape_percent // 100
        modifiers = (Modifier("Fight", bonus),) if bonus else ()
        return Test(
            number, "grip", modifiers, naturals=False, criticals=False, failure="Held", success="Free"
        )

    def run(self, scene: Scene) -> Procedure[None]:
        me = scene.active(self.actor)
        if me not in held_by(scene.fight, self.beast):
            raise Refusal(f"{me.name} is not held by {scene.fight[self.beast].name}.")
        free = (yield from ask(Check("escape", self.verb, me.id, self.test(scene.fight)))) == "hit"
        if free:
            release(scene, self.beast, me.id)
        tell(scene, me.id, "breaks free" if free else "is still held")


class CalledGetUp(GetUp, tag="beast.called-rise"):
    free: ClassVar[bool] = True

    def apply(self, scene: Scene) -> None:
        super().apply(scene)
        scene.tell(CallOut(self.actor, scene.fight[self.actor].name, "Gets up"))


class CalledBreakFree(BreakFree, tag="beast.called-escape"):
    """The GM knows the beast's power, and says whether the total is enough."""

    free: ClassVar[bool] = True

    def run(self, scene: Scene) -> Procedure[None]:
        me, test = scene.active(self.actor), self.test(scene.fight).but(number=0, veiled=True)
        face = yield from ask(Face("escape", self.verb, me.id, test))
        scene.tell(CallOut(me.id, me.name, f"Break free {face + test.bonus}".replace("-", "−")))
