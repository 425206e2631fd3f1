"""From a player's tap to the domino on other screens, with 8 players on loopback: uv run bench/live.py"""

from statistics import median

from harness import served_site, summary
from playwright.sync_api import sync_playwright

from tests.support.brokers import Embedded, Mosquitto
from tests.support.browser import PHONE, launch_options
from tests.support.page import button, expect_line, tap
from tests.support.table import go_live, join

PLAYERS, ROUNDS = 8, 9

# All the pages read one clock.
WATCH = """() => { window.painted = new Promise((done) => {
  const seen = new MutationObserver(() => {
    if (!document.querySelector(".tile.hit")) return;
    seen.disconnect();
    requestAnimationFrame(() => setTimeout(() => done(Date.now())));
  });
  seen.observe(document.body, { childList: true, subtree: true });
}); }"""


def main() -> None:
    with served_site() as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(**launch_options())
        gm, *players = (browser.new_page(**PHONE) for _ in range(PLAYERS + 1))
        for kind in (Embedded, Mosquitto):
            with kind() as broker:
                gm.evaluate("location.origin != 'null' && localStorage.clear()")
                link = go_live(gm, server.url, "skeleton-mob", broker.address)
                names = ["Alice", "Bob", "Cy", "Di", *(f"Hero {n}" for n in range(5, PLAYERS + 1))]
                for _ in names[4:]:
                    tap(gm, "Menu", "Add a hero", "Hero", "Add")
                for page, name in zip(players, names, strict=True):
                    join(page, link, name)
                first, *others = players
                times: dict[str, list[float]] = {"the GM": [], "first player": [], "median": [], "last": []}
                for _ in range(ROUNDS):
                    for label, then in (("Attack", "To hit"), (15, "Damage?"), (7, "DOM?")):
                        tap(first, label)
                        expect_line(gm, then)
                    for page in (gm, *others):
                        page.evaluate(WATCH)
                    gm.wait_for_timeout(700)
                    start = button(first, "3").evaluate(
                        "(b) => { const t = Date.now(); b.click(); return t; }"
                    )
                    gm.wait_for_timeout(1200)
                    own, *seen = (page.evaluate("painted") - start for page in (gm, *others))
                    for each, time in zip(
                        times.values(), (own, min(seen), median(seen), max(seen)), strict=True
                    ):
                        each.append(time)
                    tap(gm, "Undo")
                    expect_line(gm, "Undone")
                    first.locator(".tile.hit").first.wait_for(state="detached")
                print(
                    f"{kind.__name__}:", "; ".join(f"{name} {summary(each)}" for name, each in times.items())
                )


if __name__ == "__main__":
    main()
