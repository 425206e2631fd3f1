"""Importing creatures: a file or pasted text, then a preview. Nothing is stored until that is accepted."""

from collections.abc import Iterable
from typing import Any

from throng.library import imports
from throng.library.collection import Entry
from throng.library.creature import Creature, Problem
from throng.rules.words import counted
from throng.ui import bundles, files
from throng.ui.handlers import handler
from throng.ui.keeper import keeper
from throng.ui.parts import Part, part
from throng.ui.place import Panel
from throng.ui.screens.bestiary import AT_A_TIME, PAGE, breathe
from throng.ui.state import App

LONGEST_SHOWN = 20_000  # characters; a longer paste goes straight to its preview


class Preview:
    def __init__(self) -> None:
        self.report = imports.Report()
        self.entries: dict[str, Entry] = {}  # by text


@handler
def panel(app: App, panel: Panel) -> tuple[str, Part]:
    return "Import creatures", part("importing.panel", panel.subject)


@handler
async def chosen(app: App, chooser: Any) -> None:
    data = await files.read_chosen(chooser, imports.MOST_BYTES)
    await bundles.need("sheets")
    await _read(app, imports.decoded(data))


@handler
def pasted(app: App, field: Any) -> Any:
    if len(text := field.value) <= LONGEST_SHOWN:
        return app.change_panel(subject=text)
    field.value = ""
    app.change_panel(subject="")
    return _read(app, text)


@handler
async def submit(app: App) -> None:
    await _read(app, app.place.panels[-1].subject)


async def _read(app: App, text: str) -> None:
    found = imports.reader(text)
    await preview_of(app, found, len(found))


async def preview_of(app: App, items: Iterable[Creature | Problem], total: int) -> None:
    preview = Preview()
    for item in items:
        preview.report.add(item)
        if isinstance(item, Creature):
            entry = Entry.of(item)
            preview.entries[entry.text] = entry
            if not (done := len(preview.report.creatures)) % AT_A_TIME:
                await breathe(app, "Reading", done, total)
    await keeper(app).load()
    app.kept["preview"] = preview
    under = [each for each in app.place.panels if each.name != "importing.preview"]
    app.go(panels=(*under, Panel("importing.preview")))


def _new(app: App, preview: Preview) -> tuple[list[Entry], list[str]]:
    """What is not here yet, and the texts of the GM's creatures with the same names."""
    stored = keeper(app).stored
    new = [entry for text, entry in preview.entries.items() if text not in stored.own]
    names = {entry.name.casefold() for entry in new}
    own = stored.collection.creatures
    return new, [
        each.text for each in own if each.name.casefold() in names and each.text not in preview.entries
    ]


@handler
def preview(app: App, panel: Panel) -> tuple[str, Part]:
    if not (shown := app.kept.get("preview")):
        return "Preview", part("importing.lost")
    report, (new, namesakes), page = shown.report, _new(app, shown), panel.member or 0
    creatures, pages = report.creatures[page * PAGE : page * PAGE + PAGE], -(-len(report.creatures) // PAGE)
    counts = len(report.creatures), len(new), len(namesakes)
    return "Preview", part(
        "importing.preview", creatures, page, pages, report.left_out, report.remarks, *counts
    )


@handler
async def accept(app: App, replace: bool) -> None:
    if shown := app.kept.get("preview"):
        new, namesakes = _new(app, shown)
        await keeper(app).change(lambda kept: kept.changed(new, namesakes if replace else ()))
        app.kept.pop("preview", None)
        app.go(panels=(Panel("bestiary.panel", 1),))
        app.said = f"{counted(len(new), 'creature')} imported."
