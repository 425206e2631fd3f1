"""Imports 5,000 creatures through the page, then searches them: `uv run bench/bestiary.py [SLOWDOWN]`."""

import random
import statistics
import sys
import time
from collections.abc import Callable

from harness import SLOWDOWN, phone, ready, served_site, summary, throttle
from playwright.sync_api import Page

from tests.support.page import button, fill, front, reload, tap

CREATURES = 5000
QUERIES = ("skeleton", "giant rat", "mob", "zzz")

# From each keystroke until its results are laid out.
TYPE = """(query) => [...query].map((_, at) => {
    const field = document.getElementById("search"), start = performance.now();
    field.value = query.slice(0, at + 1);
    field.dispatchEvent(new Event("input", { bubbles: true }));
    document.body.offsetHeight;
    return performance.now() - start;
})"""


def spreadsheet(count: int) -> bytes:
    source = random.Random(0)
    rows = ["Name,Kind,Count,HP,Defence,Attack,Damage,Spread,Weak,Notes"]
    for number in range(count):
        name = (
            f"{source.choice(['Giant', 'Dire', 'Pale'])} {source.choice(['rat', 'skeleton', 'élan', 'imp'])}"
        )
        figures = ",".join(str(source.randint(2, most)) for most in (40, 60, 20, 9))
        damage = f"{source.randint(1, 3)}d{source.choice([4, 6, 8])}+{source.randint(1, 5)} slashing"
        rows.append(
            f"{name} {number},{source.choice(['mob', 'swarm'])},{figures},{damage},d4,fire,Seen at dusk"
        )
    return "\n".join(rows).encode()


def keystrokes(page: Page) -> list[float]:
    times = [each for query in QUERIES for each in page.evaluate(TYPE, query)]
    fill(page, {"Search": ""})
    return times


def timed(page: Page, act: Callable[[], object], until: str) -> float:
    """Seconds until some text shows."""
    start = time.perf_counter()
    act()
    page.get_by_text(until).first.wait_for(timeout=300_000)
    return time.perf_counter() - start


def choose(page: Page, data: bytes) -> None:
    file = {"name": "foes.csv", "mimeType": "text/csv", "buffer": data}
    front(page).locator("input[type=file]").set_input_files(file)


def main(slowdown: float) -> None:
    few, tenth, full, over = map(spreadsheet, (5, CREATURES // 10, CREATURES, CREATURES + 1))
    with served_site() as site, phone(slowdown=1) as page:
        page.goto(site.url)
        tap(ready(page), "Bestiary", "Import")
        timed(page, lambda: choose(page, few), "Import 5 creatures")  # loads the importer
        tap(page, "Back", "Back")
        keystrokes(page)
        throttle(page, slowdown)
        stock = keystrokes(page)
        tap(page, "Import")
        refusal = timed(page, lambda: choose(page, over), "more than 5,000")
        small = timed(page, lambda: choose(page, tenth), "Import 500 creatures")
        tap(page, "Back")
        preview = timed(page, lambda: choose(page, full), "Import 5,000 creatures")
        storing = timed(page, lambda: tap(page, "Import 5,000 creatures"), "5,000 creatures imported")
        tap(page, "Mine")
        crowded = keystrokes(page)
        tap(page, "New", "Mob")
        saving = timed(page, lambda: tap(page, "Save"), "Saved.")
        tap(page, "Close")
        button(reload(page), "Bestiary").wait_for()
        opening = timed(page, lambda: tap(page, "Bestiary"), "yours")

    print(f"CPU slowed {slowdown:g}×")
    print(f"Refuse 5,001 creatures       {refusal:.1f} s")
    print(f"Preview 500                  {small:.1f} s")
    print(f"Preview 5,000                {preview:.1f} s, {preview / small:.1f}× as long")
    print(f"Store them                   {storing:.1f} s")
    print(f"Save one more                {saving:.1f} s")
    print(f"First opening after a start  {opening:.1f} s")
    print(f"A keystroke, stock only      {summary(stock)}")
    ratio = statistics.median(crowded) / statistics.median(stock)
    print(f"A keystroke, 5,000 more      {summary(crowded)}, {ratio:.1f}× as long")


if __name__ == "__main__":
    main(float(sys.argv[1]) if len(sys.argv) > 1 else SLOWDOWN)
