"""Each feature through the real page, at a usual size and far beyond, with the CPU slowed 4×.

uv run bench/features.py [PART OF A SIZE'S NAME]
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import median

from harness import phone, ready, served_site
from playwright.sync_api import Page
from tapping import in_app, open_fight, until

from tests.support.page import button, fill

ROUNDS = 3
FIGHT = "#screen:not([inert]) #hand"
FRAMES = """() => {
  const start = performance.now();
  let last = start, longest = 0, going = true;
  const frame = (now = performance.now()) => { longest = Math.max(longest, now - last); last = now; };
  const watch = () => { frame(); if (going) requestAnimationFrame(watch); };
  watch();
  window.stopFrames = () => { going = false; frame(); return [last - start, longest]; };
}"""
SIZES = {
    "20 members": {},
    "a pack of 200": {"members": 200, "kind": "pack"},
    "a pack of 1,000, 24 heroes": {"members": 1000, "kind": "pack", "heroes": 24},
    "50 groups": {"groups": 50},
    "a log of 5,000": {"log": 5000},
}


class Watch:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.times: dict[str, list[tuple[float, float]]] = {}

    def tap(self, label: str, selector: str, name: str = "") -> None:
        self.times.setdefault(name or label, []).append(until(button(self.page, label).first, selector))
        self.page.wait_for_timeout(100)

    @contextmanager
    def job(self, name: str) -> Iterator[None]:
        """Long work whose end is not on the screen."""
        self.page.evaluate(FRAMES)
        yield
        self.times.setdefault(name, []).append(self.page.evaluate("stopFrames()"))

    def report(self, title: str) -> None:
        """The first use includes loading the feature's code."""
        print(f"\n{title}: ms to done (first use), longest frame")
        for name, times in self.times.items():
            whole, longest = (median(each) for each in zip(*times[1:], strict=True))
            print(f"  {name:22} {whole:5.0f} ({times[0][0]:.0f}) {longest:5.0f}")


def in_a_fight(watch: Watch) -> None:
    page, tap = watch.page, watch.tap
    tap("Menu", ".sheet")
    tap("Turn order", ".order")
    page.locator(".order li > :first-child", has_text="Skeletons").first.click()
    tap("Close", FIGHT)
    tap("Attack", FIGHT, "The foes' turn")
    tap("Log", ".log")
    tap("Close", FIGHT)
    tap("Undo", FIGHT)
    tap("Undo", FIGHT)
    tap("Manage Skeletons", ".sheet", "A group's panel")
    tap("Edit", "form")
    tap("Save", FIGHT, "Save an edit")
    tap("Share", "#link", "Make a link")
    link = page.input_value("#link")
    if button(page, "QR code").count():
        tap("QR code", ".qr")
    tap("Close", FIGHT)
    tap("Menu", ".sheet")
    tap("All fights", ".home")
    tap("Open a link", "form")
    fill(page, {"Paste the link": link})
    tap("Open", ".as-snapshot", "Open a link's fight")
    in_app(page, "await app.run('home.show')")
    watch.times.setdefault("Open a saved fight", []).append(
        until(page.locator("#saved .row", has_text="Round").first, ".as-gm")
    )


def with_many_fights(page: Page, count: int) -> None:
    in_app(
        page,
        f"""
from throng.fight.table import Table
from throng.library.examples import example
from throng.storage.saves import Cover
from throng.ui.copy import Copy
table = Table(example("mixed"))
for number in range({count}):
    await Copy(app.shelf, Cover(f"bench{{number}}"), table).flushed()
if opening := app.run("route.saved", "bench0"):
    await opening
""",
    )
    watch = Watch(page)
    for _ in range(ROUNDS):
        watch.tap("Menu", ".sheet")
        watch.tap("All fights", ".home")
        with watch.job("Export everything"), page.expect_download(timeout=120_000) as download:
            button(page, "Export everything").click()
        with watch.job("Import them again"):
            page.locator("input[type=file]").set_input_files(download.value.path())
            page.get_by_text("already here").wait_for(timeout=240_000)
        page.locator("#saved .row").first.click()
    watch.report(f"{count} saved fights")


def main() -> None:
    wanted = sys.argv[1] if sys.argv[1:] else ""
    with served_site() as server:
        for title, size in SIZES.items():
            if wanted in title:
                with phone() as page:
                    ready(page.goto(server.url) and page).get_by_text("Ready for offline").wait_for(
                        timeout=120_000
                    )
                    open_fight(page, **size)
                    watch = Watch(page)
                    for _ in range(ROUNDS):
                        in_a_fight(watch)
                    watch.report(title)
        if wanted in "saved fights":
            with phone() as page:
                ready(page.goto(server.url) and page)
                for count in (20, 200):
                    with_many_fights(page, count)


if __name__ == "__main__":
    main()
