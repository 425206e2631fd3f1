"""Keep the screen on during a fight, where the browser allows it."""

import asyncio
from contextlib import suppress
from typing import Any

import js
from pyodide.ffi import JsException

from throng.ui.browser import listen
from throng.ui.state import App


class Awake:
    def __init__(self, app: App) -> None:
        self._wanted = False
        self._lock: Any = None
        self._changing = asyncio.Lock()
        if hasattr(js.navigator, "wakeLock"):
            app.watchers.append(self._drawn)
            listen(js.document, "visibilitychange", self._change)  # a hidden page loses its lock
            self._drawn(app)

    def _drawn(self, app: App) -> None:
        wanted = bool(app.copy and not app.fight.ending)
        if wanted != self._wanted:
            self._wanted = wanted
            self._change()

    def _change(self, *_: object) -> None:
        asyncio.ensure_future(self._follow())  # noqa: RUF006 - Pyodide's loop holds its tasks

    async def _follow(self) -> None:
        async with self._changing:
            held = self._lock and not self._lock.released
            with suppress(JsException):  # refused, as in a battery saver
                if self._wanted and not held and not js.document.hidden:
                    self._lock = await js.navigator.wakeLock.request("screen")
                elif held and not self._wanted:
                    await self._lock.release()
