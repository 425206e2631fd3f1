"""Looking after saved fights."""

from throng.ui.copy import Copy
from throng.ui.handlers import handler
from throng.ui.place import Hand, Keys
from throng.ui.screens.home import read_covers
from throng.ui.state import App


@handler
async def changed_elsewhere(app: App, id: str) -> None:
    """Follow another tab's write, unless this tab has changes of its own."""
    mine = app.copy
    if not mine:
        await read_covers(app)
    elif mine.cover.id == id and mine.saved:
        theirs = await Copy.read(app.shelf, id, app.dice)
        if app.copy is mine and mine.saved and theirs.cover.revision > mine.cover.revision:
            app.show(theirs)
            app.go(hand=Hand(), keys=Keys())
