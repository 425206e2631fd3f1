"""The Storyteller swarm or pack: one damage pool, and one track of health levels."""

from collections.abc import Sequence
from typing import ClassVar, Literal, Self

from throng.dice.pool import Pool
from throng.dice.requests import GM, Id, Procedure
from throng.records import Record, Refusal, field
from throng.rules.events import Healed
from throng.rules.model import MOST_HEROES, Fight, Fighter, Glimpse, Sheet, hero_choices
from throng.rules.scene import Event, Move, Scene
from throng.rules.storyteller.character import Character
from throng.rules.storyteller.conditions import Helping, Slowed, clear, overrun, overrun_by
from throng.rules.storyteller.core import MOST_DICE, USUAL_DIFFICULTY, Harm, StorytellerSheet, roll_levels
from throng.rules.storyteller.defence import Affliction, Swarmed, defend, knocks_down, movement, resist
from throng.rules.words import counted, listed

OVERRUN_DIFFICULTY, TO_DESTROY, MOST_HEALTH = 5, 2, 99

type State = Literal["active", "dispersed", "destroyed"]


class Dealt(Record):
    """The levels that a swarm has dealt a hero this round."""

    hero: Id
    levels: int = field(0, low=0)


class StorytellerSwarm(StorytellerSheet, tag="storyteller-swarm"):
    dice: int = field(3, "Damage dice", low=1, high=MOST_DICE)
    health: int = field(7, "Health levels", low=1, high=MOST_HEALTH)
    acts_on: int = field(3, "Acts on initiative", low=0, high=99)
    targets: int = field(1, "Targets at once", low=1, high=MOST_HEROES)
    lost: int = field(0, "Health levels lost", low=0, high=MOST_HEALTH + TO_DESTROY, later=True)
    harm: Harm = field("lethal", "Damage")
    large: bool = field(False, "Large members: harder to get up")
    fast: bool = field(False, "Too fast to outrun")
    affliction: Affliction = field(Affliction(), "Affliction")
    unchecked: bool = field(False, "Mark its figures as unchecked", more=True)
    scattered: bool = False  # dispersed, and now out of reach
    prey: tuple[Id, ...] = field((), longest=MOST_HEROES)  # the heroes that it last chose to attack
    dealt: tuple[Dealt, ...] = field((), longest=MOST_HEROES)

    title: ClassVar[str] = "Storyteller swarm"
    blurb: ClassVar[str] = "One damage pool and one health track, as in Mage 20. Stock figures are unchecked."
    card: ClassVar[str] = "storyteller-swarm"
    usual_name: ClassVar[str] = "Swarm"

    @classmethod
    def presets(cls) -> Sequence[Fighter]:
        from throng.rules.storyteller.stock import STOCK  # it imports this module

        return STOCK

    @property
    def pool(self) -> int:
        return self.dice + (self.affliction.extra if self.affliction else 0)

    @property
    def destroyed_at(self) -> int:
        return self.health + TO_DESTROY

    @property
    def dispersed(self) -> bool:
        return self.lost >= self.health

    @property
    def state(self) -> State:
        return "destroyed" if self.lost >= self.destroyed_at else "dispersed" if self.dispersed else "active"

    @property
    def standing(self) -> bool:
        """Once dispersed it takes no turns, but can be struck until the round ends."""
        return not self.dispersed or (self.state == "dispersed" and not self.scattered)

    @property
    def moves_per_turn(self) -> int:
        return 0 if self.dispersed else 1

    @property
    def fixed_initiative(self) -> int:
        return self.acts_on

    def must_act(self, me: Fighter) -> None:
        if self.dispersed:
            raise Refusal(f"{me.name}: dispersed, and no longer attacking.")

    def gauge(self, fight: Fight) -> tuple[int, int]:
        return max(0, self.health - self.lost), self.health

    def badges(self, fight: Fight) -> list[str]:
        return [self.state] if self.dispersed else []

    def glimpse(self, fight: Fight) -> Glimpse:
        return Glimpse(self.state) if self.dispersed else super().glimpse(fight)

    def veiled(self, fight: Fight) -> Self:
        """Players keep what picks their soak pool and get-up difficulty, and whether they can run."""
        lost = {"active": 0, "dispersed": 1, "destroyed": 1 + TO_DESTROY}[self.state]
        return type(self)(
            health=1, lost=lost, harm=self.harm, large=self.large, fast=self.fast, scattered=self.scattered
        )

    def timeless(self) -> Self:
        return self.but(prey=(), dealt=())

    def helpers(self, fight: Fight, me: Fighter) -> list[Fighter]:
        return [hero for hero in fight.standing_heroes if Helping(swarm=me.id) in hero.conditions]

    def victims(self, fight: Fight, me: Fighter) -> list[Fighter]:
        """It stays on those it has down or has been attacking, then takes the nearest. Helpers are extra."""

        def rank(hero: Fighter) -> tuple[bool, ...]:
            near = bool(fight.engaged(hero.id, me.id))
            return me.id not in overrun_by(hero), not (near and hero.id in self.prey), not near

        chosen = sorted(fight.standing_heroes, key=rank)[: self.targets]
        return [] if self.dispersed else chosen + [h for h in self.helpers(fight, me) if h not in chosen]

    def is_attacking(self, fight: Fight, me: Fighter, hero: int) -> bool:
        return bool(fight.engaged(hero, me.id)) and any(each.id == hero for each in self.victims(fight, me))

    def moves(self, fight: Fight, me: Fighter) -> list[Move]:
        return [LetGo(me.id, me.id) if self.dispersed else Swarming(me.id)]

    def table_moves(self, fight: Fight, me: Fighter, actor: int, member: int | None) -> list[Move]:
        from throng.rules.storyteller.strike import QuickStrike  # it imports this module

        leave = [LetGo(actor, me.id)] if self.dispersed else []
        return [QuickStrike(actor, me.id), QuickStrike(actor, me.id, small=True), *leave]

    def calls(self, fight: Fight, me: Fighter, hero: Fighter) -> list[Move]:
        from throng.rules.storyteller.hero import StorytellerHero  # it imports this module

        return hero.sheet_as(StorytellerHero).called(fight, hero, me.id)

    def hurt(self, scene: Scene, me: Fighter, amount: int, member: int | None = None) -> None:
        """A swarm never soaks."""
        after = self.but(lost=min(self.destroyed_at, self.lost + amount))
        scene.put(me.id, after)
        scene.tell(Thinned(me.id, me.name, amount, after.state if after.state != self.state else "active"))
        if after.dispersed and not self.dispersed:  # a hero turns to whatever is still attacking
            for hero in scene.fight.heroes:
                if hero.aim.target == me.id:
                    scene.update(hero.id, aim=hero.aim.but(target=0))

    def heal(self, scene: Scene, me: Fighter, amount: int, member: int | None = None) -> None:
        healed = min(amount, self.lost)
        scene.put(me.id, self.but(lost=self.lost - healed)._squared())
        scene.tell(Healed(me.id, me.name, healed))

    def _squared(self) -> Self:
        return self.but(lost=min(self.lost, self.destroyed_at), scattered=self.scattered and self.dispersed)

    def settled(self, fight: Fight, was: Sheet | None) -> Procedure[Self]:
        yield from ()
        return self._squared()

    def rested(self, fight: Fight) -> Self:
        return self.but(lost=0, scattered=False, prey=(), dealt=())

    def initiative(self, me: Fighter) -> Procedure[int]:
        yield from ()
        return self.acts_on

    def turn_ended(self, scene: Scene, me: Fighter) -> None:
        for helper in self.helpers(scene.fight, me):
            clear(scene, helper.id, lambda each: each == Helping(swarm=me.id))

    def round_ended(self, scene: Scene, me: Fighter) -> None:
        if self.dealt:
            scene.put(me.id, self.but(dealt=()))
        if self.dispersed and self.standing:
            scatter(scene, scene.fight[me.id])


