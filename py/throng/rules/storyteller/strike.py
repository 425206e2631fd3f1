"""A hero strikes a swarm: roll the levels, then take them off its track."""

from typing import ClassVar

from throng.dice.decisions import Amount
from throng.dice.pool import Pool, Score
from throng.dice.requests import Id, Procedure, ask
from throng.records import field
from throng.rules.foes.storyteller_swarm import MOST_HEALTH, StorytellerSwarm
from throng.rules.model import Aim, Fight
from throng.rules.scene import Event, Move, Scene
from throng.rules.storyteller.character import Character, roll_own
from throng.rules.storyteller.conditions import overrun
from throng.rules.storyteller.core import roll_levels
from throng.rules.words import counted


class Failed(Event, tag="storyteller.failed"):
    botch: bool = False
    overrun: bool = False

    def say(self) -> str:
        return f"{self.name} {'botches' if self.botch else 'misses'}{' and is overrun' * self.overrun}."


class AtSwarm(Move):
    target: Id = 0

    by_player: ClassVar[bool] = True


class Strike(AtSwarm, tag="storyteller.strike"):
    weapon: int = field(0, low=0, high=99)
    willpower: bool = field(False, "Spend Willpower: one sure success")
    specialty: bool = field(False, "A specialty applies: 10s count twice")
    extra: int = field(0, "Extra dice", low=-10, high=10)
    harder: int = field(0, "Added difficulty", low=-8, high=8)

    verb: ClassVar[str] = "Attack"

    def label(self, fight: Fight) -> str:
        return f"{fight[self.actor].name} attacks {fight[self.target].name}"

    def pool(self, fight: Fight) -> Pool:
        sheet = fight[self.actor].sheet_as(Character)
        weapon = sheet.weapon(self.weapon)
        difficulty = min(10, max(2, weapon.difficulty + self.harder))
        pool = Pool(f"attack @{self.actor}", "Attack", self.actor, weapon.pool + self.extra, difficulty)
        return sheet.wounded(
            fight, pool.but(specialty=self.specialty or weapon.specialty, willpower=self.willpower)
        )

    def summary(self, fight: Fight) -> str:
        weapon, pool = fight[self.actor].sheet_as(Character).weapon(self.weapon), self.pool(fight)
        dice = counted(pool.count, "die", "dice") + (f" ({pool.why})" if pool.why else "")
        damage = "1 level" if weapon.size == "small" else f"damage {weapon.damage}"
        return f"{weapon.name}, {dice} at {pool.difficulty}, {damage} → {fight[self.target].name}"

    def rolled(self, scene: Scene) -> Procedure[tuple[Score, int]]:
        """The attack's score and the levels that it deals. This needs none of the swarm's figures."""
        weapon = scene.fight[self.actor].sheet_as(Character).weapon(self.weapon)
        scene.update(self.actor, aim=Aim(self.target, None, self.weapon))
        score = yield from roll_own(scene, self.pool(scene.fight))
        if not score.successes or weapon.size == "small":
            return score, min(1, score.successes)
        more = score.successes - 1
        why = f"+{more} from the attack" if more else ""
        damage = Pool("damage", "Damage", self.actor, weapon.damage + more, why=why)
        return score, (yield from roll_levels(scene.fight, damage))

    def run(self, scene: Scene) -> Procedure[None]:
        hero, target = scene.active(self.actor), scene.active(self.target)
        swarm, weapon = target.sheet_as(StorytellerSwarm), hero.sheet_as(Character).weapon(self.weapon)
        if not weapon.ranged:
            scene.engage(hero.id, target.id)
        score, levels = yield from self.rolled(scene)
        if score.successes:
            return swarm.hurt(scene, target, levels)
        falls = score.botch and swarm.is_attacking(scene.fight, target, hero.id)
        if falls:
            overrun(scene, hero.id, target.id)
        scene.tell(Failed(hero.id, hero.name, score.botch, falls))


class QuickStrike(AtSwarm, tag="storyteller.quick"):
    """A hit that the table has rolled for itself."""

    small: bool = field(False, "With a small weapon: exactly 1 level")

    verb: ClassVar[str] = "Quick hit"
    real_dice: ClassVar[bool] = True

    def label(self, fight: Fight) -> str:
        return f"{fight[self.actor].name + ' hits' if self.actor else 'A hit on'} {fight[self.target].name}"

    def button(self, fight: Fight) -> str:
        return "Small weapon" if self.small and not self.actor else self.verb

    def summary(self, fight: Fight) -> str:
        return f"{'1 level' if self.small else 'Enter the damage successes'} → {fight[self.target].name}"

    def run(self, scene: Scene) -> Procedure[None]:
        target, levels = scene.active(self.target), 1
        if not self.small:
            levels = yield from ask(Amount("levels", "Damage successes", self.actor, 0, MOST_HEALTH))
        target.sheet_as(StorytellerSwarm).hurt(scene, target, levels)
