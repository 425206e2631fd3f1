"""Load the panels of every fight while no one is tapping, so that a first use need not import them."""

import asyncio
from importlib import import_module

from throng.ui.state import App

PAUSE = 0.4  # seconds between loads, each of which takes a slow phone a frame or two
MODULES = ("screens.dice", "forms", "screens.form", "screens.menu", "screens.fighter", "screens.home")
MACROS = ("pads/check.pad", "pads/roll.pad", "menu.panel", "log.panel", "fighter.panel", "form.form")


async def _quiet(app: App) -> None:
    """An open panel may have work of its own under way."""
    await asyncio.sleep(PAUSE)
    while app.place.panels:
        await asyncio.sleep(PAUSE)


async def warm_up(app: App) -> None:
    for module in MODULES:
        await _quiet(app)
        import_module(f"throng.ui.{module}")
    for macro in MACROS:
        await _quiet(app)
        app.painter.macro(macro)
