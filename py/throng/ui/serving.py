"""The open fight, served to the players' phones."""

import asyncio
import time
from operator import is_not

import js

from throng.live.host import Host, Hosting
from throng.records.plain import from_json, to_json
from throng.ui.board import waited_for
from throng.ui.noble import Noble
from throng.ui.place import Hand, Keys
from throng.ui.state import App
from throng.ui.wire import Wire

HEARTBEAT = 10.0  # seconds


class Serving:
    """It lasts while its fight is open in this tab, and until another tab takes the table over."""

    def __init__(self, app: App, hosting: Hosting) -> None:
        self.app, self.id = app, app.open_copy.cover.id
        self.host = Host(Noble(), hosting, int(time.time() * 1000))
        self.wire = Wire(
            hosting.relay_at(js.location.hostname), self.host.post.topic("calls"), self._hear, self._tick
        )
        self.present: set[str] = set()
        self._told: tuple[object, ...] = ()
        self._told_at = 0.0
        self._telling: asyncio.Future[None] | None = None
        self._stored = ""
        self.store()
        app.kept["serving"] = self
        app.watchers.append(self._drawn)
        app.mark = "Connecting"

    def store(self) -> None:
        copy, self._stored = self.app.open_copy, to_json(self.host.hosting)
        if copy.cover.live != self._stored:
            copy.cover = copy.cover.but(live=self._stored)
        copy.taken = tuple(self.host.holders())

    def stop(self) -> None:
        self.wire.close()
        self.app.watchers.remove(self._drawn)
        self.app.kept.pop("serving")
        self.app.mark = ""

    def end(self) -> None:
        """Tell everyone that this link is over."""
        self.wire.publish(self.host.post.topic("state"), self.host.announce(None), retain=True)
        self.stop()
        copy = self.app.open_copy
        copy.cover, copy.taken = copy.cover.but(live=""), ()

    def _open(self) -> bool:
        copy = self.app.copy
        return bool(copy and copy.cover.id == self.id and copy.cover.live == self._stored)

    def _drawn(self, app: App) -> None:
        if not self._open():
            self.stop()
            asyncio.get_event_loop().call_soon(app.refresh)
            return
        if self.host.meet(app.table):
            self.store()
        app.open_copy.taken = tuple(self.host.holders())
        now = app.table, self.host.hosting, app.settings.exact
        changed = not self._told or any(map(is_not, self._told, now, strict=True))
        if (changed or self.host.owed) and not self._telling:
            self._telling = asyncio.ensure_future(self._tell())

    async def _tell(self) -> None:
        """Only what is saved is announced, so a crash never takes back what a player was told."""
        try:
            while self._open() and not self.app.open_copy.saved:
                await self.app.open_copy.flushed()
                if self.app.copy and self.app.copy.trouble:
                    break
            if self._open() and self.wire.connected:
                app, self._told_at = self.app, time.monotonic()
                self._told = app.table, self.host.hosting, app.settings.exact
                state = self.host.announce(app.table, exact=app.settings.exact)
                self.wire.publish(self.host.post.topic("state"), state, retain=True)
        finally:
            self._telling = None

    def _tick(self, joined: bool) -> None:
        self.host.owed |= joined or time.monotonic() - self._told_at > HEARTBEAT
        mark, present = "Live" if self.wire.connected else "Reconnecting", self.host.present(time.monotonic())
        if (mark, present) != (self.app.mark, self.present):
            self.app.mark, self.present = mark, present
            self.app.refresh()
        else:
            self._drawn(self.app)

    def _hear(self, data: bytes) -> None:
        if not self._open():
            return
        app, hosting = self.app, self.host.hosting
        before, asked = app.table, waited_for(app)
        table = self.host.receive(data, before, app.dice, time.monotonic())
        if hosting is self.host.hosting:
            return self._tick(False)

        def take() -> None:
            """What the GM has begun is kept, unless the fight has moved past it."""
            app.open_copy.table = table
            self.store()
            still = waited_for(app)
            if not (asked and still and still.begun == asked.begun and still.request == asked.request):
                app.go(keys=Keys())
            if (table.fight.turn, table.fight.round) != (before.fight.turn, before.fight.round):
                app.go(hand=Hand(app.seat))
            app.said, app.alert = "", (table is not before and table.notice) or app.alert

        copy = app.open_copy
        app.guarded(take)
        if copy.table is not table:  # it could not be drawn, and so was taken back
            self.host.retract(hosting)
            app.guarded(self.store)
        copy.save()  # before this screen is painted, since every other one waits for the write


def stored_hosting(app: App) -> Hosting:
    return from_json(Hosting, app.open_copy.cover.live)
