"""Getting out from under a swarm: getting up, helping another up, and running."""

from typing import ClassVar

from throng.dice.pool import Pool
from throng.dice.requests import Id, Procedure
from throng.records import Refusal
from throng.rules.foes.storyteller_swarm import StorytellerSwarm
from throng.rules.model import Fight, Fighter
from throng.rules.scene import Event, Move, Scene
from throng.rules.storyteller.character import Character, roll_own
from throng.rules.storyteller.conditions import Helping, Overrun, clear, overrun_by
from throng.rules.storyteller.core import StorytellerRulings


class Rose(Event, tag="storyteller.rose"):
    up: bool = False
    helper: str = ""

    def say(self) -> str:
        outcome = f"{self.name} {'gets up' if self.up else 'stays down'}."
        return f"{outcome} {self.helper} helped, and is open to attack." if self.helper else outcome


class GetUp(Move, tag="storyteller.get-up"):
    """The actor's roll, for themselves or for another."""

    fallen: Id = 0

    verb: ClassVar[str] = "Get up"
    by_player: ClassVar[bool] = True

    def button(self, fight: Fight) -> str:
        return self.verb if self.fallen == self.actor else f"Help {fight[self.fallen].name}"

    def label(self, fight: Fight) -> str:
        return f"{fight[self.actor].name}: {self.button(fight)}"

    def pool(self, fight: Fight) -> Pool:
        sheet, rulings = fight[self.actor].sheet_as(Character), fight.ruled(StorytellerRulings)
        swarms = overrun_by(fight[self.fallen])
        if not swarms:
            raise Refusal(f"{fight[self.fallen].name} is not overrun.")
        large = any(fight[id].sheet_as(StorytellerSwarm).large for id in swarms)
        difficulty = rulings.get_up_large if large else rulings.get_up_difficulty
        return sheet.wounded(
            fight, Pool("get up", "Getting up", self.actor, sheet.get_up, difficulty, sheet.get_up_specialty)
        )

    def run(self, scene: Scene) -> Procedure[None]:
        me, fallen = scene.active(self.actor), scene.active(self.fallen)
        helping = me.id != fallen.id
        if helping and overrun_by(me):
            raise Refusal(f"{me.name} is overrun too, and cannot help.")
        up = (yield from roll_own(scene, self.pool(scene.fight))).successes > 0
        for swarm in overrun_by(fallen) if helping else ():
            scene.afflict(me.id, Helping(swarm=swarm))
            scene.engage(me.id, swarm)
        if up:
            clear(scene, fallen.id, lambda each: isinstance(each, Overrun))
        scene.tell(Rose(fallen.id, fallen.name, up, me.name if helping else ""))


def cannot_run(fight: Fight, hero: Fighter) -> str:
    """Why this hero cannot get away, if they cannot."""
    if overrun_by(hero):
        return f"{hero.name} is overrun, and can only crawl."
    for group in fight.groups:
        if group.acts and group.sheet_as(StorytellerSwarm).fast:
            return f"No one can outrun {group.name}."
    return ""


class Ran(Event, tag="storyteller.ran"):
    def say(self) -> str:
        return f"{self.name} runs, and gets away."


class Run(Move, tag="storyteller.run"):
    verb: ClassVar[str] = "Run"
    by_player: ClassVar[bool] = True

    def label(self, fight: Fight) -> str:
        return f"{fight[self.actor].name} runs"

    def apply(self, scene: Scene) -> None:
        me = scene.active(self.actor)
        if reason := cannot_run(scene.fight, me):
            raise Refusal(reason)
        scene.update(me.id, fled=True)
        scene.tell(Ran(me.id, me.name))
