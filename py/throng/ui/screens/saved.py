"""Looking after saved fights from the home screen."""

import asyncio
import json

from throng.fight.flow import Rename, Restart
from throng.fight.table import Table
from throng.records import Refusal
from throng.records.plain import load
from throng.rules.scene import Command
from throng.storage.saves import Cover
from throng.ui.browser import new_id
from throng.ui.copy import Copy, Damaged
from throng.ui.handlers import handler
from throng.ui.parts import Part, part
from throng.ui.place import Hand, Keys, Panel
from throng.ui.screens import route
from throng.ui.screens.home import read_covers
from throng.ui.state import App

_changing = asyncio.Lock()  # two changes that read the same mark would part into two fights


@handler
async def changed_elsewhere(app: App, id: str) -> None:
    """Follow another tab's write, unless this tab has changes of its own."""
    if not app.copy:
        await read_covers(app)
    while (mine := app.copy) and mine.cover.id == id and mine.saved:
        cover = mine.cover
        theirs = await Copy.read(app.shelf, id, app.dice)
        if app.copy is mine and mine.cover is cover and mine.saved:  # or what was read may be the older
            if theirs.cover != cover:
                app.show(theirs)
                app.go(hand=Hand(), keys=Keys())
            return


@handler
async def manage(app: App, id: str) -> None:
    try:
        name, damaged = (await route.fetch(app, id)).table.fight.name, False
    except Damaged:
        name, damaged = "A damaged fight", True
    app.open_panel(Panel("saved.panel", int(damaged), text=name, subject=id))


@handler
def panel(app: App, panel: Panel) -> tuple[str, Part]:
    name = json.loads(panel.typed).get("name", [panel.text])[0]
    error = json.loads(panel.errors).get("name", "")
    player = any(cover.player for cover in app.kept.get("covers", ()) if cover.id == panel.subject)
    return panel.text, part("home.manage", panel.subject, bool(panel.id), player, name, error)


async def store(app: App, copy: Copy) -> None:
    await app.track(copy).flushed()
    if copy.trouble:
        route.unsaved(app)[copy.cover.id] = copy
        app.alert = f"Not saved. {copy.trouble}"


async def _done(app: App, copy: Copy) -> None:
    await store(app, copy)
    await read_covers(app)
    app.go(panels=())


async def _play(app: App, id: str, command: Command) -> None:
    async with _changing:
        copy = await route.fetch(app, id)
        copy.table = copy.table.play(command, app.dice)
        await _done(app, copy)


@handler
async def rename(app: App) -> None:
    panel = app.place.panels[-1]
    try:
        command = load(
            Rename, {"is": "rename", "name": json.loads(panel.typed).get("name", [panel.text])[0].strip()}
        )
    except Refusal as refusal:
        return app.change_panel(errors=json.dumps({"name": str(refusal)}))
    await _play(app, panel.subject, command)


@handler
async def restart(app: App, id: str) -> None:
    await _play(app, id, Restart())


@handler
async def duplicate(app: App, id: str) -> None:
    first = await route.fetch(app, id)
    fight = first.table.fight.but(name=f"{first.table.fight.name[:53]} (copy)")
    cover = Cover(new_id(), player=first.cover.player, hero=first.cover.hero)
    await _done(app, Copy(app.shelf, cover, Table(fight)))


@handler
async def delete(app: App, id: str, deleted: bool = True) -> None:
    """A deleted fight stays on the shelf, and can be brought back until it is erased."""
    async with _changing:
        copy = await route.fetch(app, id)
        copy.cover = copy.cover.but(deleted=deleted)
        app.kept["just deleted"] = id if deleted else ""
        await _done(app, copy)


@handler
def bin(app: App, panel: Panel) -> tuple[str, Part]:
    return "Deleted fights", part(
        "home.bin", [cover for cover in app.kept.get("covers", ()) if cover.deleted]
    )


@handler
def confirm_erase(app: App, panel: Panel) -> tuple[str, Part]:
    return "Erase for good?", part("home.erase", panel.text)


@handler
async def erase(app: App, id: str) -> None:
    route.unsaved(app).pop(id, None)
    await app.shelf.erase(id)
    for copy in list(route.unsaved(app).values()):
        await copy.flushed()  # there may be room now
    await read_covers(app)
    app.go(panels=())
