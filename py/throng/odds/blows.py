"""A hero's plain attack, in its two halves. Each blow is rolled once and landed once, which is quicker."""

from functools import partial

from throng.dice.d20 import Test
from throng.dice.notation import Notation
from throng.odds.branches import Explorer
from throng.odds.totals import Chances
from throng.odds.work import Work
from throng.rules.d20.attack import Attack, first_target
from throng.rules.d20.sheet import Blow, D20Foe
from throng.rules.model import Fight
from throng.rules.scene import Scene


class Settled(Attack):
    """An attack whose test and dice have been looked up."""

    needs: Test = Test(0)
    dice: tuple[Notation, ...] = ()

    @classmethod
    def of(cls, fight: Fight, move: Attack) -> Settled:
        return cls(move.actor, move.target, needs=move.test(fight), dice=move.parts(fight))

    def test(self, fight: Fight) -> Test:
        return self.needs

    def parts(self, fight: Fight) -> tuple[Notation, ...]:
        return self.dice

    def blows(self, fight: Fight, explorer: Explorer) -> Work[Chances[Blow | None]]:
        return explorer.results(partial(self.blow, fight))


def landed(fight: Fight, move: Attack, blow: Blow | None) -> Scene:
    scene, target = Scene(fight), fight[move.target]
    if blow:
        foe = target.sheet_as(D20Foe)
        foe.take_blow(scene, target, blow, foe.targets(first_target(target, move.member), blow.spread))
    return scene
