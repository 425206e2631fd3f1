"""The bestiary's list: search, and what is done with many creatures at once."""

import asyncio
from typing import Any

from throng.library.collection import Collection, Entry, creature_of, merged
from throng.library.creature import Creature, Creatures, foe_kinds
from throng.records import Refusal
from throng.records.plain import parse_json
from throng.rules.words import counted
from throng.storage.saves import unstamped
from throng.ui import files
from throng.ui.handlers import handler
from throng.ui.keeper import keeper
from throng.ui.parts import Part, part
from throng.ui.place import Panel
from throng.ui.state import App

PAGE, LONGEST_QUERY = 20, 100
AT_A_TIME = 250  # creatures, before the page is let breathe


@handler
async def open(app: App) -> None:
    await keeper(app).load()
    app.open_panel(Panel("bestiary.panel"))


def _found(app: App, panel: Panel) -> list[Entry]:
    """The panel's text is the search, and its id is 1 for the GM's own alone."""
    found = keeper(app).stored.index.find(panel.text)
    if app.copy and app.fight.fighters:
        others = {kind.tag for kind in foe_kinds() if kind.core != app.fight.core}
        found = [entry for entry in found if entry.kind not in others]
    return _own(app, found) if panel.id else found


def _own(app: App, entries: list[Entry]) -> list[Entry]:
    own = keeper(app).stored.own
    return [entry for entry in entries if entry.text in own]


def _summary(entry: Entry) -> str:
    try:
        return creature_of(entry.text).summary()
    except Refusal:
        return "Damaged: it cannot be read"


@handler
def panel(app: App, panel: Panel) -> tuple[str, Part]:
    kept = keeper(app)
    kept.wake()
    found = _found(app, panel) if kept.loaded else []
    pages = -(-len(found) // PAGE)
    page = max(0, min(panel.member or 0, pages - 1))
    rows = [
        (at, entry.name, entry.kind, _summary(entry), entry.text in kept.stored.own)
        for at, entry in enumerate(found[page * PAGE : page * PAGE + PAGE], page * PAGE)
    ]
    status = app.said or (counted(len(found), "creature") if kept.loaded else "Loading…")
    notices = kept.trouble, bool(kept.set_aside), len(app.kept.get("deleted creatures", ()))
    return "Bestiary", part("bestiary.panel", panel.text, bool(panel.id), rows, page, pages, status, *notices)


@handler
def search(app: App, field: Any) -> None:
    app.change_panel(text=field.value[:LONGEST_QUERY], member=None)


@handler
def only_own(app: App, only: bool) -> None:
    app.change_panel(id=int(only), member=None)


@handler
def turn_page(app: App, page: int) -> None:
    app.change_panel(member=page)
    app.reveal = ".creatures > *"


@handler
def pick(app: App, at: int) -> None:
    for entry in _found(app, app.place.panels[-1])[at : at + 1]:
        app.open_panel(Panel("creature.panel", subject=entry.text))


def _chosen(app: App) -> list[Entry]:
    """The GM's own creatures among those that the list shows."""
    return _own(app, _found(app, next(each for each in app.place.panels if each.name == "bestiary.panel")))


@handler
def bulk(app: App, panel: Panel) -> tuple[str, Part]:
    keeper(app).wake()
    count = len(_chosen(app))
    return "Your creatures", part("bestiary.bulk", count, len(keeper(app).stored.own) - count)


async def _read_chosen(app: App) -> list[Creature]:
    entries, creatures = _chosen(app), []
    for done, entry in enumerate(entries):
        if done and not done % AT_A_TIME:
            await breathe(app, "Exporting", done, len(entries))
        try:
            creatures.append(creature_of(entry.text))
        except Refusal:
            app.alert = f"“{entry.name}” is damaged, and was left out."
    return creatures


async def breathe(app: App, doing: str, done: int, total: int) -> None:
    app.progress(doing, 20 * done // total, 20)
    await asyncio.sleep(0.001)


@handler
async def export(app: App) -> None:
    from throng.library.imports import csv_files

    for number, text in enumerate(csv_files(await _read_chosen(app)), 1):
        files.download(f"throng-creatures{f'-{number}' * (number > 1)}.csv", text, "text/csv")


def show_link(app: App, title: str, creatures: list[Creature]) -> None:
    from throng.storage.links import pack
    from throng.ui.screens import share

    if len(creatures) > Creatures.most:
        raise Refusal("That is too many for a link. Export them as a file instead.")
    share.show_link(app, title, f"#creatures={pack(Creatures(tuple(creatures)))}")


@handler
async def share(app: App) -> None:
    creatures = await _read_chosen(app)
    show_link(app, f"Share {counted(len(creatures), 'creature')}", creatures)


async def delete(app: App, entries: list[Entry]) -> None:
    """They can be brought back for as long as the page is open."""
    await keeper(app).change(lambda kept: kept.changed(drop=[entry.text for entry in entries]))
    app.kept["deleted creatures"] = [*app.kept.get("deleted creatures", ()), *entries]


@handler
async def delete_chosen(app: App) -> None:
    panel = app.place.panels[-1]
    await delete(app, _chosen(app))
    app.go(panels=tuple(each for each in app.place.panels if each is not panel))


@handler
async def undelete(app: App) -> None:
    await keeper(app).change(lambda kept: kept.changed(add=app.kept.get("deleted creatures", ())))
    app.kept.pop("deleted creatures", None)


@handler
def download_damaged(app: App) -> None:
    files.download("throng-damaged-collection.txt", keeper(app).set_aside, "text/plain")


@handler
async def forget_damaged(app: App) -> None:
    await keeper(app).forget_damage()


@handler
async def from_link(app: App, payload: str) -> None:
    from throng.storage.links import unpack
    from throng.ui.screens.importing import preview_of

    creatures = unpack(Creatures, payload).creatures
    app.go(panels=())
    await preview_of(app, creatures, len(creatures))


@handler
async def merge_in(app: App, text: str) -> None:
    """Take in the collection of an export file."""
    theirs = unstamped(Collection, parse_json(text))
    await keeper(app).change(lambda mine: merged(mine, theirs))
