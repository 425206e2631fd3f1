"""Whether the browser will keep what is saved."""

import re
from contextlib import suppress

import js
from pyodide.ffi import JsException


async def persistent(*, ask: bool) -> bool:
    """Whether storage is safe from the browser's own clearing. Plain http cannot even ask."""
    with suppress(JsException, AttributeError):
        return bool(await (js.navigator.storage.persist() if ask else js.navigator.storage.persisted()))
    return False


def should_install() -> bool:
    """Safari wipes a site's storage after seven idle days, unless it is on the home screen."""
    agent = js.navigator.userAgent
    apple = re.search("iPhone|iPad", agent) or ("Macintosh" in agent and js.navigator.maxTouchPoints > 1)
    return bool(apple) and not getattr(js.navigator, "standalone", False)
