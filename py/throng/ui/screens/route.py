"""What the address asks for."""

import asyncio
import time

import js

from throng.fight.table import Table
from throng.records import Refusal
from throng.rules.model import Fight
from throng.storage.saves import Cover
from throng.ui.address import GUARD
from throng.ui.browser import new_id
from throng.ui.bundles import BundleError
from throng.ui.copy import Copy
from throng.ui.handlers import find, handler
from throng.ui.keeping import persistent
from throng.ui.place import Place
from throng.ui.shelf import StorageError
from throng.ui.state import App

# The handler for each fragment, as in #example=NAME.
ROUTES = {
    "saved": "route.saved",
    "example": "route.example",
    "fight": "incoming.fight",
    "creatures": "bestiary.from_link",
    "live": "guest.join",
}
LIVE = "live_"  # begins the id of a table that this device has joined


def begin(app: App, fight: Fight) -> None:
    switch(app, Copy(app.shelf, Cover(new_id()), Table(fight)))


def begin_empty(app: App) -> None:
    """It is named for the day, so that it can be told apart in the list."""
    today = time.localtime()
    begin(app, Fight(f"Fight of {today.tm_mday} {time.strftime('%b', today)}"))


def switch(app: App, copy: Copy | None) -> None:
    """Leave the open fight for another, or for the home screen."""
    if app.copy and not app.copy.saved:
        unsaved(app)[app.copy.cover.id] = app.copy
    app.show(copy)
    if copy and copy.cover.live:
        asyncio.get_event_loop().call_later(0.05, app.run, "hosting.resume")
    if copy and not copy.saved and not app.kept.get("asked to persist"):
        app.kept["asked to persist"] = asyncio.ensure_future(persistent(ask=True))


def unsaved(app: App) -> dict[str, Copy]:
    """Fights that have been left but could not be written. They live as long as the tab."""
    copies: dict[str, Copy] = app.kept.setdefault("unsaved", {})
    return copies


async def fetch(app: App, id: str) -> Copy:
    if app.copy and app.copy.cover.id == id:
        return app.copy
    if (copy := unsaved(app).get(id)) and not copy.saved:
        return copy
    return app.track(await Copy.read(app.shelf, id, app.dice))


@handler
async def saved(app: App, id: str) -> None:
    if id.startswith(LIVE):
        await find("guest.rejoin")(app, id)
    else:
        switch(app, await fetch(app, id))


@handler
async def example(app: App, name: str) -> None:
    from throng.library.examples import example

    begin(app, example(name))


async def follow(app: App, fragment: str) -> None:
    """Go where a fragment leads. If that fails, stay in the open fight or go home, and say why."""
    key, _, value = fragment.removeprefix("#").partition("=")
    if fragment and not (key in ROUTES and value.replace("-", "").replace("_", "").isalnum()):
        from throng.storage.links import fragment_of

        key, value = fragment_of(fragment)
    app.address.replace, app.address.fight = True, None
    try:
        if key in ROUTES:
            await find(ROUTES[key])(app, value)
    except (Refusal, StorageError, BundleError) as refusal:
        app.alert = str(refusal)
    if key not in ROUTES or not app.copy:
        await find("home.show")(app, not (app.copy or app.alert))


@handler
async def arrive(app: App, place: Place) -> None:
    """A bare address returns to the last fight."""
    app.place = place if js.location.hash in ("", f"#saved={place.fight}") else Place()
    await follow(app, js.location.hash or (f"#saved={place.fight}" if place.fight else ""))


@handler
async def moved(app: App) -> None:
    """Back, Forward, or a link opened in this tab."""
    left_guard, app.address.guarded = app.address.guarded, js.history.state == GUARD
    if js.location.hash != app.address.fragment:
        await follow(app, js.location.hash)
    elif left_guard and app.place.panels:
        app.close_panel()
    elif left_guard:  # its panel was closed by a button, so Back has done nothing yet
        js.history.back()
