"""A fight and those in it. What differs between kinds is on their sheets."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Self

from throng.dice.requests import GM, Id, Procedure
from throng.records import REQUIRED, Record, Refusal, field
from throng.records.plain import dump, loader
from throng.records.record import fields
from throng.rules.registry import KINDS, Registered
from throng.rules.words import singular

if TYPE_CHECKING:
    from throng.rules.scene import Command, Move, Scene

MOST_HEROES, MOST_GROUPS, MOST_MEMBERS, MOST_HP = 24, 50, 1000, 99_999

type Core = Literal["d20", "storyteller"]
type Ending = Literal["victory", "defeat", "ended"]


def named(text: str) -> None:
    if not text.strip():
        raise Refusal("A name is needed.")


def armed(weapons: Sequence[object]) -> None:
    if not weapons:
        raise Refusal("At least one weapon is needed.")


class Rulings(Registered, family=True):
    """House rulings that belong together. A fight holds only the sets that its GM has changed."""

    title: ClassVar[str]


class Condition(Registered, family=True):
    """A lasting state. A kind's own conditions override the hooks."""

    member: int | None = field(None, low=0, high=MOST_MEMBERS - 1)
    rounds: int | None = field(
        None, "Rounds", rank=1, low=1, high=999, hint="Leave empty to keep it until removed."
    )
    since: Id = 0  # the rounds run from this fighter's turn

    hinders: ClassVar[bool] = False  # its bearer attacks at disadvantage

    def words(self, fight: Fight) -> str:
        raise NotImplementedError

    def lapsed(self, fight: Fight, bearer: Fighter) -> bool:
        """Whether it has ended by itself."""
        return False

    def moves(self, fight: Fight, bearer: Fighter) -> list[Move]:
        """What its bearer can do about it."""
        return []

    def calls(self, fight: Fight, bearer: Fighter) -> list[Move]:
        """The same, for a player with only a snapshot."""
        return []


class Noted(Condition, tag="noted"):
    """A condition in the GM's own words."""

    name: str = field("", "Condition", longest=40, check=named)

    def words(self, fight: Fight) -> str:
        return self.name


class Glimpse(Record):
    """All that players may see of a foe whose numbers are hidden."""

    state: str
    members: str = ""  # a letter each: Unhurt, Wounded, Fallen or Gone


