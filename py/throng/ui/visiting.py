"""A live table, open on a player's device in place of a saved fight."""

import asyncio
import time
from contextlib import suppress
from typing import Any

from throng.fight.table import Table
from throng.live.guest import Guest, Visit
from throng.live.messages import Call, View
from throng.live.remote import RemoteTable
from throng.records import Refusal
from throng.rules.model import Fight
from throng.storage.saves import Cover, stamped
from throng.ui import browser
from throng.ui.copy import Copy
from throng.ui.noble import Noble
from throng.ui.place import Hand, Keys, Seat
from throng.ui.shelf import StorageError
from throng.ui.state import App
from throng.ui.wire import Wire

HELLO_EVERY, GM_AWAY_AFTER = 8.0, 25.0  # seconds


class Visiting(Copy):
    def __init__(self, app: App, id: str, visit: Visit) -> None:
        app.errands.check()  # before anything is connected
        self.app, self.guest = app, Guest(Noble(), visit)
        super().__init__(app.shelf, Cover(id), Table(Fight("Joining…")))
        self.wire: Wire | None = None
        self._hello_at = self._sent_at = 0.0
        self._heard_at = -GM_AWAY_AFTER
        self._began = time.monotonic()
        self._shown: tuple[View | None, int, tuple[Call, ...]] = (None, 0, ())
        self._kept = visit
        self._show()
        if not self.guest.ended:
            self.wire = Wire(visit.invite.relay, self.guest.post.topic("state"), self._hear, self._tick)
        app.watchers.append(self._drawn)
        app.mark = "Ended" if self.guest.ended else "Connecting"
        browser.remember("live", "" if self.guest.ended else id)

    @property
    def seat(self) -> Seat:
        visit = self.guest.visit
        taken = tuple(each.hero for each in visit.state.receipts if each.hero)
        stage: Any = "ended" if self.guest.ended else "open" if visit.state.count else "joining"
        if visit.display:
            return Seat("display", 0, taken, stage)
        return Seat("live", self.guest.receipt.hero, taken, stage)

    @property
    def saved(self) -> bool:
        return True  # the GM's device saves the fight

    def sit(self, hero: int) -> None:
        self._call("sit", hero=hero)

    def display(self, on: bool) -> None:
        self.guest.visit = self.guest.visit.but(display=on)
        self._show()
        self._keep()

    def _call(self, op: Any, **details: Any) -> Table:
        if self.guest.ended:
            raise Refusal("This table has ended.")
        waiting = self.guest.visit.outbox
        if op == "sit" and any(call.op == op for call in waiting):
            if self.app.mark == "Live" and waiting[-1].hero == details["hero"]:
                return self.table  # a double tap
            raise Refusal("Your choice of hero is still on its way to the GM.")
        self.guest.call(op, **details)
        if not waiting:
            self._send()
        if self.app.mark != "Live":
            self.app.said = "That will be sent when the table is back."
        self._keep()
        self._show()
        return self.table

    def _send(self) -> None:
        if self.wire and (data := self.guest.waiting()):
            self._sent_at = time.monotonic()
            self.wire.publish(self.guest.post.topic("calls"), data)

    def _keep(self) -> None:
        self._kept = self.guest.visit

        async def keep() -> None:
            with suppress(StorageError):
                await self.shelf.keep(self.cover.id, stamped(self.guest.visit))

        asyncio.ensure_future(keep())  # noqa: RUF006 - Pyodide's loop holds its tasks

    def _show(self) -> None:
        view, hero = self.guest.visit.state.view, self.seat.hero
        outbox = self.guest.visit.outbox if hero else ()
        if view and (view, hero, outbox) != self._shown:
            self._shown = view, hero, outbox
            self.table = RemoteTable.showing(view, hero, self._call, outbox)
        elif self.guest.ended:
            self.table = self.table.but(waiting=())

    def _drawn(self, app: App) -> None:
        if app.copy is not self:
            app.watchers.remove(self._drawn)
            if not isinstance(app.copy, Visiting):
                app.mark = ""
        if self.wire and (app.copy is not self or self.guest.ended):
            self._keep()
            self.wire.close()
            self.wire = None

    def _mark(self) -> str:
        if self.guest.ended:
            return "Ended"
        if not (self.wire and self.wire.connected):
            return "Reconnecting"
        if self._heard_at < 0 and time.monotonic() - self._began < HELLO_EVERY:
            return "Connecting"
        return "Live" if time.monotonic() - self._heard_at < GM_AWAY_AFTER else "GM away"

    def _hello(self) -> None:
        if self.wire:
            self._hello_at = time.monotonic()
            hello = self.guest.hello(int(time.time() * 1000), asking=self._mark() != "Live")
            self.wire.publish(self.guest.post.topic("calls"), hello)

    def _tick(self, joined: bool) -> None:
        now = time.monotonic()
        if joined or now - self._hello_at > HELLO_EVERY:
            self._hello()
        if joined or now - self._sent_at > 1:
            self._send()
        if self._kept is not self.guest.visit:
            self._keep()
        if self.app.copy is self and self.app.mark != self._mark():
            self.app.mark = self._mark()
            self.app.refresh()

    def _hear(self, data: bytes) -> None:
        app, before, visit = self.app, self.table, self.guest.visit
        if app.copy is not self or not self.guest.receive(data):
            return
        self._heard_at = time.monotonic()
        if self.guest.visit.outbox[:1] != visit.outbox[:1]:
            self._send()

        def take() -> None:
            self._show()
            if getattr(before, "token", "") != getattr(self.table, "token", ""):
                app.go(keys=Keys())
            if self.table.fight.turn != before.fight.turn or len(self.guest.visit.outbox) < len(visit.outbox):
                app.go(hand=Hand(self.seat))
            app.mark, app.said = self._mark(), "" if self.table is not before else app.said
            app.alert = " ".join(dict.fromkeys(self.guest.refusals)) or app.alert
            self.guest.refusals.clear()

        app.guarded(take)
        if visit.state.epoch != self.guest.visit.state.epoch:
            self._hello()
        if self.guest.visit.outbox != visit.outbox:  # the rest can wait for a tick
            self._keep()
