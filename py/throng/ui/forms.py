"""A record's labelled fields as a form: what to show, and what the typed values come to."""

import re
from collections.abc import Iterator
from typing import Any, Literal, get_args, get_origin

from throng.records import Field, Record, Refusal
from throng.records.plain import dump, loader, shape
from throng.records.record import Path, fields

type Typed = dict[str, list[str]]  # by input name

_WHOLE = r"([+\-−‐‑–—]?)\s*(\d{1,3}(?:[,\s]\d{3})+|\d{1,18})"


class Input(Record):
    name: str
    spec: Field
    kind: Literal["number", "text", "lines", "switch", "one", "many", "rows"]
    values: list[str]
    choices: list[tuple[str, str]]
    rows: list[list[Input]]

    @property
    def numbered_as(self) -> str:
        """What each row is called, where the rows are a fixed, numbered set."""
        return getattr(shape(self.spec.type)[0], "numbered_as", "")


def input_name(path: Path) -> str:
    return ".".join(map(str, path))


def _asked(record: Record, new: bool) -> Iterator[tuple[str, Field]]:
    return (
        (n, s)
        for n, s in fields(type(record)).items()
        if s.label and record.asks(n) and not (new and s.later)
    )


def _choices(spec: Field, context: object) -> list[tuple[Any, str]]:
    if spec.choices:
        return list(spec.choices.items() if isinstance(spec.choices, dict) else spec.choices(context))
    held = shape(spec.type)[0]
    return [(each, each.capitalize()) for each in get_args(held)] if get_origin(held) is Literal else []


def inputs(record: Record, typed: Typed, context: object, new: bool, path: Path = ()) -> list[Input]:
    """The form's inputs. `context` is what a field's choices are drawn from, usually the fight."""
    found: list[Input] = []
    for name, spec in _asked(record, new):
        value, here = getattr(record, name), (*path, name)
        held, many, _ = shape(spec.type)
        if isinstance(value, Record):
            found += inputs(value, typed, context, new, here)
        elif many and isinstance(held, type) and issubclass(held, Record):
            rows = [inputs(row, typed, context, new, (*here, at)) for at, row in enumerate(value)]
            found.append(Input(input_name(here), spec, "rows", [], [], rows))
        else:
            choices = [(str(each), label) for each, label in _choices(spec, context)]
            kind: Any = "lines" if spec.longest > 1000 else "text"
            if choices or spec.choices:
                kind = "many" if many else "one"
            elif held in (bool, int) and not many:
                kind = "switch" if held is bool else "number"
            shown = typed.get(input_name(here), _shown(value, kind))
            found.append(Input(input_name(here), spec, kind, shown, choices, []))
    return sorted(found, key=lambda each: (each.kind == "rows", each.spec.rank))


def summed(record: Record) -> Any:
    """The record in a form whose choices add up to a figure: it has `adds_up_to` and `addends(fight)`."""
    if hasattr(record, "adds_up_to"):
        return record
    inner = (getattr(record, name) for name, _ in _asked(record, new=False))
    return next(filter(None, (summed(each) for each in inner if isinstance(each, Record))), None)


def names(inputs: list[Input]) -> Iterator[str]:
    for each in inputs:
        yield each.name
        for row in each.rows:
            yield from names(row)


def _shown(value: Any, kind: str) -> list[str]:
    if kind == "switch":
        return ["on"] if value else []
    if kind == "many":
        return list(map(str, value))
    return [", ".join(map(str, value)) if type(value) is tuple else "" if value is None else str(value)]


def whole_number(text: str) -> int:
    found = re.fullmatch(_WHOLE, text.strip())
    if not found:
        raise Refusal(
            f"“{text.strip()[:20]}” is not a whole number." if text.strip() else "A number is needed."
        )
    return int(re.sub(r"\D", "", found[2])) * (1 if found[1] in ("", "+") else -1)


def _read(spec: Field, texts: list[str]) -> Any:
    held, many, optional = shape(spec.type)
    if held is bool:
        return bool(texts)
    if many and not (spec.choices or get_origin(held) is Literal):
        texts = [each for each in re.split(r"[,;\n]", "".join(texts)) if each.strip()]
    elif not many:
        texts = texts[:1] or [""]
        if optional and not texts[0].strip():
            return None
    values = [whole_number(text) if held is int else text.strip() for text in texts]
    return values if many else values[0]


def filled[R: Record](record: R, typed: Typed, errors: dict[str, str], new: bool, path: Path = ()) -> R:
    """The record with what was typed. Each fault goes into `errors` under its input's name."""
    values: dict[str, Any] = {}
    before = len(errors)
    for name, spec in _asked(record, new):
        value, here = getattr(record, name), (*path, name)
        try:
            if isinstance(value, Record):
                values[name] = filled(value, typed, errors, new, here)
            elif input_name(here) in typed:
                values[name] = loader(spec)(_read(spec, typed[input_name(here)]))
            else:
                if type(value) is tuple and value and isinstance(value[0], Record):
                    value = tuple(
                        filled(row, typed, errors, new, (*here, at)) for at, row in enumerate(value)
                    )
                values[name] = loader(spec)(dump(value)) if len(errors) == before or not value else value
        except Refusal as refusal:
            errors[input_name(here)] = str(refusal)
    record = record.but(**values)
    try:
        if len(errors) == before:
            record.check()
    except Refusal as refusal:
        errors[input_name((*path, *refusal.path))] = str(refusal)
    return record


def with_row[R: Record](record: R, typed: Typed, name: str, drop: int | None) -> tuple[R, Typed]:
    """Add a row to the list that an input names, or drop one. What was typed follows its row."""

    def changed[C: Record](owner: C, steps: list[str]) -> C:
        step, *deeper = steps
        value, spec = getattr(owner, step), fields(type(owner))[step]
        if deeper:
            return owner.but(**{step: changed(value, deeper)})
        if drop is None and len(value) >= spec.longest:
            raise Refusal(f"The limit is {spec.longest}.")
        rows = (*value, shape(spec.type)[0]()) if drop is None else value[:drop] + value[drop + 1 :]
        return owner.but(**{step: rows})

    kept: Typed = {}
    for key, values in typed.items():
        if drop is not None and key.startswith(f"{name}."):
            row, _, inner = key.removeprefix(f"{name}.").partition(".")
            if int(row) == drop:
                continue
            key = f"{name}.{int(row) - (int(row) > drop)}.{inner}"
        kept[key] = values
    return changed(record, name.split(".")), kept
