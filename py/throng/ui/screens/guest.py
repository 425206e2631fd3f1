"""Joining a live table."""

import zlib
from contextlib import suppress

from throng.live.envelope import new_key
from throng.live.guest import Visit
from throng.live.messages import Invite
from throng.records import Refusal
from throng.records.plain import parse_json
from throng.storage.links import unpack
from throng.storage.saves import stamped, unstamped
from throng.ui import bundles
from throng.ui.handlers import handler
from throng.ui.screens import route
from throng.ui.shelf import StorageError
from throng.ui.state import App
from throng.ui.visiting import Visiting


async def _kept(app: App, id: str) -> Visit | None:
    with suppress(Refusal, StorageError):
        return unstamped(Visit, parse_json(await app.shelf.kept(id)))
    return None


@handler
async def join(app: App, payload: str) -> None:
    """The same link returns to the same seat."""
    invite = unpack(Invite, payload)
    id = f"{route.LIVE}{invite.gm[:16]}{zlib.crc32(invite.secret.encode()):08x}"
    if app.copy and app.copy.cover.id == id:
        return app.go(panels=())
    await bundles.need("live")
    kept = await _kept(app, id)
    visit = kept if kept and kept.invite == invite else Visit(invite, new_key())
    if not kept:
        with suppress(StorageError):
            await app.shelf.keep(id, stamped(visit))
    route.switch(app, Visiting(app, id, visit))


@handler
async def rejoin(app: App, id: str) -> None:
    visit = await _kept(app, id)
    if not visit:
        raise Refusal("Scan the GM's code to join this table.")
    await bundles.need("live")
    route.switch(app, Visiting(app, id, visit))


@handler
def display(app: App, on: bool) -> None:
    if isinstance(app.copy, Visiting):
        app.copy.display(on)
    app.go(panels=())
