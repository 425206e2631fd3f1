"""Going live: the relay, the join link, and who is at the table."""

import json

from throng.live.envelope import new_key
from throng.live.host import Hosting
from throng.live.messages import Relay
from throng.records import Refusal
from throng.records.plain import to_json
from throng.storage.links import pack
from throng.ui import browser, bundles, forms, site
from throng.ui.handlers import handler
from throng.ui.parts import Part, part
from throng.ui.place import Panel
from throng.ui.screens import share
from throng.ui.serving import Serving, stored_hosting
from throng.ui.state import App, recalled
from throng.ui.wire import reachable, round_trip


def _serving(app: App) -> Serving | None:
    serving: Serving | None = app.kept.get("serving")
    return serving


def _fragment(serving: Serving) -> str:
    return f"#live={pack(serving.host.invite(site.public_host()))}"


def _begin(app: App, relay: Relay, port: int = 0) -> None:
    app.errands.check()  # another fight may be open by now
    if serving := _serving(app):
        serving.end()
    Serving(app, Hosting(relay, new_key(), new_key(), port))
    app.go(panels=(Panel("hosting.panel"),))


@handler
async def resume(app: App) -> None:
    """A fight that was live when it was last open is live again."""
    copy = app.copy
    await bundles.need("live")
    if site.is_local():
        await site.learn()
    if app.copy and copy and app.copy.cover.id == copy.cover.id and app.copy.cover.live and not _serving(app):
        Serving(app, stored_hosting(app))


@handler
async def open(app: App) -> None:
    """The GM's own relay comes before the host's."""
    if app.open_copy.cover.live:
        await resume(app)
        return app.go(panels=(Panel("hosting.panel"),))
    await bundles.need("live")
    host, own = await site.learn(), recalled(Relay, "relay")
    if host.relay.startswith(":") and not own.address:
        _begin(app, Relay(), int(host.relay[1:]))
    elif own.address or host.relay:
        try:
            _begin(app, own if own.address else Relay(host.relay, host.user, host.password))
        except Refusal as refusal:
            return app.open_panel(Panel("hosting.relay", errors=json.dumps({"address": str(refusal)})))
    else:
        return app.open_panel(Panel("hosting.relay"))
    await scan(app)


async def scan(app: App) -> None:
    if serving := _serving(app):
        await share.show_code(app, site.link_to(_fragment(serving)))


@handler
def panel(app: App, panel: Panel) -> tuple[str, Part]:
    serving = _serving(app)
    if not serving:
        return "Live table", part("live.away")
    holders = serving.host.holders()
    seats = [
        (hero.id, hero.name, hero.id in holders, holders.get(hero.id) in serving.present)
        for hero in app.fight.heroes
    ]
    others = len(serving.present - set(holders.values()))
    ways = share.ways(app, site.link_to(_fragment(serving)))
    stranded = site.public_host() in site.THIS_DEVICE
    return "Live table", part("live.table", app.mark, seats, others, app.settings.exact, ways, stranded)


@handler
def release(app: App, hero: int) -> None:
    if serving := _serving(app):
        serving.host.release(hero)
        serving.store()


@handler
async def renew(app: App) -> None:
    hosting = stored_hosting(app)
    _begin(app, hosting.relay, hosting.port)
    await scan(app)


@handler
def end(app: App) -> None:
    if serving := _serving(app):
        serving.end()
    app.go(panels=())


@handler
def relay(app: App, panel: Panel) -> tuple[str, Part]:
    own = recalled(Relay, "relay")
    inputs = forms.inputs(own, json.loads(panel.typed), None, new=False)
    return "Relay", part("live.relay", inputs, json.loads(panel.errors), panel.text, bool(own.address))


def _typed_relay(app: App) -> Relay | None:
    errors: dict[str, str] = {}
    relay = forms.filled(recalled(Relay, "relay"), json.loads(app.place.panels[-1].typed), errors, new=False)
    try:
        if not errors:
            reachable(relay)
    except Refusal as refusal:
        errors["address"] = str(refusal)
    app.change_panel(errors=json.dumps(errors), text="")
    return None if errors else relay


@handler
async def test(app: App) -> None:
    if not (relay := _typed_relay(app)):
        return
    app.progress("Testing the relay", 0, 1)
    await bundles.need("live")
    try:
        result = {"text": f"The relay works: {await round_trip(relay) * 1000:.0f} ms there and back."}
    except Refusal as refusal:
        result = {"text": "", "errors": json.dumps({"address": str(refusal)})}
    app.change_panel(**result)


@handler
async def use_relay(app: App) -> None:
    if relay := _typed_relay(app):
        browser.remember("relay", to_json(relay))
        await bundles.need("live")
        _begin(app, relay)
        await scan(app)


@handler
async def forget_relay(app: App) -> None:
    browser.remember("relay", "")
    app.go(panels=())
    if serving := _serving(app):
        serving.end()
        await open(app)