class Sheet(Registered, family=True):
    """The figures and rules of one kind of hero or foe. Its card is templates/cards/<card>.html."""

    title: ClassVar[str]
    blurb: ClassVar[str]  # shown where a kind is chosen
    card: ClassVar[str]
    core: ClassVar[Core]
    is_hero: ClassVar[bool] = False
    numbered: ClassVar[bool] = False  # its members are told apart by number
    usual_name: ClassVar[str]
    rulings: ClassVar[tuple[type[Rulings], ...]] = ()
    unit: ClassVar[str] = "HP"

    @staticmethod
    def kinds() -> list[type[Sheet]]:
        return [Sheet.find(tag) for tag in KINDS]

    @classmethod
    def presets(cls) -> Sequence[Fighter]:
        """Stock fighters, which the form that adds this kind can start from."""
        return ()

    def recast[S: Sheet](self, kind: type[S]) -> S:
        """The same figures as another kind, wherever that kind has a like field that accepts them."""
        kept = {}
        for name, spec in fields(kind).items():
            if name in self.__dict__ and not (
                spec.more and self.__dict__[name] == fields(type(self))[name].default
            ):
                with suppress(Refusal):
                    kept[name] = loader(spec)(dump(self.__dict__[name]))
        return kind(**kept)

    @property
    def standing(self) -> bool:
        raise NotImplementedError

    @property
    def moves_per_turn(self) -> int:
        """With none, it is still a target but its turn is passed over."""
        return 1

    @property
    def fixed_initiative(self) -> int | None:
        """Its place in the order, where that is listed and never rolled."""
        return None

    def gauge(self, fight: Fight) -> tuple[int, int]:
        """What is left, out of how much."""
        raise NotImplementedError

    def living(self) -> Sequence[int]:
        """The members that can be struck. A lone creature is member 0."""
        return (0,) if self.standing else ()

    def still_living(self, members: tuple[int, ...]) -> tuple[int, ...]:
        return members[:1] if self.standing and members[:1] == (0,) else ()

    def badges(self, fight: Fight) -> list[str]:
        """Passing states to show beside its name."""
        return []

    def glimpse(self, fight: Fight) -> Glimpse:
        left, full = self.gauge(fight)
        hurt = "unhurt" if left >= full else "wounded" if left * 2 > full else "badly wounded"
        return Glimpse(hurt if self.standing else "beaten")

    def veiled(self, fight: Fight) -> Self:
        """What players may have of a foe whose numbers are hidden: a default sheet of its kind, with only
        what they need to choose a target and roll their dice. Nothing else may depend on the real figures.
        """
        raise NotImplementedError

    def timeless(self) -> Self:
        """For a snapshot or a saved party: without whatever it remembers of turns, or of others by id."""
        return self

    def moves(self, fight: Fight, me: Fighter) -> list[Move]:
        """What it can do on its turn, the usual thing first."""
        raise NotImplementedError

    def table_moves(self, fight: Fight, me: Fighter, actor: int, member: int | None) -> list[Move]:
        """What a table that rolls its own attacks can do to this foe, quick entry first."""
        return []

    def calls(self, fight: Fight, me: Fighter, hero: Fighter) -> list[Move]:
        """What a player with only a snapshot of this foe can roll against it, the attack first.

        These moves tell a CallOut and leave the foe as it is. They must work on a veiled sheet.
        """
        raise NotImplementedError

    def edits(self, fight: Fight, me: Fighter, member: int | None) -> list[Command]:
        """The hand edits particular to this kind, for the whole or for one member."""
        return []

    def hurt(self, scene: Scene, me: Fighter, amount: int, member: int | None = None) -> None:
        """Take damage that nothing reduces."""
        raise NotImplementedError

    def heal(self, scene: Scene, me: Fighter, amount: int, member: int | None = None) -> None:
        raise NotImplementedError

    def settled(self, fight: Fight, was: Sheet | None) -> Procedure[Self]:
        """This sheet made whole after it is added or edited; `was` is the sheet that it replaces."""
        yield from ()
        return self

    def rested(self, fight: Fight) -> Self:
        """As it was before the fight began."""
        raise NotImplementedError

    def initiative(self, me: Fighter) -> Procedure[int]:
        raise NotImplementedError

    def turn_began(self, scene: Scene, me: Fighter) -> None:
        """Called as its turn comes round, standing or not."""

    def turn_ended(self, scene: Scene, me: Fighter) -> None:
        """Called as its turn ends."""

    def round_ended(self, scene: Scene, me: Fighter) -> None:
        """Called for every fighter as a round ends."""


class Aim(Record):
    """A hero's last target and weapon."""

    target: Id = 0
    member: int | None = field(None, low=0, high=MOST_MEMBERS - 1)
    weapon: int = field(0, low=0, high=99)


class Fighter(Record):
    """A hero, or a group of foes."""

    id: Id = field(0, low=0)
    name: str = field("", "Name", longest=60, check=named)
    sheet: Sheet = field(REQUIRED, "Sheet")
    member_name: str = field("", "One is called", longest=60, more=True, hint="Empty: from the name.")
    real_dice: bool = field(False, "Rolls real dice", rank=9)
    initiative: int | None = field(None, "Initiative", low=-99, high=999, more=True)
    hidden: bool = field(False, "Not yet revealed", more=True, hint="It takes no turns until revealed.")
    notes: str = field("", "Notes", longest=10_000, more=True)
    fled: bool = False
    conditions: tuple[Condition, ...] = field((), longest=2000)
    aim: Aim = Aim()
    glimpse: Glimpse | None = None  # only in a player's view, where the sheet is veiled

    def asks(self, name: str) -> bool:
        hero = self.sheet.is_hero
        return {"member_name": self.sheet.numbered, "real_dice": hero, "hidden": not hero}.get(name, True)

    @property
    def active(self) -> bool:
        """In the fight now: it is a target."""
        return self.sheet.standing and not (self.fled or self.hidden)

    @property
    def acts(self) -> bool:
        """It takes turns."""
        return self.active and self.sheet.moves_per_turn > 0

    @property
    def roller(self) -> int:
        """Who rolls its dice."""
        return self.id if self.sheet.is_hero else GM

    @property
    def one(self) -> str:
        """What one member is called."""
        return self.member_name or singular(self.name)

    def called(self, member: int | None) -> str:
        return f"{self.one} {member + 1}" if self.sheet.numbered and member is not None else self.name

    def sheet_as[S](self, kind: type[S]) -> S:
        if not isinstance(self.sheet, kind):
            raise Refusal(f"That cannot be done with {self.name}.")
        return self.sheet


