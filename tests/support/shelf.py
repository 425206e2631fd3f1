"""What a page has stored, read and changed without the app's help."""

import json
from pathlib import Path

from playwright.sync_api import Page

from tests.support.page import tap, written

MUTE_TAB = "BroadcastChannel.prototype.postMessage = () => {}"  # other tabs hear of none of its writes

_OPEN = """
  const { name } = (await indexedDB.databases()).find((each) => each.name.startsWith("throng:"));
  const db = await new Promise((ok) => { indexedDB.open(name).onsuccess = (e) => ok(e.target.result); });
  const done = (request) => new Promise((ok) => { request.onsuccess = () => ok(request.result); });
  const store = db.transaction(which, "readwrite").objectStore(which);
"""


def stored(page: Page, store: str) -> dict[str, str]:
    """Everything in one of the shelf's stores, by key."""
    written(page)
    read = "const [keys, values] = await Promise.all([store.getAllKeys(), store.getAll()].map(done));"
    give = "db.close(); return Object.fromEntries(keys.map((key, at) => [key, values[at]]));"
    return page.evaluate(f"async (which) => {{ {_OPEN} {read} {give} }}", store)


def put(page: Page, store: str, key: str, text: str) -> None:
    written(page)
    code = f"async ([which, key, text]) => {{ {_OPEN} await done(store.put(text, key)); db.close(); }}"
    page.evaluate(code, [store, key, text])


def open_id(page: Page) -> str:
    return page.evaluate("location.hash").removeprefix("#saved=")


def downloaded(page: Page, *buttons: str) -> dict:
    with page.expect_download() as download:
        tap(page, *buttons)
    return json.loads(Path(download.value.path()).read_text())


def import_file(page: Page, content: dict | str) -> None:
    text = content if isinstance(content, str) else json.dumps(content)
    file = {"name": "fights.json", "mimeType": "application/json", "buffer": text.encode()}
    page.get_by_label("Import fights").set_input_files(file)
