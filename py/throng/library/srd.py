"""Monsters in the JSON of the 5e SRD API. What Throng does not model goes into a creature's notes."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

from throng.library import cells
from throng.library.creature import LONGEST_NOTES, Creature, Problem, average, fresh
from throng.records import Refusal
from throng.records.plain import TAG, load, parse_json
from throng.records.record import fields
from throng.rules.d20.routines import weapon_key
from throng.rules.foes.single import Single
from throng.rules.words import listed

type Data = dict[str, Any]

ORIGIN = "Imported from a 5e stat block."
RESPONSES = {"weak": "vulnerabilities", "resistant": "resistances", "immune": "immunities"}
OTHER_POWERS = ("special_abilities", "bonus_actions", "reactions", "legendary_actions")
COUNTS = dict(zip(("two", "three", "four", "five", "six", "seven", "eight"), range(2, 9), strict=True))

_TO_HIT = re.compile(r"([+-]) ?(\d{1,2}) to hit|Attack Roll: ([+-])(\d{1,2})")
_AMOUNT = r"(\d{1,5})(?: \(([^()]{1,40})\))? (\w{1,20}) damage"
_OPENING = re.compile(rf"{_AMOUNT}(?:,? plus {_AMOUNT})?")
_PLAIN_MULTIATTACK = re.compile(
    r"[\w ]{1,60} makes \w+ [\w ]{0,30}attacks(: (,? ?(and )?\w+ with its \w+){1,8})?\.?"
)
_AT_HALF = re.compile(rf"or {_AMOUNT} if the swarm (?:has half of its hit points|is bloodied)")


def _text(data: Data, key: str) -> str:
    value = data.get(key)
    return " ".join(value.split()) if type(value) is str else ""


def _items(data: Any, key: str) -> list[Any]:
    value = data.get(key) if type(data) is dict else None
    return value if type(value) is list else []


def _records(data: Any, key: str) -> list[Data]:
    return [each for each in _items(data, key) if type(each) is dict]


def _name(value: Any) -> str:
    """Of a reference such as {"name": "Fire"}, or of plain text."""
    return _text(value if type(value) is dict else {"name": value}, "name")


def _whole(value: Any, what: str) -> int:
    if value is None:
        raise Refusal(f"It has no {what}.")
    try:
        return cells.number(str(value))
    except Refusal as refusal:
        raise Refusal(f"{what}: {refusal}") from None


def _defence(monster: Data, asides: list[str]) -> int:
    """With its armour and shield on, but with no spell cast."""
    classes = _records(monster, "armor_class")
    if not classes:
        return _whole(monster.get("armor_class"), "armor_class")
    usual = [each for each in classes if each.get("type") not in ("spell", "condition")] or classes[:1]
    for each in classes[:10]:
        if each not in usual:
            asides.append(
                f"Armour: {each.get('value')} with {_name(each.get(each['type'])) or each['type']}."
            )
    return max(_whole(each.get("value"), "armor_class") for each in usual)


def _bonus(action: Data) -> int | None:
    """None if the action is no attack. Some that are none still have an attack_bonus of 0."""
    stated = _TO_HIT.search(_text(action, "desc"))
    if action.get("attack_bonus") or (action.get("attack_bonus") == 0 and action.get("damage")):
        return _whole(action["attack_bonus"], "attack_bonus")
    return int("".join(filter(None, stated.groups()))) if stated else None


def _hit(action: Data) -> str:
    return _text(action, "desc").lower().partition("hit:")[2].strip()


def _part(amount: str, dice: str | None, type: str) -> str:
    return f"{cells.dice(dice or amount)} {type}"


def _damage(action: Data) -> list[str]:
    """What every hit deals: not what needs a failed save, comes later, or needs two hands."""
    hit = _hit(action)
    parts: list[str] = []
    for part in _records(action, "damage"):
        part = next(iter(_records(part.get("from"), "options") or _records(part, "from")), part)
        dice, type = cells.dice(_text(part, "damage_dice")), _name(part.get("damage_type")).lower()
        certain = not hit or not parts or re.search(rf"plus [^.]{{0,30}}{re.escape(type)}", hit[:400])
        if dice and certain and "dc" not in part:
            parts.append(f"{dice} {type}".strip())
    if not parts and (opening := _OPENING.match(hit)):
        parts = [_part(*opening.groups()[at : at + 3]) for at in (0, 3) if opening[at + 1]]
    return parts


def _weapon(action: Data, in_routine: bool) -> Data | None:
    """An attack that only grapples is kept where a routine makes it, so that it is still rolled."""
    bonus, damage = _bonus(action), _damage(action) or ["0"] * in_routine
    if bonus is None or not damage:
        return None
    reach = "ranged" if _text(action, "desc").startswith("Ranged") else "melee"
    return {"name": _name(action)[:60], "bonus": bonus, "reach": reach, "damage": ", ".join(damage)}


def _routines(multiattack: Data, attacks: set[str], asides: list[str]) -> list[Counter[str]]:
    """How often it makes each attack in a turn, for each of its choices: the longest first."""
    options = multiattack.get("action_options")
    choices = _records(options.get("from") if type(options) is dict else None, "options") or [{}]
    routines: list[Counter[str]] = []
    for choice in choices[:20]:
        routine: Counter[str] = Counter()
        for step in (*_records(multiattack, "actions")[:20], *(_records(choice, "items") or [choice])):
            if (name := weapon_key(_text(step, "action_name"))) in attacks:
                try:
                    routine[name] += average(str(step.get("count", 1)))
                except Refusal:  # as in "Number of Heads"
                    routine[name] += 1
                    asides.append("Attacks a turn: the stat block gives no number, so set it by hand.")
        if not any(routine <= other for other in routines) and +routine:
            routines.append(+routine)
    return sorted(routines, key=Counter.total, reverse=True)


def _written(routines: list[Counter[str]], weapons: list[Data]) -> str:
    """As many routines as a sheet has room for. A foe with one weapon needs none."""
    names = {weapon_key(each["name"]): each["name"].partition("(")[0].strip() for each in reversed(weapons)}
    written = [
        ", ".join(f"{count} {names.get(key, key)}".removeprefix("1 ") for key, count in routine.items())
        for routine in routines
    ]
    while len("; ".join(written)) > fields(Single)["routines"].longest:
        written.pop()
    return "; ".join(written) if weapons[1:] else ""


def _responses(monster: Data, sheet: Data, asides: list[str]) -> None:
    for name, key in RESPONSES.items():
        types = sheet[name] = []
        for entry in map(str.lower, map(_name, _items(monster, f"damage_{key}"))):
            if mundane := cells.mundane(entry):
                types += mundane
            elif entry.isalpha():
                types.append(entry)
            else:
                asides.append(f"Conditional {key}: {entry}.")


def _described(power: Data) -> str:
    usage = power.get("usage")
    limit = ""
    if type(usage) is dict:
        least = f"{usage['min_value']}+" if "min_value" in usage else ""
        limit = f" ({' '.join(map(str, filter(None, (usage.get('times'), usage.get('type'), least))))})"
    return f"{_name(power)}{limit}: {_text(power, 'desc')}"


def _plainly_modelled(action: Data) -> bool:
    """A hit deals its damage, and does no more."""
    rest = _AT_HALF.sub("", _OPENING.sub("", _hit(action), count=1)).removesuffix("or fewer.")
    return not rest.strip(" ,.") and not action.get("usage")


def _notes(asides: list[str]) -> str:
    """If they will not all fit, the longest are cut short, so that each is still named."""
    room = LONGEST_NOTES
    while len(notes := "\n".join(["Not modelled:", *asides])) > LONGEST_NOTES and room > 40:
        room = room * 3 // 4
        asides = [each if len(each) <= room else f"{each[: room - 1]}…" for each in asides]
    return notes if asides else ""


def _creature(monster: Any) -> tuple[Creature, list[str]]:
    if type(monster) is not dict:
        raise Refusal("It is not a monster.")
    if monster.keys() <= {"index", "name", "url"} and "url" in monster:
        raise Refusal("It is an entry of the API's index, with no figures. Import the monster itself.")
    asides: list[str] = []
    sheet: Data = {TAG: "single", "max_hp": _whole(monster.get("hit_points"), "hit_points")}
    sheet["defence"] = _defence(monster, asides)
    sheet["initiative_bonus"] = _whole(monster.get("dexterity", 10), "dexterity") // 2 - 5
    _responses(monster, sheet, asides)

    actions = _records(monster, "actions")
    multiattack = next((each for each in actions if weapon_key(_name(each)) == "multiattack"), {})
    routines = _routines(
        multiattack, {weapon_key(_name(a)) for a in actions if _bonus(a) is not None}, asides
    )
    usual, used = routines[0] if routines else Counter(), {key for each in routines for key in each}
    armed = [
        (action, weapon)
        for action in actions
        if (weapon := _weapon(action, weapon_key(_name(action)) in used))
    ]
    # The one that it uses most comes first.
    armed.sort(key=lambda pair: (pair[1]["damage"] == "0", -usual[weapon_key(pair[1]["name"])]))
    stated = re.search(rf"makes ({'|'.join(COUNTS)}) ", _text(multiattack, "desc"))
    sheet["attacks"] = usual.total() or (COUNTS[stated[1]] if stated else 1)
    sheet["weapons"] = [weapon for _, weapon in armed] or [{"name": "No damaging attack", "damage": "0"}]
    sheet["routines"] = _written(routines, sheet["weapons"])
    if _text(monster, "type").lower().startswith("swarm") or "Swarm" in map(
        _name, _items(monster, OTHER_POWERS[0])
    ):
        sheet[TAG] = "swarm-5e"
        if armed and (weaker := _AT_HALF.search(_hit(armed[0][0]))):
            sheet["weaker_damage"] = _part(*weaker.groups())

    modelled = {id(action) for action, _ in armed if _plainly_modelled(action)}
    if _PLAIN_MULTIATTACK.fullmatch(_text(multiattack, "desc")) and (
        stated and COUNTS[stated[1]] == sheet["attacks"]
    ):
        modelled.add(id(multiattack))
    powers = [each for each in actions if id(each) not in modelled]
    asides += map(_described, (*powers, *(each for key in OTHER_POWERS for each in _records(monster, key))))
    if conditions := list(map(_name, _items(monster, "condition_immunities"))):
        asides.append(f"Condition immunities: {', '.join(conditions).lower()}.")
    plain = {"name": _name(monster), "sheet": sheet, "notes": _notes(asides), "origin": ORIGIN}
    try:
        creature = load(Creature, plain)
    except Refusal as refusal:
        raise Refusal(f"{' '.join(map(str, refusal.path)).removeprefix('sheet ')}: {refusal}") from None
    return creature.but(sheet=fresh(creature.sheet)), [re.split(r"[:(]", each)[0].strip() for each in asides]


class Monsters:
    """One monster, a list of them, or a page of the API's results."""

    def __init__(self, text: str) -> None:
        data = parse_json(text)
        if type(data) is dict and "fights" in data and "format" in data:
            raise Refusal("This is a Throng export. Open it with “Import fights” on the home screen.")
        self.monsters: list[Any] = data if type(data) is list else _items(data, "results") or [data]

    def __len__(self) -> int:
        return len(self.monsters)

    def __iter__(self) -> Iterator[Creature | Problem]:
        for number, monster in enumerate(self.monsters, 1):
            name = _name(monster)[:60].encode(errors="replace").decode() if type(monster) is dict else ""
            try:
                creature, unmodelled = _creature(monster)
            except Refusal as refusal:
                yield Problem(f"Monster {number}{name and f' ({name})'}", str(refusal))
                continue
            yield creature
            if unmodelled:
                yield Problem(
                    name, f"Not modelled, but in its notes: {listed(dict.fromkeys(unmodelled))}.", False
                )
