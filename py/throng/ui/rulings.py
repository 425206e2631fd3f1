"""How a fight's house rulings differ from the usual ones, in words."""

import re
from typing import Any

from markupsafe import Markup, escape

from throng.records import Field, Record
from throng.records.record import fields
from throng.rules.model import Fight, Rulings

_FIGURE = re.compile(r'<b data-ruling="(\S+) (\w+)">(.*?)</b>')


def worded(spec: Field, value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        return ", ".join(worded(spec, each) for each in value)
    if isinstance(value, Record):
        return " ".join(worded(own, getattr(value, name)) for name, own in fields(type(value)).items())
    return str(spec.choices.get(value, value) if isinstance(spec.choices, dict) else value)


def changed(rulings: Rulings) -> list[str]:
    return [
        f"{spec.label}: {worded(spec, getattr(rulings, name))}"
        for name, spec in fields(type(rulings)).items()
        if getattr(rulings, name) != spec.default
    ]


def with_figures(html: str, fight: Fight) -> Markup:
    """A rules page with this fight's figure beside each default that it has changed."""

    def figure(found: re.Match[str]) -> str:
        kind, name = Rulings.find(found[1]), found[2]
        spec, value = fields(kind)[name], getattr(fight.ruled(kind), name)
        here = f" <ins>(this fight: {escape(worded(spec, value))})</ins>"
        return found[0] if value == spec.default else found[0] + here

    return Markup(_FIGURE.sub(figure, html))
