"""A Storyteller hero's figures, health track and own rolls."""

from typing import ClassVar, Literal, Self

from throng.dice.notation import Notation, Term, signed
from throng.dice.pool import WITH_WILLPOWER, Pool, Score
from throng.dice.requests import Procedure, ask
from throng.dice.roll import roll
from throng.records import Record, Refusal, field
from throng.rules.events import Healed, Hurt
from throng.rules.model import Fight, Fighter, Sheet, armed, named
from throng.rules.scene import Scene
from throng.rules.storyteller.conditions import Resolved, Slowed, clear
from throng.rules.storyteller.core import MOST_DICE, Harm, StorytellerRulings, StorytellerSheet
from throng.rules.words import counted

# Each box of the health track, with its penalty in dice. The last has none: its hero cannot act.
TRACK = (
    ("Bruised", 0),
    ("Hurt", -1),
    ("Injured", -1),
    ("Wounded", -2),
    ("Mauled", -2),
    ("Crippled", -5),
    ("Incapacitated", 0),
)
LEVELS = len(TRACK)

type Size = Literal["small", "large", "area"]


class Weapon(Record):
    name: str = field("Fists", "Weapon", longest=40, check=named, narrow=True)
    pool: int = field(5, "Attack pool", low=1, high=MOST_DICE)
    difficulty: int = field(6, "Difficulty", low=2, high=10)
    damage: int = field(3, "Damage pool", low=0, high=MOST_DICE)
    size: Size = field(
        "small",
        "Class",
        hint="Small: fists, knives, pistols, rifles; always 1 level. "
        "Large: staves, swords, shotguns, submachine guns. Area: explosions, fire, wind.",
    )
    ranged: bool = field(False, "Ranged")
    specialty: bool = field(False, "Specialty: 10s count twice")

    def __str__(self) -> str:
        damage = "1 level" if self.size == "small" else f"damage {self.damage}"
        return f"{self.name} ({self.size}): pool {self.pool}, difficulty {self.difficulty}, {damage}"


class Character(StorytellerSheet):
    initiative_rating: int = field(5, "Initiative rating", low=0, high=MOST_DICE)
    stamina: int = field(2, "Stamina", low=1, high=MOST_DICE)
    dodge: int = field(4, "Dodge pool", low=1, high=MOST_DICE)
    get_up: int = field(4, "Get-up pool", low=1, high=MOST_DICE)
    soak_bashing: int = field(2, "Soak, bashing", low=0, high=MOST_DICE)
    soak_lethal: int = field(0, "Soak, lethal", low=0, high=MOST_DICE)
    willpower: int = field(5, "Willpower", low=0, high=10)
    spent: int = field(0, "Willpower spent", low=0, high=10, later=True)
    lost: int = field(0, "Health levels lost", low=0, high=LEVELS, later=True)
    weapons: tuple[Weapon, ...] = field((Weapon(),), "Weapons", longest=20, check=armed)
    dodge_specialty: bool = field(False, "Specialty in dodging", more=True)
    get_up_specialty: bool = field(False, "Specialty in getting up", more=True)
    exposed: tuple[str, ...] = ()  # the afflictions already rolled against in this fight

    is_hero: ClassVar[bool] = True
    track: ClassVar[tuple[tuple[str, int], ...]] = TRACK

    @property
    def standing(self) -> bool:
        return self.lost < LEVELS

    @property
    def state(self) -> str:
        return TRACK[self.lost - 1][0] if self.lost else "Unhurt"

    @property
    def penalty(self) -> int:
        return TRACK[self.lost - 1][1] if self.lost else 0

    @property
    def willpower_left(self) -> int:
        return max(0, self.willpower - self.spent)

    def soak(self, harm: Harm) -> int:
        return self.soak_lethal if harm == "lethal" else self.soak_bashing

    def weapon(self, place: int) -> Weapon:
        if not 0 <= place < len(self.weapons):
            raise Refusal("That weapon is gone.")
        return self.weapons[place]

    def wounded(self, fight: Fight, pool: Pool) -> Pool:
        """An attack, dodge or get-up pool, less the wound penalty."""
        fewest = min(max(1, pool.count), fight.ruled(StorytellerRulings).fewest_dice)
        why = f"{signed(self.penalty)} {self.state.lower()}" if self.penalty else ""
        return pool.but(count=max(fewest, pool.count + self.penalty), why=why)

    def losing(self, levels: int) -> Self:
        return self.but(lost=min(LEVELS, self.lost + levels))

    def gauge(self, fight: Fight) -> tuple[int, int]:
        return LEVELS - self.lost, LEVELS

    def veiled(self, fight: Fight) -> Self:
        return type(self)(lost=0 if self.standing else LEVELS)

    def hurt(self, scene: Scene, me: Fighter, amount: int, member: int | None = None) -> None:
        after = self.losing(amount)
        scene.put(me.id, after)
        scene.tell(Hurt(me.id, me.name, amount, self.standing and not after.standing))

    def heal(self, scene: Scene, me: Fighter, amount: int, member: int | None = None) -> None:
        healed = min(amount, self.lost)
        scene.put(me.id, self.but(lost=self.lost - healed))
        scene.tell(Healed(me.id, me.name, healed))

    def settled(self, fight: Fight, was: Sheet | None) -> Procedure[Self]:
        yield from ()
        if self.spent > self.willpower:
            points = counted(self.willpower, "point")
            raise Refusal(f"That is more than the hero's {points}.", "fighter", "sheet", "spent")
        return self

    def rested(self, fight: Fight) -> Self:
        return self.but(lost=0, spent=0, exposed=())

    def initiative(self, me: Fighter) -> Procedure[int]:
        dice = Notation((Term(1, 10, 1),), self.initiative_rating)
        return roll(f"initiative @{me.id}", f"{me.name}: initiative", me.roller, dice)

    def round_ended(self, scene: Scene, me: Fighter) -> None:
        clear(scene, me.id, lambda each: isinstance(each, Slowed))


def roll_own(scene: Scene, pool: Pool) -> Procedure[Score]:
    """A hero's roll that can botch. Willpower is spent if it was declared, or is chosen before the throw."""
    hero = scene.fight[pool.who]
    sheet = hero.sheet_as(Character)
    if not (pool.willpower or (sheet.willpower_left and Resolved() in hero.conditions)):
        score = yield from ask(pool.but(offers_willpower=sheet.willpower_left > 0))
        if score.instead != WITH_WILLPOWER:
            return score
    if not sheet.willpower_left:
        raise Refusal(f"{hero.name} has no Willpower left.")
    score = yield from ask(pool.but(key=f"{pool.key} willpower", willpower=True))
    if not score.instead:
        scene.put(hero.id, sheet.but(spent=sheet.spent + 1))
        clear(scene, hero.id, lambda each: isinstance(each, Resolved))
    return score
