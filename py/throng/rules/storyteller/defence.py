"""A hero under a swarm's attack: dodge, soak, movement and affliction."""

from typing import Literal

from throng.dice.decisions import Choice
from throng.dice.pool import Pool, Score
from throng.dice.requests import Procedure, ask
from throng.records import Record, field
from throng.rules.model import Fight, Fighter, Noted
from throng.rules.scene import Event, Scene
from throng.rules.storyteller.character import Character, roll_own
from throng.rules.storyteller.conditions import Slowed, overrun_by
from throng.rules.storyteller.core import MOST_DICE, Harm, StorytellerRulings, roll_levels
from throng.rules.words import counted

OVERRUN_PAST = 3  # health levels from one swarm in one turn

type Movement = Literal["normal", "half", "overrun"]

MOVEMENTS = {"normal": "full move", "half": "half move", "overrun": "overrun"}


def knocks_down(dodge: Score, levels_this_turn: int) -> bool:
    return dodge.botch or levels_this_turn > OVERRUN_PAST


def movement(hero: Fighter, dodge: Score, levels_this_turn: int) -> Movement:
    """Dodging one swarm does not undo being slowed by another."""
    if overrun_by(hero) or knocks_down(dodge, levels_this_turn):
        return "overrun"
    return "normal" if dodge.successes and Slowed() not in hero.conditions else "half"


def defend(scene: Scene, hero: Fighter, harm: Harm, damage: int | None) -> Procedure[tuple[Score, int]]:
    """The dodge and the soak successes. Where the damage is not known, the soak is always rolled."""
    fight, sheet, whose = scene.fight, hero.sheet_as(Character), "" if damage is None else hero.name
    rulings = fight.ruled(StorytellerRulings)
    dodging = Pool(f"dodge @{hero.id}", "Dodge", hero.id, sheet.dodge, rulings.dodge_difficulty, whose=whose)
    dodging = sheet.wounded(fight, dodging.but(specialty=sheet.dodge_specialty, decline="No dodge"))
    soaking = Pool(f"soak @{hero.id}", "Soak", hero.id, sheet.soak(harm), whose=whose)
    dodges, soaks = not overrun_by(hero), True
    if dodges and soaking.count and damage != 0 and rulings.defence == "either":
        soaks = yield from _soaks_instead(hero, dodging, soaking)
        dodges, dodging = not soaks, dodging.but(decline="")
    dodge = (yield from roll_own(scene, dodging)) if dodges else Score()
    soaks = soaks and (damage is None or damage > dodge.successes)
    return dodge, (yield from roll_levels(fight, soaking)) if soaks else 0


def _soaks_instead(hero: Fighter, dodging: Pool, soaking: Pool) -> Procedure[bool]:
    """Left to the app, a hero takes the bigger pool, and dodges on a tie."""
    options = tuple(f"{pool.purpose}, {counted(pool.count, 'die', 'dice')}" for pool in (dodging, soaking))
    usual = int(soaking.count > dodging.count)
    choice = Choice(f"defence @{hero.id}", f"{hero.name}: dodge or soak?", hero.id, options, usual, False)
    return (yield from ask(choice)) == 1


class Swarmed(Event, tag="storyteller.swarmed"):
    """One attack on one hero."""

    damage: int = 0
    dodged: int = 0
    soaked: int = 0
    movement: Movement = "half"
    botch: bool = False
    down: bool = False

    @property
    def lost(self) -> int:
        return self.damage - self.dodged - self.soaked

    def say(self) -> str:
        cuts = "".join(f" − {n} {how}" for n, how in ((self.dodged, "dodged"), (self.soaked, "soaked")) if n)
        taken = (f"{self.damage}{cuts} = " if cuts else "") + counted(self.lost, "level")
        state = "incapacitated" if self.down else MOVEMENTS[self.movement]
        return f"{self.name}: {'botch, ' * self.botch}{taken}, {state}."


class Affliction(Record):
    """Venom, disease or allergy. Without a name there is none."""

    name: str = field("", "Affliction", longest=40, more=True, hint="Venom, disease or allergy, if any.")
    rating: int = field(1, "Its rating, in levels", low=0, high=10, more=True)
    difficulty: int = field(6, "Its difficulty", low=2, high=10, more=True)
    extra: int = field(0, "Its extra damage dice", low=0, high=MOST_DICE, more=True)

    def __bool__(self) -> bool:
        return bool(self.name.strip())

    def __str__(self) -> str:
        return f"{self.name}: rating {self.rating}, difficulty {self.difficulty}" if self else ""

    def threatens(self, fight: Fight, hero: int) -> bool:
        return bool(self) and self.name.casefold() not in fight[hero].sheet_as(Character).exposed


class Afflicted(Event, tag="storyteller.afflicted"):
    affliction: str = ""
    levels: int | None = None  # none if it was resisted
    down: bool = False

    @property
    def lost(self) -> int:
        return self.levels or 0

    def say(self) -> str:
        if self.levels is None:
            return f"{self.name} resists {self.affliction}."
        taken = f": {counted(self.levels, 'more level')}" if self.levels else ""
        return f"{self.name} suffers {self.affliction}{taken}{', incapacitated' if self.down else ''}."


def resist(scene: Scene, hero: Fighter, affliction: Affliction) -> Procedure[None]:
    """The one Stamina roll that a hero makes against this affliction in a fight."""
    stamina, purpose = hero.sheet_as(Character).stamina, f"Resist {affliction.name}"
    pool = Pool(f"stamina @{hero.id}", purpose, hero.id, stamina, affliction.difficulty, why="Stamina")
    resisted = (yield from roll_own(scene, pool.but(whose=hero.name))).successes
    before = scene.fight[hero.id].sheet_as(Character)
    after = before.losing(0 if resisted else affliction.rating)
    scene.put(hero.id, after.but(exposed=(*before.exposed, affliction.name.casefold())))
    if not resisted:
        scene.afflict(hero.id, Noted(name=affliction.name))
    levels, down = None if resisted else affliction.rating, before.standing and not after.standing
    scene.tell(Afflicted(hero.id, hero.name, affliction.name, levels, down))
