"""The creatures and example parties that come with Throng. They are in stock.json."""

import pkgutil
from functools import cache
from typing import Any

from throng.library.collection import PARTY, Entry
from throng.library.creature import Creature, foe_kinds
from throng.records.plain import TAG, parse_json, to_json


@cache
def _data() -> Any:
    return parse_json((pkgutil.get_data(__package__, "stock.json") or b"").decode())


@cache
def stock_creatures() -> dict[Entry, list[str]]:
    """Each, with an example party and the forecast's verdict on their fight, if the figures are ours."""
    stock: dict[Entry, list[str]] = {}
    for listed in _data()["creatures"]:
        plain = {name: value for name, value in listed.items() if name != "forecast"}
        plain["origin"] = _data()["origins"][listed["origin"]]
        stock[Entry(plain["name"], plain["sheet"][TAG], to_json(plain))] = listed.get("forecast", [])
    for kind in foe_kinds():
        for preset in kind.presets():
            stock[Entry.of(Creature(preset.name, preset.sheet, origin=preset.notes))] = []
    return stock


@cache
def stock_parties() -> list[Entry]:
    return [Entry(plain["name"], PARTY, to_json(plain)) for plain in _data()["parties"]]
