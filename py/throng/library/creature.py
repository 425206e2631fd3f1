"""A creature as the bestiary keeps it: a foe's figures, and where they come from."""

from collections.abc import Callable
from functools import cache
from typing import ClassVar, Self

from throng.dice.parse import parse
from throng.records import REQUIRED, Record, Refusal, field
from throng.records.plain import dump, load
from throng.records.record import Field, fields
from throng.rules.model import Fight, Fighter, Sheet, named

LONGEST_ORIGIN = 250
LONGEST_NOTES = fields(Fighter)["notes"].longest - LONGEST_ORIGIN - 50  # in a fight, they hold the origin too
ADAPTED = "Changed by hand. Before that: "
ORIGIN = "Figures: "  # begins the last line of a fighter's notes

# What a kind may call the HP of its whole, or of each member.
HP_FIELDS = ("hit_points", "max_hp", "max_vigour", "health")


@cache
def foe_kinds() -> list[type[Sheet]]:
    return [kind for kind in Sheet.kinds() if not kind.is_hero]


def _figures_of(kind: type[Sheet]) -> dict[str, Field]:
    """The fields that a GM gives a new one. The others record what a fight has done to it."""
    return {name: spec for name, spec in fields(kind).items() if spec.label and not spec.later}


def _hp_field(kind: type[Sheet]) -> str:
    return next((name for name in HP_FIELDS if name in figures_of(kind)), "")


figures_of: Callable[[type], dict[str, Field]] = cache(_figures_of)
hp_field: Callable[[type], str] = cache(_hp_field)


def average(dice: str) -> int:
    """As a stat block gives it: rounded down."""
    notation = parse(dice)
    return (notation.least + notation.most) // 2


def fresh(sheet: Sheet) -> Sheet:
    """With no wounds, and no members yet."""
    return type(sheet)(**{name: getattr(sheet, name) for name in figures_of(type(sheet))}).rested(Fight())


class Creature(Record):
    name: str = field("", longest=60, check=named)
    sheet: Sheet = field(REQUIRED)
    member_name: str = field("", longest=60)
    notes: str = field("", longest=LONGEST_NOTES)
    origin: str = field("", longest=LONGEST_ORIGIN)  # where its figures come from

    def check(self) -> None:
        if self.sheet.is_hero:
            raise Refusal(f"{self.name} is a hero, and the bestiary holds foes.")

    @classmethod
    def of(cls, fighter: Fighter) -> Self:
        notes, _, last = fighter.notes.rpartition("\n")
        if not last.startswith(ORIGIN):
            notes, last = fighter.notes, ""
        origin = last.removeprefix(ORIGIN)
        return cls(fighter.name, fresh(fighter.sheet), fighter.member_name, notes, origin)

    def fighter(self) -> Fighter:
        """Its origin goes along, at the end of its notes."""
        notes = "\n".join(filter(None, (self.notes, self.origin and ORIGIN + self.origin)))
        return Fighter(name=self.name, sheet=fresh(self.sheet), member_name=self.member_name, notes=notes)

    def checked(self) -> Self:
        """Refuse now what the loader would refuse later."""
        return load(type(self), dump(self))

    def adapted(self, original: Creature) -> Self:
        """With the original's origin, which says so if the figures are no longer its own."""
        same = self.sheet == original.sheet or original.origin.startswith(ADAPTED) or not original.origin
        return self.but(origin=original.origin if same else (ADAPTED + original.origin)[:LONGEST_ORIGIN])

    @property
    def count(self) -> int | None:
        """How many members, for a kind that counts them."""
        return getattr(self.sheet, "count", None)

    @property
    def defence(self) -> int | None:
        return getattr(self.sheet, "defence", None)

    @property
    def hp(self) -> int | str:
        """Of the whole, or of each member: a number, or dice."""
        hp: int | str = getattr(self.sheet, hp_field(type(self.sheet)), None) or self.sheet.gauge(Fight())[1]
        return parse(hp).plus if isinstance(hp, str) and not parse(hp).terms else hp

    def summary(self) -> str:
        """Its main figures in a line."""
        sheet = self.sheet
        if self.count is not None:
            return f"{sheet.title} of {self.count:,} · {self.hp} HP each · Defence {self.defence}"
        defence = "" if self.defence is None else f"Defence {self.defence}"
        return " · ".join(
            filter(None, (sheet.title, *sheet.badges(Fight()), f"{self.hp} {sheet.unit}", defence))
        )

    def run_as(self, kind: type[Sheet]) -> Self:
        """The same figures as another kind. One member's HP become a lone foe's, and the other way round."""
        if kind is type(self.sheet):
            return self
        if kind.core != self.sheet.core:
            raise Refusal(f"{self.name} cannot be run as a {kind.title}, which is of another core.")
        sheet = self.sheet.recast(kind)
        name = hp_field(kind)
        spec = figures_of(kind).get(name)
        if spec and spec.default is not None and name != hp_field(type(self.sheet)):
            hp = min(spec.high, max(1, average(str(self.hp))))
            sheet = sheet.but(**{name: str(self.hp) if spec.type is str else hp})
        return self.but(sheet=fresh(sheet))


class Creatures(Record):
    """What a link holds."""

    most: ClassVar[int] = 5000

    creatures: tuple[Creature, ...] = field((), longest=most)


class Problem(Record):
    """What an import could not take as it stood."""

    where: str  # as in "Row 4 (Ghoul)"
    cause: str
    left_out: bool = True  # otherwise the creature came in all the same

    def __str__(self) -> str:
        return f"{self.where}{' was left out' * self.left_out}: {self.cause}" if self.where else self.cause
