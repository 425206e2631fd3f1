"""The same record, about fighters with other ids."""

import re
from collections.abc import Callable
from functools import cache
from typing import Any, get_args

from throng.dice.requests import Id, Key
from throng.records import Record
from throng.records.plain import shape
from throng.records.record import fields

type Renumber = Callable[[int], int]


def with_ids[R: Record](record: R, new: Renumber) -> R:
    """Every Id in it, at any depth, is changed; 0 stays."""
    cls: type = type(record)
    changes = {}
    for name, change, many in _carriers(cls):
        if value := getattr(record, name):
            changes[name] = tuple([change(each, new) for each in value]) if many else change(value, new)
    return record.but(**changes) if changes else record


def _in_id(id: int, new: Renumber) -> int:
    return id and new(id)


def _in_key(key: str, new: Renumber) -> str:
    return re.sub(r"(?<=@)\d+", lambda id: str(_in_id(int(id[0]), new)), key)


@cache
def _carriers(cls: type) -> list[tuple[str, Callable[[Any, Renumber], Any], bool]]:
    """The fields that can hold an id: how to change one value, and whether there is a list of them."""
    found: list[tuple[str, Callable[[Any, Renumber], Any], bool]] = []
    for name, spec in fields(cls).items():
        held, many, _ = shape(spec.type)
        if Id in (spec.type, *get_args(spec.type)):
            found.append((name, _in_id, many))
        elif spec.type is Key:
            found.append((name, _in_key, many))
        elif isinstance(held, type) and issubclass(held, Record):
            found.append((name, with_ids, many))
    return found
