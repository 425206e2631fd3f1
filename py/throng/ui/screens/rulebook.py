"""The rules pages, which the build makes from docs/rules."""

import json
import pkgutil
from functools import cache

from throng.records import Refusal
from throng.rules.model import Fight, Sheet
from throng.rules.registry import KINDS
from throng.ui.handlers import handler
from throng.ui.parts import Part, part
from throng.ui.place import Panel
from throng.ui.rulings import changed, with_figures
from throng.ui.state import App

ICONS = {"fight": "swords", "dice": "die"} | {tag: tag for tag in KINDS}  # in the order of the contents


@cache
def pages() -> dict[str, list[str]]:
    """Each page's title and HTML, by name."""
    found: dict[str, list[str]] = json.loads(pkgutil.get_data("throng.ui", "rule_pages.json") or b"")
    return found


@handler
def open(app: App, name: str) -> None:
    app.open_panel(Panel("rulebook.page", text=name))


@handler
def page(app: App, panel: Panel) -> tuple[str, Part]:
    if panel.text not in pages():
        raise Refusal(f"There is no rules page called “{panel.text[:40]}”.")
    title, html = pages()[panel.text]
    fight = app.fight if app.copy else Fight()
    kinds = Sheet.find(panel.text).rulings if app.copy and panel.text in KINDS else ()
    rulings = [(kind, changed(fight.ruled(kind))) for kind in reversed(kinds)]  # its own first
    return title, part("rulebook.page", with_figures(html, fight), rulings, app.seat.role == "gm")


@handler
def contents(app: App, panel: Panel) -> tuple[str, Part]:
    fight = app.fight if app.copy else Fight()
    in_use = {"fight", "dice", *(fighter.sheet.tag for fighter in fight.fighters)}
    rows = [(name, pages()[name][0], ICONS.get(name, "book")) for name in ICONS | pages() if name in pages()]
    here, others = ([row for row in rows if (row[0] in in_use) == used] for used in (True, False))
    rulings = [(type(each), changed(each)) for each in fight.rulings if changed(each)]
    return "Rules", part("rulebook.contents", here, others, rulings, app.seat.role == "gm")
