"""Records to JSON-shaped data and back. Everything from outside comes in through load()."""

import json
from collections.abc import Callable
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, TypeAliasType, get_args, get_origin

from throng.records.record import REQUIRED, Field, Record, Refusal, Tagged, fields

TAG = "is"
LONGEST_ITEM = 200  # characters of each text in a list

type Loader = Callable[[Any], Any]

_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False).encode


def dump(value: Any) -> Any:
    """Plain data, less the fields that are at their defaults."""
    if type(value) is tuple:
        return [dump(item) for item in value] if value and isinstance(value[0], Record) else list(value)
    if not isinstance(value, Record):
        return value
    plain = {TAG: value.tag} if isinstance(value, Tagged) else {}
    for (name, spec), item in zip(fields(type(value)).items(), value.__dict__.values(), strict=True):
        if item is not spec.default and item != spec.default:
            plain[name] = item if type(item) in (int, str) else dump(item)
    return plain


def load[R: Record](cls: type[R], plain: object) -> R:
    """The record that plain data describes, or a Refusal with the path to the fault."""
    if type(plain) is not dict:
        raise _expected("a set of named values", plain)
    if issubclass(cls, Tagged):
        tag = plain.get(TAG)
        if type(tag) is not str:
            raise Refusal(f"A {cls.__name__.lower()} does not say what kind it is.")
        cls = cls.find(tag)
    specs, values = fields(cls), {}
    for name, item in plain.items():
        if name in specs:
            try:
                values[name] = loader(specs[name])(item)
            except Refusal as refusal:
                refusal.path = (name, *refusal.path)
                raise
        elif name != TAG:
            raise Refusal(f"Throng knows no field called “{name[:40]}”.")
    record = cls(**values)
    for name, item in record.__dict__.items():
        if item is REQUIRED:
            raise Refusal(f"“{name}” is missing.")
    record.check()
    return record


def to_json(value: Any) -> str:
    return _encode(dump(value))


def parse_json(text: str) -> Any:
    try:
        return json.loads(text)
    except RecursionError:
        raise Refusal("The data is nested too deeply.") from None
    except ValueError as error:
        raise Refusal(f"The data is not valid JSON ({str(error)[:80]}).") from None


def from_json[R: Record](cls: type[R], text: str) -> R:
    return load(cls, parse_json(text))


def shape(hint: Any) -> tuple[Any, bool, bool]:
    """A field's type taken apart: what it holds, whether it is a list, and whether it may be None."""
    if isinstance(hint, TypeAliasType):
        return shape(hint.__value__)
    if get_origin(hint) is tuple:
        return shape(get_args(hint)[0])[0], True, False
    if isinstance(hint, UnionType):
        (held,) = set(get_args(hint)) - {NoneType}
        return shape(held)[0], False, True
    return hint, False, False


@cache
def loader(spec: Field) -> Loader:
    """The function that checks and loads one field."""
    held, many, optional = shape(spec.type)
    one = item_loader(spec)

    def load_field(plain: Any) -> Any:
        if plain is None and optional:
            return None
        value = _load_list(plain, one, spec, held is int) if many else one(plain)
        if spec.check:
            spec.check(value)
        return value

    return load_field


@cache
def item_loader(spec: Field) -> Loader:
    """The function that loads a field's value, or one item where the field is a list."""
    held, many, _ = shape(spec.type)
    if held is int:
        return lambda plain: _load_number(plain, spec)
    if held is str:
        return lambda plain: _load_text(plain, LONGEST_ITEM if many else spec.longest)
    if held is bool:
        return lambda plain: _load_choice(plain, (False, True))
    if get_origin(held) is Literal:
        return lambda plain: _load_choice(plain, get_args(held))
    return lambda plain: load(held, plain)


def _load_number(plain: Any, spec: Field) -> int:
    if type(plain) is not int:
        raise _expected("a whole number", plain)
    if not spec.low <= plain <= spec.high:
        raise Refusal(f"Must be from {spec.low:,} to {spec.high:,}.".replace("-", "−"))
    return plain


def _load_text(plain: Any, longest: int) -> str:
    if type(plain) is not str:
        raise _expected("text", plain)
    if len(plain) > longest:
        raise Refusal(f"Too long: {len(plain):,} characters, and the limit is {longest:,}.")
    # Half of a surrogate pair could not be saved.
    return plain if plain.isascii() else plain.encode(errors="replace").decode()


def _load_choice(plain: Any, choices: tuple[Any, ...]) -> Any:
    if type(plain) is not type(choices[0]) or plain not in choices:
        raise _expected(" or ".join(map(_encode, choices)), plain)
    return plain


def _load_list(plain: Any, one: Loader, spec: Field, numbers: bool) -> tuple[Any, ...]:
    if type(plain) is not list:
        raise _expected("a list", plain)
    if len(plain) > spec.longest:
        raise Refusal(f"Too many: {len(plain):,}, and the limit is {spec.longest:,}.")
    if numbers and set(map(type, plain)) == {int} and spec.low <= min(plain) and max(plain) <= spec.high:
        return tuple(plain)
    items: list[Any] = []
    try:
        for item in plain:
            items.append(one(item))
    except Refusal as refusal:
        refusal.path = (len(items), *refusal.path)
        raise
    return tuple(items)


def _expected(wanted: str, plain: object) -> Refusal:
    names: dict[type, str] = {dict: "a set of named values", list: "a list"}
    found = names.get(type(plain)) or _encode(plain)[:40].encode(errors="replace").decode()
    return Refusal(f"Expected {wanted}, but found {found}.")
