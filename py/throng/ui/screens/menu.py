"""The menu, and the small panels that it leads to."""

from itertools import islice
from typing import Any

import js

from throng.fight.flow import Rename, SetRulings
from throng.records import Refusal
from throng.rules.model import Rulings
from throng.ui import offline
from throng.ui.handlers import handler
from throng.ui.parts import Part, part
from throng.ui.place import Panel
from throng.ui.screens import route
from throng.ui.screens.form import open_form
from throng.ui.state import App

LOG_PAGE = 20


@handler
def panel(app: App, panel: Panel) -> tuple[str, Part]:
    return app.fight.name, part("menu.panel", app.fight.ended, app.settings, offline.status())


@handler
def rename(app: App) -> None:
    open_form(app, Rename(app.fight.name))


@handler
def gm_dice(app: App, real: bool) -> None:
    app.prefer(gm_real=real)


@handler
def theme(app: App, theme: Any) -> None:
    app.prefer(theme=theme)
    js.document.documentElement.setAttribute("data-theme", theme)


@handler
async def update(app: App) -> None:
    for copy in filter(None, (app.copy, *route.unsaved(app).values())):
        await copy.flushed()
        if copy.trouble:
            name = copy.table.fight.name
            raise Refusal(f"Updating reloads the page, and “{name}” is not saved. Export it first.")
    offline.take_update()


@handler
def order(app: App, panel: Panel) -> tuple[str, Part]:
    return "Turn order", part("menu.order", app.fight)


@handler
def log(app: App, panel: Panel) -> tuple[str, Part]:
    page = panel.member or 0
    entries = list(islice(app.table.log(skip=page * LOG_PAGE), LOG_PAGE))
    return "Log", part("log.panel", entries, page, -(-app.table.done // LOG_PAGE))


@handler
def rulings(app: App, panel: Panel) -> tuple[str, Part]:
    kinds = dict.fromkeys(kind for fighter in app.fight.fighters for kind in fighter.sheet.rulings)
    return "House rulings", part("menu.rulings", list(kinds))


@handler
def rule(app: App, tag: str) -> None:
    rulings = app.fight.ruled(Rulings.find(tag))
    open_form(app, SetRulings(rulings), rulings.title)