class Thinned(Event, tag="storyteller-swarm.thinned"):
    levels: int = 0
    became: State = "active"

    pictured: ClassVar[bool] = True

    @property
    def lost(self) -> int:
        return self.levels

    def say(self) -> str:
        became = "" if self.became == "active" else f" {self.became.capitalize()}!"
        return f"{self.name}: {counted(self.levels, 'health level')} lost.{became}"


class Scattered(Event, tag="storyteller-swarm.scattered"):
    def say(self) -> str:
        return f"{self.name}: scattered."


def scatter(scene: Scene, me: Fighter) -> None:
    scene.put(me.id, me.sheet_as(StorytellerSwarm).but(scattered=True))
    scene.tell(Scattered(me.id, me.name))


class LetGo(Move, tag="storyteller-swarm.let-go"):
    """Leave a dispersed swarm to scatter, without waiting for the round to end."""

    swarm: Id = 0

    verb: ClassVar[str] = "Let them go"
    free: ClassVar[bool] = True
    real_dice: ClassVar[bool] = True  # it has none for the app to roll

    def summary(self, fight: Fight) -> str:
        return "Dispersed, and no longer attacking"

    def apply(self, scene: Scene) -> None:
        swarm = scene.active(self.swarm)
        if not swarm.sheet_as(StorytellerSwarm).dispersed:
            raise Refusal(f"{swarm.name}: not yet dispersed.")
        scatter(scene, swarm)


class Threatened(Event, tag="storyteller-swarm.threatened"):
    """The damage rolls alone, for a table that keeps its heroes on paper."""

    rolls: tuple[int, ...] = field((), longest=MOST_HEROES)
    harm: Harm = "lethal"

    def say(self) -> str:
        return f"{self.name}: {listed(self.rolls)} {self.harm}, to dodge or soak."