class Melee(Record):
    """A hero engaged with some of a group's members."""

    hero: Id
    foe: Id
    members: tuple[int, ...] = field((0,), low=0, high=MOST_MEMBERS - 1)


class Needs(Record):
    """The d20 roll that one fighter needs to hit another, as the table reads it off its own chart."""

    attacker: Id
    target: Id
    number: int = field(10, low=-20, high=60)


_usual: Callable[[type], Any] = cache(lambda kind: kind())


class Fight(Record):
    name: str = field("New fight", "Name", longest=60, check=named)
    core: Core = "d20"
    fighters: tuple[Fighter, ...] = field((), longest=MOST_HEROES + MOST_GROUPS)  # in turn order
    last_id: int = field(0, low=0)
    round: int = field(1, low=1)
    turn: Id = 0  # a fighter's id; 0 while there is no turn order
    spent: int = field(0, low=0)  # moves made this turn
    ended: bool = False
    melees: tuple[Melee, ...] = field((), longest=MOST_HEROES * MOST_GROUPS)
    needs: tuple[Needs, ...] = field((), longest=2 * MOST_HEROES * MOST_GROUPS)
    rulings: tuple[Rulings, ...] = field((), longest=40)

    def check(self) -> None:
        if len(self.heroes) > MOST_HEROES:
            raise Refusal(f"A fight can have {MOST_HEROES} heroes at most.")
        if len(self.groups) > MOST_GROUPS:
            raise Refusal(f"A fight can have {MOST_GROUPS} groups at most.")
        ids = {fighter.id for fighter in self.fighters}
        if len(ids) < len(self.fighters) or not all(0 < each <= self.last_id for each in ids):
            raise Refusal("The fighters' ids are repeated or out of range.")
        if self.turn and self.turn not in ids:
            raise Refusal("The turn belongs to no one in the fight.")
        if not all(each.hero in ids and each.foe in ids for each in self.melees):
            raise Refusal("A melee has someone who is not in the fight.")
        for fighter in self.fighters:
            if fighter.sheet.core != self.core:
                raise Refusal(f"{fighter.name} is not of this fight's core.")

    def __getitem__(self, id: int) -> Fighter:
        for fighter in self.fighters:
            if fighter.id == id:
                return fighter
        raise Refusal("That fighter is no longer in the fight.")

    def get(self, id: int) -> Fighter | None:
        return next((fighter for fighter in self.fighters if fighter.id == id), None)

    @property
    def heroes(self) -> list[Fighter]:
        return [fighter for fighter in self.fighters if fighter.sheet.is_hero]

    @property
    def groups(self) -> list[Fighter]:
        return [fighter for fighter in self.fighters if not fighter.sheet.is_hero]

    @property
    def standing_heroes(self) -> list[Fighter]:
        return [hero for hero in self.heroes if hero.active]

    @property
    def standing_groups(self) -> list[Fighter]:
        return [group for group in self.groups if group.active]

    @property
    def ending(self) -> Ending | None:
        fighting: dict[bool, bool] = {}  # for each side that has anyone on it
        for each in self.fighters:
            if not fighting.get(side := each.sheet.is_hero):
                fighting[side] = each.sheet.standing and not each.fled
        if not all(fighting.values()):
            return "victory" if fighting.get(True, True) else "defeat"
        return "ended" if self.ended else None

    def ruled[R: Rulings](self, kind: type[R]) -> R:
        for rulings in self.rulings:
            if type(rulings) is kind:
                return rulings
        usual: R = _usual(kind)
        return usual

    def with_fighter(self, changed: Fighter) -> Fight:
        return self.but(fighters=tuple([changed if f.id == changed.id else f for f in self.fighters]))

    def engaged(self, hero: int, foe: int) -> tuple[int, ...]:
        """The group's members in melee with the hero."""
        return next((each.members for each in self.melees if each.hero == hero and each.foe == foe), ())


def hero_choices(fight: Fight) -> list[tuple[Any, str]]:
    """For a field that names standing heroes."""
    return [(hero.id, hero.name) for hero in fight.standing_heroes]
