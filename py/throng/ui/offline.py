"""The page's side of the service worker: is the app saved for offline use, and is there a newer one?"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Literal

import js
from pyodide.ffi import JsException, create_once_callable, create_proxy, to_js

from throng.ui.bundles import build

type Status = Literal["unsupported", "saving", "ready", "failed"]


class _Watcher:
    def __init__(self) -> None:
        self.status: Status = "saving" if hasattr(js.navigator, "serviceWorker") else "unsupported"
        self.update_waiting = False
        self.on_change: Callable[[], object] = lambda: None
        self.registration: Any = None
        self.looks = 0
        # Pyodide's event loop keeps tasks alive, so nothing needs to hold these.
        self.look_soon = create_proxy(lambda *_: asyncio.ensure_future(self.look()))
        self.check_soon = create_proxy(lambda *_: asyncio.ensure_future(self.check()))

    def show(self, status: Status, update_waiting: bool) -> None:
        if (status, update_waiting) != (self.status, self.update_waiting):
            self.status, self.update_waiting = status, update_waiting
            self.on_change()

    async def check(self) -> None:
        """Install the worker, or ask the host for a newer one."""
        if js.document.hidden and self.registration:
            return
        await js.Promise.all(js.bootCopies)
        # With the app already saved, an unreachable host is no failure: look() has the last word.
        with suppress(JsException):
            self.registration = await js.navigator.serviceWorker.register("sw.js")
        if not self.registration:
            self.show("failed", False)
            return
        self.registration.onupdatefound = self.look_soon
        self.look_soon()
        if self.registration.active:
            with suppress(JsException):
                await self.registration.update()

    async def look(self) -> None:
        """Work out the status from the workers that there are now."""
        if not (registration := self.registration):
            return
        self.looks = look = self.looks + 1
        installing, waiting, active = registration.installing, registration.waiting, registration.active
        for worker in filter(None, (installing, waiting, active)):
            worker.addEventListener("statechange", self.look_soon)
        if not active:
            self.show("saving" if installing or waiting else "failed", False)
            return
        current = await _report(active)
        newest = await _report(waiting) if waiting else current
        # After a forced reload the page has no worker, and may be newer than the active one.
        comparable = bool(waiting or js.navigator.serviceWorker.controller)
        if look == self.looks:  # or else a later look knows better
            is_update = comparable and newest.whole and newest.build != build()["id"]
            self.show("ready" if current.whole else "failed", is_update)


async def _report(worker: Any) -> Any:
    reply: asyncio.Future[Any] = asyncio.Future()
    channel = js.MessageChannel.new()
    channel.port1.onmessage = create_once_callable(lambda event: reply.set_result(event.data))
    worker.postMessage("report", to_js([channel.port2]))
    answer = await reply
    channel.port1.close()
    return answer


_watcher = _Watcher()


def watch(on_change: Callable[[], object]) -> None:
    """Start saving the app. `on_change()` is called when `status()` or `update_waiting()` changes."""
    _watcher.on_change = on_change
    if _watcher.status == "unsupported":
        return
    js.navigator.serviceWorker.addEventListener("controllerchange", _watcher.look_soon)
    js.document.addEventListener("visibilitychange", _watcher.check_soon)
    js.addEventListener("online", _watcher.check_soon)
    _watcher.check_soon()


def status() -> Status:
    return _watcher.status


def update_waiting() -> bool:
    return _watcher.update_waiting


def take_update() -> None:
    """Switch to the newer build and reload this tab. Other tabs carry on with the build they have."""
    waiting = _watcher.registration and _watcher.registration.waiting
    if not waiting:  # another tab has already switched the worker
        js.location.reload()
        return
    waiting.onstatechange = create_proxy(lambda _: js.location.reload())
    waiting.postMessage("activate")
