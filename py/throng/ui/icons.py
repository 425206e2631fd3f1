"""Has the browser read every icon ahead of its use. Reading the menu's all at once took a phone 70 ms."""

import asyncio

import js

from throng.ui.bundles import build
from throng.ui.state import App

PAUSE = 0.02  # seconds between icons, so that a tap waits for one at most


async def read_ahead(app: App) -> None:
    unseen = js.document.getElementById("icons")
    for name in build()["icons"]:
        await asyncio.sleep(PAUSE)
        while app.place.panels:  # it may have work of its own under way
            await asyncio.sleep(1)
        unseen.insertAdjacentHTML("beforeend", f'<i class="{name}"></i>')
