"""Opening a link, which never overwrites or duplicates anything."""

import json

from throng.fight.table import Table
from throng.fight.update import Update, keeping_hero, links_taken
from throng.records import Refusal
from throng.storage.links import checksum_of, fragment_of, unpack
from throng.storage.saves import Cover
from throng.storage.shared import Shared
from throng.ui.copy import Copy, Damaged, Missing
from throng.ui.handlers import find, handler
from throng.ui.parts import Part, part
from throng.ui.place import Panel
from throng.ui.screens import route
from throng.ui.shelf import StorageError
from throng.ui.state import App


@handler
async def fight(app: App, payload: str) -> None:
    shared, checksum = unpack(Shared, payload), checksum_of(payload)
    id = shared.copy_id
    while True:
        try:
            copy = await route.fetch(app, id)
        except Damaged:  # it stays as it is, and the link gets a copy beside it
            id += "x"
            continue
        except Missing, StorageError:
            copy = Copy(app.shelf, Cover(id, player=shared.player, link=checksum), Table(shared.fight))
        break
    if copy.cover.deleted:
        copy.cover = copy.cover.but(deleted=False)
    route.switch(app, copy)
    app.go(panels=())
    if checksum not in (copy.cover.link, *links_taken(copy.table)) and shared.fight != copy.table.fight:
        app.open_panel(Panel("incoming.newer", subject=payload))


@handler
def newer(app: App, panel: Panel) -> tuple[str, Part]:
    shared = unpack(Shared, panel.subject)
    return "Update this fight?", part("share.newer", app.fight.round, shared.fight.round, shared.player)


@handler
def update(app: App) -> None:
    payload, hero = app.place.panels[-1].subject, app.seat.hero
    fight = unpack(Shared, payload).fight
    command = keeping_hero(app.table, fight, hero) if app.fight.get(hero) else Update(fight)
    app.table = app.table.but(waiting=())  # its target's id may now be another's
    app.play(command.but(link=checksum_of(payload)))
    app.go(panels=())


@handler
def paste(app: App, panel: Panel) -> tuple[str, Part]:
    return "Open a link", part("share.paste", json.loads(panel.typed).get("link", [""])[0], panel.text)


@handler
async def pasted(app: App) -> None:
    """An installed app on an iPhone shares no storage with Safari, where tapped links open."""
    key, value = fragment_of(json.loads(app.place.panels[-1].typed).get("link", [""])[0])
    try:
        if key not in route.ROUTES:
            raise Refusal("That is not a Throng link. One has a # in it, as in …/#fight=1.…")
        await find(route.ROUTES[key])(app, value)
    except Refusal as refusal:
        app.change_panel(text=str(refusal))
