"""The difference between two records, as plain data that can be applied either way."""

from collections.abc import Iterator
from itertools import compress
from operator import is_not
from typing import Any

from throng.records.plain import dump, item_loader, loader
from throng.records.record import Record, Refusal, fields

type Change = list[Any]  # [path, before, after]

BEFORE, AFTER = 1, 2
MOST_SINGLY = 24  # a list with more changed numbers than this is recorded whole


def changes(before: Any, after: Any, path: tuple[str | int, ...] = ()) -> Iterator[Change]:
    if isinstance(before, Record) and type(before) is type(after):
        for (name, old), new in zip(before.__dict__.items(), after.__dict__.values(), strict=True):
            if old is not new:
                yield from changes(old, new, (*path, name))
    elif type(before) is tuple and len(before) == len(after):
        places = list(compress(range(len(before)), map(is_not, before, after, strict=True)))
        if len(places) > MOST_SINGLY and not isinstance(before[0], Record):
            if before != after:
                yield [list(path), dump(before), dump(after)]
            return
        for at in places:
            yield from changes(before[at], after[at], (*path, at))
    elif before != after:
        yield [list(path), dump(before), dump(after)]


def patched[R: Record](record: R, delta: object, side: int) -> R:
    """The record with one side of each change put in. The delta may come from a damaged file."""
    try:
        if type(delta) is not list:
            raise TypeError
        touched: dict[tuple[Any, ...], None] = {}
        for change in delta:
            path = change[0]
            record = _put(record, path, change[side])
            touched |= dict.fromkeys(tuple(path[:depth]) for depth in range(len(path)))
        for path in sorted(touched, key=len, reverse=True):
            if isinstance(part := _get(record, path), Record):
                part.check()
    except LookupError, TypeError, ValueError, AttributeError:
        raise Refusal("This step of the history is damaged.") from None
    return record


def rebased[R: Record](current: R, before: R, after: R) -> R:
    """Carry an edit from before to after over to current, which may have moved on since."""
    if not type(current) is type(before) is type(after):
        return after
    edits = {}
    for name, new in after.__dict__.items():
        old, now = getattr(before, name), getattr(current, name)
        if new != old:
            edits[name] = rebased(now, old, new) if isinstance(new, Record) else new
    return current.but(**edits)


def _get(value: Any, path: tuple[Any, ...]) -> Any:
    for step in path:
        value = value[step] if type(step) is int else value.__dict__[step]
    return value


def _put[R: Record](record: R, path: list[Any], plain: Any) -> R:
    name, *rest = path
    spec, value = fields(type(record))[name], record.__dict__[name]
    if not rest:
        value = loader(spec)(plain)
    elif type(value) is tuple:
        at, *rest = rest
        items = list(value)
        items[at] = _put(items[at], rest, plain) if rest else item_loader(spec)(plain)
        value = tuple(items)
    else:
        value = _put(value, rest, plain)
    return record.but(**{name: value})
