"""What the host of this copy says about it in host.json: see docs/hosting.md."""

from contextlib import suppress

import js
from pyodide.ffi import JsException

from throng.records import Record, Refusal
from throng.records.plain import from_json
from throng.ui.browser import options

THIS_DEVICE = ("localhost", "127.0.0.1", "[::1]")


class Site(Record):
    relay: str = ""  # a relay's address, or ":PORT" for one on this page's own host
    user: str = ""
    password: str = ""
    address: str = ""  # the name by which other devices reach this host


_site = Site()


async def learn() -> Site:
    """Offline, the last answer stands."""
    global _site
    with suppress(JsException, Refusal):
        response = await js.fetch("host.json", options(cache="no-store"))
        _site = from_json(Site, await response.text())
    return _site


def is_local() -> bool:
    return js.location.hostname in THIS_DEVICE


def public_host() -> str:
    host: str = (is_local() and _site.address) or js.location.hostname
    return host


def link_to(fragment: str) -> str:
    here = js.location
    return f"{here.protocol}//{public_host()}{':' if here.port else ''}{here.port}{here.pathname}{fragment}"
