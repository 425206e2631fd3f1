"""A creature as a row of a spreadsheet, in both directions. docs/bestiary.md lists the headings."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import Any

from throng.library import cells
from throng.library.creature import HP_FIELDS, Creature, average, figures_of, foe_kinds, fresh, hp_field
from throng.records import Refusal
from throng.records.plain import TAG, dump, load, shape
from throng.rules.d20.sheet import Weapon
from throng.rules.model import Sheet

# Each column, under the heading that an export gives it, and what else people call it.
HEADINGS = {
    "name": "Name, Creature, Monster, Foe, Enemy, NPC, Creature name, Monster name",
    "kind": "Kind, Group, Group type, Foe kind, Run as",
    "count": "Count, Number, No, Num, Qty, Quantity, How many, Amount, Members, No appearing",
    "hp": "HP, Hit points, HP each, Max HP, HP max, Hits, Health, Health levels, Vigour, Vigor, Hit point",
    "defence": "Defence, Defense, Def, AC, Armor class, Armour class, Armor, Armour",
    "bonus": "Attack, Atk, Att, To hit, Hit, Attack bonus, Hit bonus, To hit bonus, Bonus, AB, Attack mod",
    "damage": "Damage, Dmg, Dam, Damage roll",
    "spread": "Spread, MOD, DOM, MOD or DOM, MOD DOM, DOM MOD",
    "weak": "Weak, Weak to, Weakness, Weaknesses, Vulnerable, Vulnerability, Vulnerabilities, "
    "Damage vulnerabilities",
    "resistant": "Resistant, Resistant to, Resist, Resists, Resistance, Resistances, Damage resistances",
    "immune": "Immune, Immune to, Immunity, Immunities, Damage immunities",
    "attacks": "Attacks, Attacks a turn, Attacks per turn, Attacks per round, Number of attacks, Multiattack",
    "initiative_bonus": "Initiative bonus, Initiative, Init",
    "weapon": "Weapon, Weapon name, Attack name",
    "reach": "Reach",
    "type": "Damage type",
    "member_name": "One is called, Singular",
    "notes": "Notes, Note, Description, Comment, Comments, Remarks, Special, Traits",
    "origin": "Origin, Source",
}
OF_A_WEAPON = ("weapon", "bonus", "damage", "reach", "type")  # these may be numbered: "Damage 2"
OF_THE_CREATURE = ("name", "member_name", "notes", "origin")
ALWAYS_WRITTEN = ("name", "kind", "count", "hp", "defence", "bonus", "damage")
NEVER_ASSUMED = ("count", "defence", "spread", "level")  # a row without one is told what it got
KIND_NAMES = dict.fromkeys(("solo", "lone", "leader", "boss"), "single") | {"berserker": "beast"}

type Column = tuple[str, int]  # what it holds, and for which weapon
type Row = dict[Column, str]


def _bare(words: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", words).casefold()))


@cache
def _known() -> dict[str, str]:
    """Every kind's own figures have columns too, by field name or by label."""
    own = {
        _bare(words): name
        for kind in foe_kinds()
        for name, spec in figures_of(kind).items()
        for words in (spec.label, name)
        if name not in ("weapons", hp_field(kind))
    }
    return own | {_bare(each): name for name, words in HEADINGS.items() for each in words.split(",")}


@cache
def _kinds() -> dict[str, type[Sheet]]:
    named = {_bare(words): kind for kind in foe_kinds() for words in (kind.tag, kind.title)}
    return named | {word: named[tag] for word, tag in KIND_NAMES.items()}


@lru_cache(maxsize=256)
def kind_called(words: str) -> type[Sheet] | None:
    return _kinds().get(_bare(words)) or _kinds().get(_bare(words).removesuffix("s"))


def column_called(heading: str) -> Column | None:
    if len(heading) > 80:
        return None
    for words in (heading, re.sub(r"[(\[].*", "", heading)):  # as in "HP (average)"
        if name := _known().get(_bare(words)):
            return name, 0
    numbered = re.fullmatch(r"(\D+)([1-9]\d?)", _bare(heading))
    if numbered and (name := _known().get(numbered[1])) in OF_A_WEAPON:
        return name, int(numbered[2]) - 1
    return None


def heading_of(column: Column) -> str:
    name, weapon = column
    heading = HEADINGS[name].partition(",")[0] if name in HEADINGS else name.replace("_", " ").capitalize()
    return f"{heading} {weapon + 1}" if weapon else heading


def _kind(row: Row, remarks: list[str]) -> type[Sheet]:
    words = row.get(("kind", 0), "")
    if kind := kind_called(words):
        return kind
    if not cells.is_nothing(words):
        titles = ", ".join(kind.title for kind in foe_kinds())
        raise Refusal(f"“{words[:30]}” is not a kind. The kinds are {titles}.", "kind")
    count = row.get(("count", 0), "")
    several = not cells.is_nothing(count) and _read("mob", "count", count) > 1
    remarks.append(f"No kind is given, so it is {'a mob' if several else 'a single foe'}.")
    return Sheet.find("mob" if several else "single")


@lru_cache(maxsize=4096)  # a sheet's figures repeat. Nothing changes what this gives.
def _read(tag: str, name: str, text: str) -> Any:
    kind = Sheet.find(tag)
    spec = figures_of(kind)[name]
    try:
        if name == hp_field(kind):  # "13 (2d8+4)" is 13, and dice alone are rolled where the kind can
            hp = cells.number(text) if cells.is_number(text) else cells.dice(text)
            return str(hp) if spec.type is str else average(str(hp))
        return cells.dice(text) if name == "spread" else cells.value(spec, text)
    except Refusal as refusal:
        raise Refusal(str(refusal), "sheet", name) from None


