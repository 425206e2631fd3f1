"""Damage: its parts and types, criticals, and what a target makes of it."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import ClassVar, Literal

from throng.dice.decisions import Choice
from throng.dice.notation import Notation
from throng.dice.parse import parse
from throng.dice.requests import GM, Procedure, ask
from throng.dice.roll import roll
from throng.records import Record, Refusal, field
from throng.rules.model import MOST_HP, Rulings

type Critical = Literal["choose", "doubled", "maximum", "dice twice", "off"]

MOST_PARTS = 6

# Words that say what a weapon is, beside its damage type. "Non" or "un" before one says that it is not.
QUALITIES = {
    "magic": "magic",
    "magical": "magic",
    "silver": "silvered",
    "silvered": "silvered",
    "adamantine": "adamantine",
}


class D20Rulings(Rulings, tag="d20.rulings"):
    criticals: Critical = field(
        "choose",
        "On a natural 20",
        choices={
            "choose": "The player chooses: doubled or maximum",
            "doubled": "Double the total",
            "maximum": "Maximum damage",
            "dice twice": "Roll the dice twice (5e)",
            "off": "No criticals",
        },
        hint="Where the player chooses, foes and one-tap rolls double the total.",
    )
    saved_percent: int = field(50, "Area damage after a save, %", low=0, high=100)

    title: ClassVar[str] = "The d20 core"


class Part(Record):
    """Damage of one type."""

    amount: int
    type: str = ""


type Damage = tuple[Part, ...]


def damage_type(words: str) -> str:
    return " ".join(words.casefold().split()).removesuffix("damage").strip()


def _qualified(type: str) -> tuple[str, set[str], set[str]]:
    """A type without its qualities, the qualities that it has, and those that it is said to lack."""
    plain, has, lacks = [], set(), set()
    for word in damage_type(type).split():
        if word in QUALITIES:
            has.add(QUALITIES[word])
        elif denied := QUALITIES.get(word.removeprefix("non").removeprefix("un").removeprefix("-")):
            lacks.add(denied)
        else:
            plain.append(word)
    return " ".join(plain), has, lacks


@lru_cache(maxsize=1024)
def covers(listed: tuple[str, ...], type: str) -> bool:
    """Whether a list takes in a type: "slashing" takes in magic slashing, and "nonmagical slashing" not."""
    plain, has, _ = _qualified(type)
    return any(
        (its == plain if its else bool(needs or bars)) and needs <= has and not bars & has
        for its, needs, bars in map(_qualified, listed)
    )


def bounded(notation: Notation) -> Notation:
    if max(notation.most, -notation.least) > MOST_HP:
        raise Refusal(f"These dice can pass {MOST_HP:,}, which is the limit.")
    return notation


@lru_cache(maxsize=256)
def damage_dice(text: str) -> tuple[Notation, ...]:
    """The parts of "1d8+2 slashing, 1d6 fire", each labelled with its type."""
    pieces = text.split(",")
    if len(pieces) > MOST_PARTS:
        raise Refusal(f"Damage can have {MOST_PARTS} parts at most.")
    parts: list[Notation] = []
    for before, piece in zip(("", *pieces), pieces, strict=False):
        if before[-1:].isdecimal() and piece[:1].isdecimal() and piece.split()[0].isdecimal():
            raise Refusal("A comma parts two kinds of damage. Write a number without one.")
        try:
            part = bounded(parse(piece))
        except Refusal as refusal:
            raise Refusal(f"Part {len(parts) + 1}. {refusal}" if pieces[1:] else str(refusal)) from None
        parts.append(part.but(label=damage_type(part.label)))
    return tuple(parts)


def with_extra(parts: tuple[Notation, ...], extra: Iterable[Notation]) -> tuple[Notation, ...]:
    """Extra dice join the first part, unless they have a type of their own."""
    for more in extra:
        joins = not more.label or covers((more.label,), parts[0].label)
        parts = (parts[0].adding(more), *parts[1:]) if joins else (*parts, more)
    return parts


def raised(parts: Sequence[Notation], amount: int) -> tuple[Notation, ...]:
    """A flat bonus joins the first part."""
    return (parts[0].but(plus=parts[0].plus + amount), *parts[1:]) if amount else tuple(parts)


def critical_rule(rule: Critical, who: int) -> Procedure[Critical]:
    if rule != "choose":
        return rule
    if who == GM:
        return "doubled"
    choice = Choice("critical", "Critical hit", who, ("Double the total", "Maximum damage"), default=0)
    return "maximum" if (yield from ask(choice)) else "doubled"


def roll_damage(
    parts: Sequence[Notation],
    who: int,
    critical: Critical = "off",
    key: str = "damage",
    purpose: str = "Damage",
) -> Procedure[Damage]:
    damage = []
    for dice in parts:
        if critical == "maximum":
            amount = dice.most
        else:
            thrown = dice.dice_times(2) if critical == "dice twice" else dice
            typed = f"{purpose} ({dice.label})" if dice.label and len(parts) > 1 else purpose
            amount = yield from roll(
                key, f"{typed} (to double)" if critical == "doubled" else typed, who, thrown
            )
        damage.append(Part(max(0, amount) * (2 if critical == "doubled" else 1), dice.label))
    return tuple(damage)


def total(damage: Damage) -> int:
    return sum([part.amount for part in damage])


def lessened(damage: Damage, share: int) -> Damage:
    """The damage cut down to a share. The loss comes off the first part, then the next."""
    loss, parts = total(damage) - share, []
    for part in damage:
        cut = min(loss, part.amount)
        parts.append(Part(part.amount - cut, part.type) if cut else part)
        loss -= cut
    return tuple(parts)


def by_type(damage: Damage) -> dict[str, int]:
    amounts: dict[str, int] = {}
    for part in damage:
        amounts[part.type] = amounts.get(part.type, 0) + part.amount
    return amounts


def after_save(damage: Damage, percent: int) -> Damage:
    """A share of the total, rounded down once, with each part cut alike."""
    shares = [part.amount * percent // 100 for part in damage]
    spare = total(damage) * percent // 100 - sum(shares)
    for at, part in enumerate(damage):
        if spare and part.amount * percent % 100:
            shares[at], spare = shares[at] + 1, spare - 1
    return tuple(Part(share, part.type) for share, part in zip(shares, damage, strict=True))
