"""The home screen: saved fights, the examples, and a new fight."""

from throng.library.examples import examples
from throng.records import Refusal
from throng.records.plain import from_json
from throng.rules.model import Fight
from throng.storage.saves import Cover
from throng.ui import offline
from throng.ui.browser import now
from throng.ui.handlers import handler
from throng.ui.parts import Screen, part
from throng.ui.screens import route
from throng.ui.shelf import StorageError
from throng.ui.state import App

PAGE = 12


def _cover(id: str, text: str) -> Cover:
    try:
        return from_json(Cover, text).but(id=id)
    except Refusal:
        return Cover(id, "A damaged fight")


async def read_covers(app: App) -> list[Cover]:
    """Every fight on this device, the newest first."""
    try:
        covers = {id: _cover(id, text) for id, text in (await app.shelf.covers()).items()}
    except StorageError:
        covers = {}
    for copy in (*route.unsaved(app).values(), app.copy):
        if copy and not copy.saved:
            covers[copy.cover.id] = copy.cover.showing(copy.table.fight).but(changed=now())
    app.kept["covers"] = listed = sorted(covers.values(), key=lambda cover: -cover.changed)
    return listed


def ago(seconds: int) -> str:
    for length, unit in ((86400, "d"), (3600, "h"), (60, "min")):
        if seconds >= length:
            return f"{seconds // length} {unit} ago"
    return "just now"


@handler
def screen(app: App) -> Screen:
    covers = [cover for cover in app.kept.get("covers", ()) if not cover.deleted]
    shown = [(cover, ago(now() - cover.changed)) for cover in covers[: PAGE * (1 + (app.place.page or 0))]]
    return {
        "frame": part("home.frame", examples()),
        "saved": part("home.saved", shown, len(covers) - len(shown)),
        "standing": part("home.standing", offline.status()),
    }


@handler
async def show(app: App) -> None:
    await read_covers(app)
    route.leave(app)
    app.show(None)


@handler
def more(app: App) -> None:
    app.go(page=(app.place.page or 0) + 1)


@handler
def new(app: App) -> None:
    route.begin(app, Fight())