def _weapon(given: dict[str, str], usual: Weapon, place: int) -> dict[str, Any]:
    name, bonus = given.get("weapon"), given.get("bonus", "0")
    if worded := re.fullmatch(r"([^\W\d][^\d+\-−]{0,60})([+\-−] ?\d+.*)", bonus):  # as in "Bite +4"
        name, bonus = name or worded[1].strip(" :"), worded[2]
    column = "bonus"
    try:
        weapon = {"name": name or usual.name, "bonus": cells.number(bonus)}
        column = "damage"
        first, *rest = cells.dice(given.get("damage", usual.damage)).split(",")
    except Refusal as refusal:
        raise Refusal(str(refusal), "sheet", "weapons", place, column) from None
    reach = given.get("reach", "melee").lower()
    if distance := re.match(r"(\d{1,4}) ?(ft|feet|')", reach):
        reach = "melee" if int(distance[1]) <= 20 else "ranged"
    first = f"{first} {given['type'].lower()}" if "type" in given else first
    return weapon | {"reach": reach, "damage": ",".join((first, *rest))}


def _plain(row: Row, remarks: list[str]) -> dict[str, Any]:
    kind = _kind(row, remarks)
    figures, hp = figures_of(kind), hp_field(kind)
    sheet: dict[str, Any] = {TAG: kind.tag}
    creature: dict[str, Any] = {"name": "", "sheet": sheet}
    weapons: dict[int, dict[str, str]] = {}
    asides = []
    for (name, place), text in row.items():
        if name in OF_THE_CREATURE:
            creature[name] = text if name == "notes" else " ".join(text.split())
            continue
        name, text = hp if name == "hp" else name, unicodedata.normalize("NFKC", text)
        if name == "kind" or (
            cells.is_nothing(text) and not (name in figures and shape(figures[name].type)[1])
        ):
            continue
        if name in OF_A_WEAPON and "weapons" in figures:
            weapons.setdefault(place, {})[name] = text
        elif name in figures:
            sheet[name] = _read(kind.tag, name, text)
        elif (name, text) != ("count", "1"):
            heading = heading_of((name or "hp", place))
            asides.append(f"{heading}: {text}")
            remarks.append(f"Its kind has no use for {heading}, so that is kept in its notes.")
    if asides:
        creature["notes"] = "\n".join(filter(None, (creature.get("notes"), *asides)))
    if hp and hp not in sheet and figures[hp].default is not None:
        raise Refusal("It is needed.", "sheet", hp)
    if "weapons" in figures:
        usual = figures["weapons"].default[0]
        given = [weapons[place] for place in sorted(weapons)] or [{}]
        sheet["weapons"] = [_weapon(each, usual, place) for place, each in enumerate(given)]
        if not all("damage" in each for each in given):
            remarks.append(f"No Damage is given, so it is {usual.damage}.")
    for name in NEVER_ASSUMED:
        if name in figures and name not in sheet and not (name == "level" and hp in sheet):
            remarks.append(f"No {heading_of((name, 0))} is given, so it is {figures[name].default}.")
    return creature


def creature_in(row: Row) -> tuple[Creature, list[str]]:
    """The creature, and what had to be assumed or left aside. A refusal names the column."""
    remarks: list[str] = []
    try:
        creature = load(Creature, _plain(row, remarks))
    except Refusal as refusal:
        match refusal.path:
            case ("sheet", "weapons", int(place), str(name)):
                column = "weapon" if name == "name" else name, place
            case ("sheet", str(name), *_) | (str(name),):
                column = "hp" if name in HP_FIELDS else name, 0
            case _:
                raise
        raise Refusal(f"{heading_of(column)}: {refusal}") from None
    return creature.but(sheet=fresh(creature.sheet)), remarks


def _cells_of(creature: Creature) -> Iterator[tuple[Column, str]]:
    sheet, kind = creature.sheet, type(creature.sheet)
    yield ("kind", 0), kind.title
    for name in OF_THE_CREATURE:
        yield (name, 0), getattr(creature, name)
    for name, spec in figures_of(kind).items():
        value = getattr(sheet, name)
        if name == "weapons":
            for place, weapon in enumerate(value):
                yield ("weapon", place), weapon.name
                yield ("bonus", place), str(weapon.bonus)
                yield ("damage", place), weapon.damage
                yield ("reach", place), weapon.reach
        elif name == hp_field(kind):
            yield ("hp", 0), cells.dice(cells.written(value))  # to a member, "13 (2d8+4)" means the dice
        elif name in NEVER_ASSUMED or dump(value) != dump(spec.default):
            yield (name, 0), cells.written(value)


def table_of(creatures: Sequence[Creature]) -> list[list[str]]:
    """The headings, then a row for each creature. Columns that none of them needs are left out."""
    rows = [{column: text for column, text in _cells_of(each) if text} for each in creatures]
    used = dict.fromkeys([*((name, 0) for name in ALWAYS_WRITTEN), *(each for row in rows for each in row)])
    ranks = {name: at for at, name in enumerate(HEADINGS)}
    columns = sorted(used, key=lambda each: (each[1], ranks.get(each[0], len(ranks))))
    return [list(map(heading_of, columns)), *([row.get(each, "") for each in columns] for row in rows)]
