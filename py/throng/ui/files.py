"""Files to and from the device, and the clipboard."""

import re
from typing import Any

import js
from pyodide.ffi import JsException, create_once_callable, to_js

from throng.records import Refusal
from throng.ui.browser import options

REVOKE_AFTER = 60_000  # ms; Safari reads the address after the click returns


def download(name: str, text: str, mime: str) -> None:
    link = js.document.createElement("a")
    link.href = address = js.URL.createObjectURL(js.Blob.new(to_js([text]), options(type=mime)))
    link.download = re.sub(r"[^\w .-]+", "-", name).strip(" .-")
    link.click()
    js.setTimeout(create_once_callable(lambda: js.URL.revokeObjectURL(address)), REVOKE_AFTER)


async def read_chosen(chooser: Any, limit: int) -> bytes:
    """The file in an <input type="file">, which is then cleared so that the same file can be chosen again."""
    file = chooser.files.item(0)
    chooser.value = ""
    if not file:
        raise Refusal("No file was chosen.")
    if file.size > limit:
        raise Refusal(f"That file is {file.size / 1e6:,.1f} MB, and the limit is {limit / 1e6:,.0f} MB.")
    try:
        data: bytes = (await file.arrayBuffer()).to_bytes()
    except JsException:
        raise Refusal("That file could not be read.") from None
    return data


async def copy_text(text: str) -> bool:
    """False where there is no clipboard, as on plain http, or where it is refused."""
    try:
        await js.navigator.clipboard.writeText(text)
    except JsException, AttributeError:
        return False
    return True
