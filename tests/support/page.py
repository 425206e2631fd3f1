"""Using the app in a browser, by the names that a user sees."""

import json

from playwright.sync_api import Locator, Page, expect

from tests.support.browser import ready, run_python

# Resolves once every write begun so far has been committed.
WRITTEN = """async () => {
  for (const { name } of await indexedDB.databases()) {
    const db = await new Promise((ok) => { indexedDB.open(name).onsuccess = (e) => ok(e.target.result); });
    for (let turn = 0; turn < 3 && db.objectStoreNames.length; turn++) {
      await new Promise((done) => { db.transaction(db.objectStoreNames, "readwrite").oncomplete = done; });
      await new Promise((done) => setTimeout(done, 20));
    }
    db.close();
  }
}"""


def open_example(page: Page, url: str, name: str) -> Page:
    """On a page that is already up, this opens the example with no new start."""
    before = page.url
    page.goto(f"{url}#example={name}")
    ready(page)
    page.wait_for_function("(was) => location.hash.startsWith('#saved') && location.href != was", arg=before)
    return page


def written(page: Page) -> None:
    page.evaluate(WRITTEN)


def reload(page: Page) -> Page:
    written(page)
    page.reload()
    return ready(page)


def load_dice(page: Page, *faces: int) -> None:
    """Until the next reload, the app's dice show these faces and then seeded ones."""
    code = f"""
        import random
        from throng.ui import browser
        faces, source = {list(faces)}, random.Random(1)
        browser.die = lambda sides: faces.pop(0) if faces else source.randint(1, sides)
    """
    run_python(page, code)


def front(page: Page) -> Locator:
    """The open panel, or else the screen."""
    return page.locator("#screen:not([inert]), .sheet")


def button(page: Page, name: str) -> Locator:
    """The button with this name, or whose name begins so and goes on after a comma or on a second line."""
    exact = front(page).get_by_role("button", name=name, exact=True)
    longer = front(page).locator("button.row, button.unfold").filter(has=page.get_by_text(name, exact=True))
    beginning = json.dumps(f"{name},", ensure_ascii=False)
    return exact.or_(longer).or_(front(page).locator(f"button[aria-label^={beginning}]"))


def tap(page: Page, *names: str | int) -> None:
    for name in names:
        button(page, str(name)).click()
        settled(page)


def settled(page: Page) -> None:
    """Wait for what the last tap brings."""
    page.wait_for_selector("html:not([data-busy])", state="attached")


def fill(page: Page, values: dict[str, object]) -> None:
    """Type into the open form's fields, by label."""
    for label, value in values.items():
        field(page, label).fill(str(value))


def field(page: Page, label: str) -> Locator:
    return front(page).get_by_label(label, exact=True)


def member_hp(page: Page) -> list[int]:
    """Of each member that is drawn."""
    labels = page.locator(".tile").evaluate_all("(tiles) => tiles.map((tile) => tile.ariaLabel)")
    return [int(label.split(" of ")[0].split()[-1]) for label in labels]


def expect_line(page: Page, text: str) -> None:
    """What the tray says: the last result, or the roll that is wanted."""
    expect(page.locator("#line")).to_contain_text(text)


def play_to_end(page: Page, most: int = 600) -> str:
    """Tap the tray's main button until the fight is over. Gives the ending's heading."""
    for _ in range(most):
        if page.locator("#hand.ending").count():
            return page.locator("#hand h2").inner_text()
        main = page.locator("#hand [data-main]")
        (main if main.count() else page.locator("#hand button")).first.click()
        assert not page.get_by_role("alert").all_inner_texts()
    raise AssertionError("The fight did not end")
