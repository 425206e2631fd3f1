"""The home screen: saved fights, the examples, and a new fight."""

from throng.library.examples import examples
from throng.records import Refusal
from throng.records.plain import from_json
from throng.storage.saves import Cover
from throng.ui import keeping, offline
from throng.ui.browser import now, recall
from throng.ui.handlers import handler
from throng.ui.parts import Screen, part
from throng.ui.screens import route
from throng.ui.shelf import StorageError
from throng.ui.state import App

PAGE = 12
WEEK = 7 * 86400
WORTH_KEEPING = 2  # changes to a fight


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


def _backup_due(app: App, covers: list[Cover]) -> bool:
    """A backup is offered between fights, once there is work to lose, and then at most once a week."""
    since = app.settings.backed_up
    at_stake = any(
        cover.changed > since and cover.revision > WORTH_KEEPING and not cover.player for cover in covers
    )
    return at_stake and now() - since > WEEK and not app.kept.get("persistent")


@handler
def screen(app: App) -> Screen:
    covers = [cover for cover in app.kept.get("covers", ()) if not cover.deleted]
    shown = [(cover, ago(now() - cover.changed)) for cover in covers[: PAGE * (1 + (app.place.page or 0))]]
    binned = [cover for cover in app.kept.get("covers", ()) if cover.deleted]
    undeletable = next((cover for cover in binned if cover.id == app.kept.get("just deleted")), None)
    return {
        "frame": part("home.frame", examples()),
        "advice": part(
            "home.advice",
            [copy.trouble for copy in route.unsaved(app).values() if copy.trouble],
            keeping.should_install(),
            _backup_due(app, covers),
            app.said,
            undeletable,
            recall("live"),
        ),
        "saved": part("home.saved", shown, len(covers) - len(shown), len(binned)),
        "standing": part("home.standing", offline.status()),
    }


@handler
async def show(app: App, keep_panels: bool = False) -> None:
    for copy in [each for each in route.unsaved(app).values() if each.trouble]:
        await copy.flushed()  # there may be room again
    left = app.copy
    await read_covers(app)
    app.kept["persistent"] = await keeping.persistent(ask=False)
    if app.copy is not left:  # a link was opened meanwhile
        return
    panels = app.place.panels if keep_panels else ()
    route.switch(app, None)
    app.go(panels=panels)


@handler
def more(app: App) -> None:
    app.go(page=(app.place.page or 0) + 1)


@handler
def new(app: App) -> None:
    route.begin_empty(app)
