"""Commands that change who is in the fight, and how they stand."""

from typing import ClassVar

from throng.dice.decisions import Amount
from throng.dice.requests import GM, Id, Procedure, ask
from throng.fight.turns import open_order, pass_turn, retime, unbegun
from throng.records import REQUIRED, Refusal, field
from throng.records.delta import rebased
from throng.rules.model import MOST_HP, MOST_MEMBERS, Fight, Fighter, Noted
from throng.rules.scene import Command, Scene


def by_initiative(fighters: tuple[Fighter, ...]) -> tuple[Fighter, ...]:
    """Highest first. Ties, and those with none, keep their order."""
    placed = (f.but(initiative=f.sheet.fixed_initiative) if f.initiative is None else f for f in fighters)
    return tuple(sorted(placed, key=lambda each: (each.initiative is None, -(each.initiative or 0))))


def reorder(scene: Scene, fighters: tuple[Fighter, ...]) -> None:
    """Before anyone has acted, the turn goes to whoever is now first."""
    before = scene.fight
    scene.change(fighters=fighters)
    if unbegun(before):
        open_order(scene, before)


def join(scene: Scene, fighter: Fighter) -> Procedure[None]:
    """A hero joins after the last hero and a group at the end, unless it has an initiative."""
    if not scene.fight.fighters:
        scene.change(core=fighter.sheet.core)
    fight = scene.fight
    fighter = fighter.but(id=fight.last_id + 1)
    if fighter.initiative is None and any(hero.initiative is not None for hero in fight.heroes):
        fighter = fighter.but(initiative=fighter.sheet.fixed_initiative)
    places = [at + 1 for at, each in enumerate(fight.fighters) if each.sheet.is_hero]
    at = max(places, default=0) if fighter.sheet.is_hero else len(fight.fighters)
    fight.but(fighters=(*fight.fighters, fighter), last_id=fighter.id).check()
    fighter = fighter.but(sheet=(yield from fighter.sheet.settled(fight, None)))
    fighters = (*fight.fighters[:at], fighter, *fight.fighters[at:])
    scene.change(last_id=fighter.id)
    reorder(scene, fighters if fighter.initiative is None else by_initiative(fighters))


class Add(Command, tag="add"):
    fighter: Fighter = field(REQUIRED, "Fighter")

    verb: ClassVar[str] = "Add"
    creates: ClassVar[bool] = True

    def label(self, fight: Fight) -> str:
        return f"Add {self.fighter.name}"

    def about(self, fight: Fight) -> str:
        return self.fighter.sheet.blurb

    def presets(self) -> dict[str, Command]:
        return {stock.name: self.but(fighter=stock) for stock in self.fighter.sheet.presets()}

    def run(self, scene: Scene) -> Procedure[None]:
        return join(scene, self.fighter.but(sheet=self.fighter.sheet.rested(scene.fight)))


class Revise(Command, tag="revise"):
    """Only what differs from `was` is changed, so an edit never undoes what happened while it was typed."""

    was: Fighter
    fighter: Fighter = field(REQUIRED, "Fighter")

    verb: ClassVar[str] = "Edit"

    def label(self, fight: Fight) -> str:
        return f"Edit {self.was.name}"

    def run(self, scene: Scene) -> Procedure[None]:
        now = scene.fight[self.was.id]
        fighter = rebased(now, self.was, self.fighter)
        fighter = fighter.but(sheet=(yield from fighter.sheet.settled(scene.fight, now.sheet)))
        if fighter.initiative is not None and fighter.initiative == now.sheet.fixed_initiative:
            fighter = fighter.but(initiative=fighter.sheet.fixed_initiative)
        scene.fight = scene.fight.with_fighter(fighter)
        scene.fight.check()
        if fighter.initiative != now.initiative:
            reorder(scene, by_initiative(scene.fight.fighters))


class OnFighter(Command):
    id: Id = 0
    member: int | None = field(None, low=0, high=MOST_MEMBERS - 1)

    def label(self, fight: Fight) -> str:
        return f"{self.verb}: {fight[self.id].called(self.member)}"


class Remove(OnFighter, tag="remove"):
    verb: ClassVar[str] = "Remove"

    def apply(self, scene: Scene) -> None:
        if scene.fight.turn == self.id:
            pass_turn(scene)
        order = scene.fight.fighters
        retime(scene, {self.id}, order[(order.index(scene.fight[self.id]) + 1) % len(order)].id)
        fight = scene.fight
        scene.change(
            fighters=tuple(each for each in fight.fighters if each.id != self.id),
            needs=tuple(each for each in fight.needs if self.id not in (each.attacker, each.target)),
            turn=0 if fight.turn == self.id else fight.turn,
        )


class Harm(OnFighter, tag="harm"):
    """Direct damage: to one member, or to each."""

    verb: ClassVar[str] = "Damage"

    def run(self, scene: Scene) -> Procedure[None]:
        me = scene.fight[self.id]
        amount = yield from ask(Amount("amount", f"Damage to {_each(me, self.member)}", GM, 0, MOST_HP))
        me.sheet.hurt(scene, me, amount, self.member)


class Heal(OnFighter, tag="heal"):
    verb: ClassVar[str] = "Heal"

    def run(self, scene: Scene) -> Procedure[None]:
        me = scene.fight[self.id]
        amount = yield from ask(Amount("amount", f"Healing for {_each(me, self.member)}", GM, 0, MOST_HP))
        me.sheet.heal(scene, me, amount, self.member)


def _each(me: Fighter, member: int | None) -> str:
    return f"each {me.one}" if me.sheet.numbered and member is None else me.called(member)


class Flee(OnFighter, tag="flee"):
    verb: ClassVar[str] = "Flee"

    def apply(self, scene: Scene) -> None:
        scene.update(self.id, fled=True)


class Enter(OnFighter, tag="enter"):
    """Reveal a hidden group, or bring back one who fled."""

    verb: ClassVar[str] = "Bring in"

    def apply(self, scene: Scene) -> None:
        scene.update(self.id, fled=False, hidden=False)


class PartMelee(OnFighter, tag="part"):
    verb: ClassVar[str] = "Leave melee"

    def apply(self, scene: Scene) -> None:
        melees = [
            melee.but(members=tuple(each for each in melee.members if self.member not in (None, each)))
            if self.id in (melee.hero, melee.foe)
            else melee
            for melee in scene.fight.melees
        ]
        scene.change(melees=tuple(melee for melee in melees if melee.members))


class AddCondition(OnFighter, tag="condition"):
    condition: Noted = field(Noted(), "Condition")

    verb: ClassVar[str] = "Add condition"

    def label(self, fight: Fight) -> str:
        return f"{fight[self.id].called(self.member)}: {self.condition.name}"

    def apply(self, scene: Scene) -> None:
        fighter = scene.fight[self.id]
        if self.member is not None and not fighter.sheet.still_living((self.member,)):
            raise Refusal(f"{fighter.called(self.member)} has fallen.")
        scene.afflict(self.id, self.condition.but(member=self.member, since=scene.fight.turn))


class EndCondition(OnFighter, tag="uncondition"):
    place: int = field(0, low=0)

    verb: ClassVar[str] = "End condition"

    def apply(self, scene: Scene) -> None:
        conditions = scene.fight[self.id].conditions
        scene.update(self.id, conditions=conditions[: self.place] + conditions[self.place + 1 :])
