"""Export and import of fights as files."""

import time
from contextlib import suppress
from typing import Any

from throng.fight.table import Table
from throng.records import Refusal
from throng.records.plain import to_json
from throng.rules.words import counted
from throng.storage import archive
from throng.storage.saves import Cover, Stored, write_save
from throng.ui import files
from throng.ui.browser import give_way, now
from throng.ui.copy import Copy, Damaged, Missing
from throng.ui.handlers import find, handler
from throng.ui.screens import route
from throng.ui.screens.home import read_covers
from throng.ui.screens.saved import store
from throng.ui.shelf import StorageError
from throng.ui.state import App


async def _stored(app: App, id: str) -> Stored:
    """From memory where that is newer than the shelf, and otherwise just as it is stored."""
    copy = app.copy if app.copy and app.copy.cover.id == id else route.unsaved(app).get(id)
    if copy and (copy is app.copy or not copy.saved):
        return to_json(copy.cover.showing(copy.table.fight)), write_save(copy.table), copy.table.steps
    if stored := await app.shelf.read(id):
        return stored
    raise Missing("That fight is no longer on this device.")


@handler
async def export(app: App, id: str = "", name: str = "") -> None:
    id, name = (id, name) if id else (app.open_copy.cover.id, app.fight.name)
    files.download(f"{name}.throng.json", archive.write_archive([await _stored(app, id)]), "application/json")


@handler
async def export_all(app: App) -> None:
    covers, collection = [each for each in await read_covers(app) if not each.deleted], ""
    fights: list[Stored] = []
    for cover in covers:
        app.progress("Exporting", len(fights), len(covers))
        fights.append(await _stored(app, cover.id))
    with suppress(StorageError):
        collection = await app.shelf.kept("collection")
    text = archive.write_archive(fights, collection)
    files.download(f"throng-{time.strftime('%Y-%m-%d')}.json", text, "application/json")
    app.prefer(backed_up=now())


@handler
def not_now(app: App) -> None:
    app.prefer(backed_up=now())


async def _merge(app: App, cover: Cover, table: Table) -> bool:
    """Whether the fight was new here. One that differs from its namesake comes in beside it."""
    id = cover.id
    while True:
        try:
            mine = await route.fetch(app, id)
            if archive.holds(mine.table, table):
                if not mine.cover.deleted:
                    return False
                mine.cover = mine.cover.but(deleted=False)
                break
        except Damaged:
            pass
        except Missing, StorageError:
            mine = Copy(app.shelf, cover.but(id=id, revision=0, mark="", deleted=False), table)
            break
        id = archive.sibling_id(id, table) if id == cover.id else f"{id}x"
    await store(app, mine)
    return True


@handler
async def import_file(app: App, chooser: Any) -> None:
    found = archive.read_archive(await files.read_chosen(chooser, archive.MOST_BYTES))
    added, faults = 0, []
    for number, entry in enumerate(found.fights, 1):
        app.progress("Importing", number - 1, len(found.fights))
        await give_way()
        try:
            added += await _merge(app, *archive.read_entry(entry, app.dice))
        except Refusal as refusal:
            faults.append(f"Fight {number} was left out. {refusal}")
    said = f"{counted(added, 'fight')} imported"
    if known := len(found.fights) - added - len(faults):
        said += f"; {known} already here"
    if found.collection:
        try:
            await find("bestiary.merge_in")(app, archive.checked_collection(found.collection))
            said += "; creatures and parties merged"
        except (Refusal, StorageError) as refusal:
            faults.append(f"The creatures and parties were left out. {refusal}")
    await read_covers(app)
    app.said = f"{said}."
    app.alert = " ".join(
        filter(None, (app.alert, *faults[:3], f"And {len(faults) - 3} more." if faults[3:] else ""))
    )
