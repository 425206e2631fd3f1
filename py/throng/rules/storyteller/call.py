"""A player's rolls on a shared snapshot: they are called out, and the GM enters them."""

from typing import ClassVar

from throng.dice.pool import Score
from throng.dice.requests import Procedure
from throng.rules.events import CallOut
from throng.rules.foes.storyteller_swarm import StorytellerSwarm
from throng.rules.model import Fight
from throng.rules.scene import Scene
from throng.rules.storyteller.character import roll_own
from throng.rules.storyteller.defence import defend
from throng.rules.storyteller.escape import GetUp
from throng.rules.storyteller.strike import AtSwarm, Strike
from throng.rules.words import counted


def _called(purpose: str, score: Score) -> str:
    return f"{purpose} {'botched' if score.botch else counted(score.successes, 'success', 'successes')}"


class CalledStrike(Strike, tag="storyteller.called-strike"):
    free: ClassVar[bool] = True

    def run(self, scene: Scene) -> Procedure[None]:
        score, levels = yield from self.rolled(scene)
        dealt = f", {counted(levels, 'health level')}" if score.successes else ""
        scene.tell(CallOut(self.target, scene.fight[self.target].name, _called("Attack", score) + dealt))


class CalledDefence(AtSwarm, tag="storyteller.called-defence"):
    verb: ClassVar[str] = "Dodge and soak"
    free: ClassVar[bool] = True

    def label(self, fight: Fight) -> str:
        return f"{fight[self.actor].name}: dodge and soak"

    def run(self, scene: Scene) -> Procedure[None]:
        target = scene.fight[self.target]
        harm = target.sheet_as(StorytellerSwarm).harm
        dodge, soak = yield from defend(scene, scene.fight[self.actor], harm, None)
        words = f"{_called('Dodge', dodge)}, {_called('soak', Score(soak))}"
        scene.tell(CallOut(target.id, target.name, words))


class CalledGetUp(GetUp, tag="storyteller.called-get-up"):
    free: ClassVar[bool] = True

    def run(self, scene: Scene) -> Procedure[None]:
        score = yield from roll_own(scene, self.pool(scene.fight))
        scene.tell(CallOut(self.fallen, scene.fight[self.fallen].name, _called("Getting up", score)))
