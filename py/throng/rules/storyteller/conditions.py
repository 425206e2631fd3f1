"""The lasting states of a Storyteller hero."""

from collections.abc import Callable

from throng.dice.requests import Id
from throng.rules.model import Condition, Fight, Fighter
from throng.rules.scene import Scene


class Slowed(Condition, tag="storyteller.slowed"):
    """Half movement, until the round ends."""

    def words(self, fight: Fight) -> str:
        return "half move"


class Resolved(Condition, tag="storyteller.resolved"):
    """A point of Willpower will go on the next roll that can take one."""

    def words(self, fight: Fight) -> str:
        return "Willpower ready"


class UnderSwarm(Condition):
    """It ends when the hero falls or flees, or the swarm stops acting."""

    swarm: Id = 0

    def lapsed(self, fight: Fight, bearer: Fighter) -> bool:
        swarm = fight.get(self.swarm)
        return not (bearer.active and swarm and swarm.acts)


class Overrun(UnderSwarm, tag="storyteller.overrun"):
    def words(self, fight: Fight) -> str:
        return "overrun"


class Helping(UnderSwarm, tag="storyteller.helping"):
    """Open to the swarm's next attack, however many targets it has already."""

    def words(self, fight: Fight) -> str:
        return "helping"


def overrun_by(hero: Fighter) -> list[int]:
    """The swarms that have this hero down."""
    return [each.swarm for each in hero.conditions if isinstance(each, Overrun)]


def overrun(scene: Scene, hero: int, swarm: int) -> None:
    clear(scene, hero, lambda each: isinstance(each, Slowed))
    scene.afflict(hero, Overrun(swarm=swarm))


def clear(scene: Scene, hero: int, ends: Callable[[Condition], bool]) -> None:
    conditions = scene.fight[hero].conditions
    if any(map(ends, conditions)):
        scene.update(hero, conditions=tuple(each for each in conditions if not ends(each)))
