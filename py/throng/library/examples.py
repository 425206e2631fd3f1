"""The example fights. Each is a file in stock_fights/, in the save format's own words."""

import pkgutil

from throng.fight.roster import join
from throng.records import Record, Refusal
from throng.records.plain import from_json, parse_json
from throng.rules.model import Core, Fight, Fighter
from throng.rules.scene import Scene


class Example(Record):
    name: str
    core: Core = "d20"
    fighters: tuple[Fighter, ...] = ()


def _text(name: str) -> str:
    return (pkgutil.get_data(__package__, f"stock_fights/{name}.json") or b"").decode()


def examples() -> dict[str, dict[str, str]]:
    """Each example's title, line of description and icon, by name."""
    listed: dict[str, dict[str, str]] = parse_json(_text("index"))
    return listed


def example(name: str) -> Fight:
    if name not in examples():
        raise Refusal(f"There is no example called “{name[:40]}”.")
    stock = from_json(Example, _text(name))
    scene = Scene(Fight(stock.name, stock.core))
    for fighter in stock.fighters:
        for request in join(scene, fighter.but(sheet=fighter.sheet.rested(scene.fight))):
            raise ValueError(f"An example cannot ask for dice: {request}")
    return scene.fight
