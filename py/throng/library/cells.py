"""What one cell of a spreadsheet comes to, as people really write them, and how it is written back."""

import re
from typing import Any, Literal, get_args, get_origin

from throng.records import Field, Record, Refusal
from throng.records.plain import dump, parse_json, shape, to_json

NOTHING = {"", "-", "--", "---", "–", "—", "−", "?", "n/a", "#n/a", "na", "none", "null", "nil", "nan"}
OF_WEAPONS = ("bludgeoning", "piercing", "slashing")
YES, NO = {"yes", "y", "true", "1", "x", "✓", "on"}, {"no", "n", "false", "0", "off"}

_NUMBER = re.compile(
    r"(?P<sign>[+\-−‐‑–—]?)\s*(?P<digits>\d{1,3}(?:[\s'’]\d{3})+|\d{1,18})(?P<rest>(?:[.,]\d+){0,2})"
    r"(?:\s*(?:hp|ac|to hit|hit points))?(?:\s*\([^()]*\))?",
    re.IGNORECASE,
)
_SCIENTIFIC = re.compile(r"[+-]?\d(?:[.,]\d{1,15})?e[+-]?\d\d?", re.IGNORECASE)
_STAT_BLOCK = re.compile(r"(?<![\d.])\d+\s*\(([^()]*d[^()]*)\)")
_SIGN = re.compile(r" ?([+\-−–—]) ?(?=\d|d\d)")
_PLUS_PART = re.compile(r"(?<=[a-z]{2})(?: plus | and |; ?| ?\+)(?=\d|d\d)")
_LISTED = re.compile(r"[,/&|\n]|\band\b")
_MUNDANE = re.compile(
    r"([a-z, ]{1,150}) from non-?magical (?:weapons|attacks)"
    r"(?: (?:that aren['’]t|not made with) (silvered|adamantine)(?: weapons)?)?\.?"
)

# Where a spreadsheet may begin a cell, whichever separator it expects, and what it would run there.
_RUNS = r"""(?=[ "']{0,40}[=+\-@＝＋－＠'\t\r])"""
_FORMULA = re.compile(rf"(?:^|(?<=[;\t\r\n])){_RUNS}")
_GUARD = re.compile(rf"(?:^|(?<=[;\t\r\n]))'{_RUNS}")


def guarded(text: str) -> str:
    """With an apostrophe before anything that a spreadsheet could take for a formula."""
    return _FORMULA.sub("'", text)


def unguarded(text: str) -> str:
    return _GUARD.sub("", text) if "'" in text else text


def is_nothing(text: str) -> bool:
    return text.casefold() in NOTHING


def is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(text.lstrip("'")) or _SCIENTIFIC.fullmatch(text))


def number(text: str) -> int:
    """13, +2, 8.0, 1 200, or 13 (natural armour)."""
    found = _NUMBER.fullmatch(text.lstrip("'"))
    if not found:
        if _SCIENTIFIC.fullmatch(text) and (exact := round(float(text.replace(",", ".")), 6)).is_integer():
            return int(exact)
        raise Refusal(f"“{text[:30]}” is not a number.")
    digits, rest = re.sub(r"\D", "", found["digits"]), found["rest"]
    if re.fullmatch(r"[.,]\d{3}", rest) and len(digits) <= 3:
        raise Refusal(f"“{text[:30]}” could be thousands or a decimal. Write it with digits alone.")
    if grouped := re.fullmatch(r",(\d{3})(\.0+)|\.(\d{3})(,0+)", rest):
        digits, rest = digits + (grouped[1] or grouped[3]), grouped[2] or grouped[4]
    if rest[1:].strip("0"):
        raise Refusal(f"“{text[:30]}” is not a whole number.")
    return int(digits) * (1 if found["sign"] in ("", "+") else -1)


def dice(text: str) -> str:
    """Dice in one spelling: “5 (1D6 + 2) Slashing plus 1d4 fire” is “1d6+2 slashing, 1d4 fire”."""
    if len(text) > 1000:
        return text  # the field's own limit refuses it
    text = _STAT_BLOCK.sub(r"\1", " ".join(text.lower().split()).removesuffix("."))
    if is_number(text):
        return str(number(text))
    text = _SIGN.sub(lambda sign: "+" if sign[1] == "+" else "-", text)
    return _PLUS_PART.sub(", ", text).replace(" damage", "")


def mundane(text: str) -> list[str]:
    """The types in “piercing and slashing from nonmagical weapons that aren't silvered”, if it is such."""
    found = _MUNDANE.fullmatch(text)
    if not found:
        return []
    lacks = "nonmagical" + {"silvered": " unsilvered", "adamantine": " non-adamantine"}.get(found[2], "")
    types = [word for word in re.findall(r"[a-z]+", found[1]) if word not in ("and", "damage")]
    return [f"{lacks} {type}" if type in OF_WEAPONS else type for type in types]


def value(spec: Field, text: str) -> Any:
    """Plain data for a field of any type. The loader checks it afterwards."""
    held, many, _ = shape(spec.type)
    if isinstance(held, type) and issubclass(held, Record):
        return parse_json(text)
    if many:
        clauses = [] if is_nothing(text) else text.lower().split(";")
        words = [word for each in clauses for word in mundane(each.strip()) or _LISTED.split(each)]
        return [value_of(held, spec, word.strip()) for word in words if word.strip()]
    return value_of(held, spec, text)


def value_of(held: Any, spec: Field, text: str) -> Any:
    if held is int:
        return number(text)
    if held is bool:
        if text.casefold() not in YES | NO:
            raise Refusal(f"“{text[:30]}” is neither yes nor no.")
        return text.casefold() in YES
    if get_origin(held) is Literal:
        return next((each for each in get_args(held) if each.casefold() == text.casefold()), text)
    return text


def written(item: Any) -> str:
    if isinstance(item, bool):
        return "yes" if item else "no"
    if isinstance(item, Record) or (type(item) is tuple and item and isinstance(item[0], Record)):
        return to_json(dump(item))
    if type(item) is tuple:
        return ", ".join(map(str, item)) or "none"
    return "" if item is None else str(item)