class Swarming(Move, tag="storyteller-swarm.attack"):
    """The swarm's turn: it strikes each target once, with no attack roll."""

    aimed: tuple[Id, ...] = field(
        (), "Attack", longest=MOST_HEROES, choices=hero_choices, hint="Tick no one to leave it to the rules."
    )
    overrun: bool = field(False, "Count its targets as overrun: difficulty 5")

    verb: ClassVar[str] = "Attack"

    def label(self, fight: Fight) -> str:
        return f"{fight[self.actor].name}: attack"

    def victims(self, fight: Fight) -> list[Fighter]:
        me, standing = fight[self.actor], {hero.id: hero for hero in fight.standing_heroes}
        aimed = [standing[id] for id in dict.fromkeys(self.aimed) if id in standing]
        return aimed or me.sheet_as(StorytellerSwarm).victims(fight, me)

    def apart(self, fight: Fight) -> list[Self]:
        """For the odds: its attack on one hero has no bearing on another."""
        return [self.but(aimed=(hero.id,)) for hero in self.victims(fight)] or [self]

    def toggling(self, fight: Fight, hero: int) -> Self:
        """With one hero added or spared. Past its number of targets, the earliest makes way."""
        me = fight[self.actor]
        swarm, aimed = me.sheet_as(StorytellerSwarm), [each.id for each in self.victims(fight)]
        aimed = ([id for id in aimed if id != hero] or aimed) if hero in aimed else [*aimed, hero]
        helpers = [each.id for each in swarm.helpers(fight, me)]
        too_many = [id for id in aimed if id not in helpers][: -swarm.targets]
        return self.but(aimed=tuple(id for id in aimed if id not in too_many))

    def summary(self, fight: Fight) -> str:
        swarm = fight[self.actor].sheet_as(StorytellerSwarm)
        names = listed(hero.name for hero in self.victims(fight)) or counted(swarm.targets, "target")
        return f"{counted(swarm.pool, 'die', 'dice')} {swarm.harm} → {names}"

    def damage(self, fight: Fight, hero: Fighter | None) -> Procedure[int]:
        pool = Pool("damage", "Damage", GM, fight[self.actor].sheet_as(StorytellerSwarm).pool)
        if hero:
            pool = pool.but(key=f"damage @{hero.id}", purpose=f"Damage to {hero.name}")
        down = self.overrun or (hero and self.actor in overrun_by(hero))
        return roll_levels(fight, pool.but(difficulty=OVERRUN_DIFFICULTY if down else USUAL_DIFFICULTY))

    def run(self, scene: Scene) -> Procedure[None]:
        me = scene.active(self.actor)
        swarm, victims = me.sheet_as(StorytellerSwarm), self.victims(scene.fight)
        swarm.must_act(me)
        if not victims:
            rolls = []
            for _ in range(swarm.targets):
                rolls.append((yield from self.damage(scene.fight, None)))
            return scene.tell(Threatened(me.id, me.name, tuple(rolls), swarm.harm))
        helpers = swarm.helpers(scene.fight, me)
        if sum(hero not in helpers for hero in victims) > swarm.targets:
            most = counted(swarm.targets, "target")
            raise Refusal(f"{me.name}: {most} at once, and any helpers. Edit the swarm to allow more.")
        prey = sorted(victims, key=lambda hero: hero in helpers)[: swarm.targets]
        scene.put(me.id, swarm.but(prey=tuple(hero.id for hero in prey)))
        for hero in victims:
            yield from self.strike(scene, hero)

    def strike(self, scene: Scene, hero: Fighter) -> Procedure[None]:
        swarm = scene.fight[self.actor].sheet_as(StorytellerSwarm)
        scene.engage(hero.id, self.actor)
        damage = yield from self.damage(scene.fight, hero)
        dodge, soak = yield from defend(scene, hero, swarm.harm, damage)
        dodged = min(damage, dodge.successes)
        soaked = min(damage - dodged, soak)
        levels = damage - dodged - soaked
        after = scene.fight[hero.id].sheet_as(Character).losing(levels)
        scene.put(hero.id, after)

        this_turn = levels + sum(each.levels for each in swarm.dealt if each.hero == hero.id)
        if levels:
            others = (each for each in swarm.dealt if each.hero != hero.id and scene.fight.get(each.hero))
            scene.put(self.actor, swarm.but(dealt=(*others, Dealt(hero.id, this_turn))))
        moves = movement(hero, dodge, this_turn)
        if knocks_down(dodge, this_turn):
            overrun(scene, hero.id, self.actor)
        elif moves == "half":
            scene.afflict(hero.id, Slowed())
        scene.tell(
            Swarmed(hero.id, hero.name, damage, dodged, soaked, moves, dodge.botch, not after.standing)
        )
        if levels and swarm.affliction.threatens(scene.fight, hero.id):
            yield from resist(scene, hero, swarm.affliction)
