"""Handing a fight over: as a link, a QR code, or the log as text."""

from contextlib import suppress

import js
from pyodide.ffi import JsException

from throng.records import Refusal
from throng.storage.shared import gm_link, player_link
from throng.ui import browser, bundles, files, site
from throng.ui.handlers import handler
from throng.ui.parts import Part, part
from throng.ui.place import Panel
from throng.ui.state import App

LONGEST_QR = 1270  # characters: version 25, whose modules are still 3 px on a phone 360 px wide


def _link(app: App, panel: Panel) -> str:
    """The link that a panel shows: its own, or else that of the open fight."""
    if panel.subject or not app.copy:
        return site.link_to(panel.subject)
    id = app.copy.cover.id
    return site.link_to(
        gm_link(id, app.fight) if panel.id else player_link(id, app.fight, exact=app.settings.exact)
    )


def ways(app: App, link: str) -> Part:
    abilities = hasattr(js.navigator, "clipboard"), hasattr(js.navigator, "share")
    return part("share.ways", link, len(link) <= LONGEST_QR, *abilities, app.said)


@handler
async def open(app: App) -> None:
    """On the GM's own laptop, the host knows an address that phones can reach."""
    if site.is_local():
        await site.learn()
    app.open_panel(Panel("share.panel"))


@handler
def panel(app: App, panel: Panel) -> tuple[str, Part]:
    try:
        body = ways(app, _link(app, panel))
    except Refusal as refusal:
        body = part("share.refused", str(refusal))
    return "Share", part("share.panel", bool(panel.id), app.settings.exact, body)


def show_link(app: App, title: str, fragment: str) -> None:
    app.open_panel(Panel("share.link", text=title, subject=fragment))


@handler
def link(app: App, panel: Panel) -> tuple[str, Part]:
    return panel.text, ways(app, _link(app, panel))


@handler
def audience(app: App, gm: bool) -> None:
    app.change_panel(id=int(gm))


@handler
def exact(app: App, exact: bool) -> None:
    app.prefer(exact=exact)


@handler
async def copy(app: App, link: str) -> None:
    if await files.copy_text(link):
        app.said = "Copied."
    else:
        app.said, app.reveal = "Select the link below, and copy it.", "#link"


@handler
async def send(app: App, link: str) -> None:
    with suppress(JsException):  # the user closed the share sheet
        await js.navigator.share(browser.options(title="Throng", url=link))


@handler
async def show_code(app: App, link: str) -> None:
    await bundles.need("qr")
    import segno

    # Compressed data is already well mixed, so trying all eight masks would only take time.
    code = segno.make_qr(link, error="L", mask=0)
    app.open_panel(Panel("share.code", subject=code.svg_data_uri(omitsize=True, light="#fff", border=4)))


@handler
def code(app: App, panel: Panel) -> tuple[str, Part]:
    return "Scan with a phone's camera", part("share.code", panel.subject)


@handler
async def copy_log(app: App) -> None:
    lines = [app.fight.name]
    for entry in reversed(list(app.table.log())):
        lines += ["", f"Round {entry.round}. {entry.label}", *(f"  {roll}" for roll in entry.rolls)]
        lines += [f"  {entry.say()}"] if entry.events else []
    if await files.copy_text(text := "\n".join(lines)):
        app.said = "The log is copied."
        app.go(panels=())
    else:
        app.kept["log text"] = text
        app.open_panel(Panel("share.log_text"))


@handler
def log_text(app: App, panel: Panel) -> tuple[str, Part]:
    return "The log as text", part("share.text", app.kept.get("log text", ""))
