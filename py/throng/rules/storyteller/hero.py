"""The Storyteller hero."""

from typing import ClassVar

from throng.dice.requests import Id
from throng.records import Refusal, field
from throng.rules.foes.storyteller_swarm import LetGo, StorytellerSwarm
from throng.rules.model import Fight, Fighter
from throng.rules.scene import Command, Move, Scene
from throng.rules.storyteller.call import CalledDefence, CalledGetUp, CalledStrike
from throng.rules.storyteller.character import Character
from throng.rules.storyteller.conditions import Resolved, overrun, overrun_by
from throng.rules.storyteller.escape import GetUp, Run, cannot_run
from throng.rules.storyteller.strike import QuickStrike, Strike


class StorytellerHero(Character, tag="storyteller-hero"):
    title: ClassVar[str] = "Storyteller hero"
    blurb: ClassVar[str] = "Dice pools and seven health levels, as in Mage, Vampire or Werewolf."
    card: ClassVar[str] = "storyteller-hero"
    usual_name: ClassVar[str] = "Hero"

    def chosen(self, me: Fighter) -> int:
        return me.aim.weapon if me.aim.weapon < len(self.weapons) else 0

    def moves(self, fight: Fight, me: Fighter) -> list[Move]:
        """The remembered weapon on the remembered swarm, or else on one that is still attacking."""
        if not fight.standing_groups:
            return []
        target = min(fight.standing_groups, key=lambda group: (group.id != me.aim.target, not group.acts))
        place = self.chosen(me)
        moves: list[Move] = [
            Strike(me.id, target.id, place),
            QuickStrike(me.id, target.id, self.weapons[place].size == "small"),
            *(GetUp(me.id, hero.id) for hero in _within_help(fight, me)),
        ]
        if target.sheet_as(StorytellerSwarm).dispersed:
            moves.append(LetGo(me.id, target.id))
        elif not cannot_run(fight, me):
            moves.append(Run(me.id))
        return moves

    def called(self, fight: Fight, me: Fighter, swarm: int) -> list[Move]:
        """What this hero's player can roll with only a snapshot of the swarm."""
        rises = [CalledGetUp(me.id, hero.id) for hero in _within_help(fight, me)]
        return [CalledStrike(me.id, swarm, self.chosen(me)), CalledDefence(me.id, swarm), *rises]

    def edits(self, fight: Fight, me: Fighter, member: int | None) -> list[Command]:
        edits: list[Command] = []
        if me.active and self.willpower_left and Resolved() not in me.conditions:
            edits.append(Resolve(me.id))
        if me.active and (swarms := [group.id for group in fight.groups if group.acts]):
            edits.append(SetOverrun(me.id, swarms[0]))
        return edits


def _within_help(fight: Fight, me: Fighter) -> list[Fighter]:
    """An overrun hero can only try to get up; any other can help whoever is down."""
    return [me] if overrun_by(me) else [hero for hero in fight.standing_heroes if overrun_by(hero)]


class Resolve(Move, tag="storyteller-hero.resolve"):
    """Declare Willpower ahead, for a roll that the app will make without asking."""

    verb: ClassVar[str] = "Willpower on next roll"
    free: ClassVar[bool] = True
    by_player: ClassVar[bool] = True

    def label(self, fight: Fight) -> str:
        return f"{fight[self.actor].name}: Willpower on the next roll"

    def apply(self, scene: Scene) -> None:
        me = scene.active(self.actor)
        if not me.sheet_as(Character).willpower_left:
            raise Refusal(f"{me.name} has no Willpower left.")
        scene.afflict(me.id, Resolved())


def _swarms(fight: Fight) -> list[tuple[int, str]]:
    return [(group.id, group.name) for group in fight.groups if group.acts]


class SetOverrun(Command, tag="storyteller-hero.overrun"):
    hero: Id = 0
    swarm: Id = field(0, "Overrun by", choices=_swarms)

    verb: ClassVar[str] = "Overrun"

    def label(self, fight: Fight) -> str:
        return f"{fight[self.hero].name} is overrun by {fight[self.swarm].name}"

    def apply(self, scene: Scene) -> None:
        hero, swarm = scene.active(self.hero), scene.active(self.swarm)
        hero.sheet_as(Character)
        swarm.sheet_as(StorytellerSwarm).must_act(swarm)
        scene.engage(hero.id, swarm.id)
        overrun(scene, hero.id, swarm.id)
