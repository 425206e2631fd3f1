"""Start the app, and connect the page's events to it."""

import asyncio
import json
from typing import Any

import js
from pyodide.ffi import create_proxy

from throng.ui import icons, offline
from throng.ui.awake import Awake
from throng.ui.browser import listen
from throng.ui.handlers import find
from throng.ui.place import Place
from throng.ui.state import App, recalled
from throng.ui.voice import Voice

WIDE = "(min-width: 60rem) and (min-height: 34rem)"  # as in the stylesheet
TALL = "(min-width: 40rem) and (min-height: 56rem)"


async def start() -> None:
    app = App()
    wide, tall = js.matchMedia(WIDE), js.matchMedia(TALL)

    def measure() -> None:
        app.wide, app.roomy = wide.matches, wide.matches or tall.matches

    measure()
    if opening := app.run("route.arrive", recalled(Place, "place")):
        await asyncio.wait([opening])

    def tap(name: str, arguments: str) -> Any:
        return app.tap(name, *json.loads(arguments or "[]"))

    # A tap made on the saved copy of the screen counts if the same button is there now.
    while early := js.throng.nextEarlyTap():
        if waited := tap(*early.to_py()):
            await asyncio.wait([waited])

    def resize(_: Any) -> None:
        measure()
        app.refresh()

    def moved(_: Any) -> None:
        """A link is no errand: a tap made while it opens does not stop it."""
        app.move_on()
        app.run("route.moved")

    js.throng.tap = create_proxy(lambda name, arguments: tap(name, arguments) and None)
    listen(wide, "change", resize)
    listen(tall, "change", resize)
    listen(js, "popstate", moved)
    listen(js.document, "keydown", lambda event: find("keys.pressed")(app, event))
    listen(js.document, "input", lambda event: find("form.typed")(app, event))
    listen(js.document, "submit", lambda event: find("form.submitted")(app, event))
    js.document.documentElement.setAttribute("data-ready", "")
    Voice(app)
    offline.watch(app.refresh)
    Awake(app)
    asyncio.ensure_future(icons.read_ahead(app))  # noqa: RUF006 - Pyodide's loop holds its tasks
