"""Time the clearing odds against icepool, and the odds and the forecast on a slow phone.

Run it alone: uv run bench/odds.py [cpython] [browser] [phone] [quick]
With no part named, all three run. `quick` leaves out the case that takes icepool minutes.
"""

import shutil
import statistics
import sys
import zipfile
from collections.abc import Callable, Sequence

from clearing_race import CASES, SLOWEST, Case, race
from harness import ROOT, SLOWDOWN, phone, ready, served_site, summary, throttle
from playwright.sync_api import Page

from tests.support.browser import run_python
from tests.support.server import Server
from throng.host.site.sources import library

ROUNDS = 5

# Whose odds are timed: an example, and how many turns are skipped first.
ACTIONS = {
    "a hero on a mob": ("skeleton-mob", 0),
    "a 2d6 hero on a mob": ("skeleton-mob", 1),
    "a mob's turn": ("skeleton-mob", 4),
    "a hero on a Swarm X": ("swarm-x", 0),
    "a hero on a beast": ("rampage", 0),
    "a Storyteller hero": ("storyteller-rats", 0),
    "a swarm's turn": ("wasp-swarm", 4),
    "a pack's turn": ("wolf-pack", 4),
    "a berserker on a beast": ("rampage", 1),
    "a venomous swarm's turn": ("storyteller-rats", 4),
}

# Taps a button. Gives the time until a test first holds and that is painted, the tap's own work, and the
# longest that a tap would have waited from then until `watch` ms have passed or the work is done.
TIMED = """async ([button, test, watch]) => {
  const holds = new Function(`return ${test}`), { port1, port2 } = new MessageChannel();
  let shown = 0, longest = 0;
  port1.onmessage = () => { shown = performance.now(); };  // the first task after the paint
  const changes = new MutationObserver(() => {
    if (!holds()) return;
    changes.disconnect();
    requestAnimationFrame(() => port2.postMessage(0));
  });
  changes.observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });
  const start = performance.now();
  document.querySelector(button).click();
  let last = performance.now();
  const own = last - start;
  while (!shown || (last - start < watch && document.querySelector("[aria-busy=true]"))) {
    await new Promise((next) => setTimeout(next));
    const now = performance.now();
    longest = Math.max(longest, now - last);
    last = now;
  }
  return [shown - start, own, longest];
}"""
# Notes how long each real touch waits, as it lands and as it becomes a click.
TOUCHES = """() => {
  window.waits = [];
  for (const type of ["pointerdown", "click"]) {
    addEventListener(type, (event) => waits.push(performance.now() - event.timeStamp), true);
  }
}"""
ODDS = ["[data-do='odds.open']", "document.querySelector('#odds-own')", 1500]
FORECAST = [
    "[data-do='forecast.open']",
    "parseFloat(document.querySelector('.forecast .figures small')?.textContent.slice(1)) <= 5",
    4000,
]
BALANCE = ["#forecast-balance", "document.querySelector('.balance[aria-busy=false]')", 0]


def compare(where: str, cases: Sequence[Case], run: Callable[[Case], Sequence[float]]) -> None:
    print(f"Clearing odds in {where}: icepool, Throng, ratio, widest disagreement")
    ratios = []
    for case in cases:
        theirs, ours, apart = run(case)
        ratios.append(theirs / ours)
        print(f"  {case!s:48} {theirs * 1e3:7.0f} ms {ours * 1e3:7.1f} ms {ratios[-1]:5.0f}×  {apart:.0e}")
        if apart > 1e-9:
            raise SystemExit("The two disagree.")
    print(f"  Geometric mean {statistics.geometric_mean(ratios):.0f}×, least {min(ratios):.0f}×")


def in_browser(site: Server, cases: Sequence[Case]) -> None:
    """The page gets icepool, and the parts of the standard library that the site leaves out."""
    shutil.copy(ROOT / "node_modules/pyodide/python_stdlib.zip", site.root / "race.zip")
    with zipfile.ZipFile(site.root / "race.zip", "a") as archive:
        archive.write(ROOT / "bench/clearing_race.py", "clearing_race.py")
        for path, source in library("icepool").items():
            archive.writestr(path, source)
    with phone(slowdown=1) as page:
        page.goto(site.url)
        mount = """
            import js, pathlib, sys
            response = await js.fetch("race.zip")
            pathlib.Path("/race.zip").write_bytes((await response.arrayBuffer()).to_bytes())
            sys.path.append("/race.zip")
        """
        run_python(ready(page), mount)
        code = "from clearing_race import Case, race; result = race({!r})"
        compare("the browser", cases, lambda case: run_python(page, code.format(case)))


def opened(page: Page, url: str, skips: int = 0) -> Page:
    throttle(page, 1).goto("about:blank")
    page.goto(url)
    ready(page)
    for _ in range(skips):
        page.get_by_role("button", name="Skip").click()
    page.wait_for_timeout(500)
    return throttle(page)


def touch_waits(page: Page) -> list[float]:
    """Touch the open panel's title, which does nothing, again and again."""
    box = page.locator("#sheet-title").bounding_box()
    assert box
    page.evaluate(TOUCHES)
    for _ in range(40):
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(23)
    waits: list[float] = page.evaluate("waits")
    return waits


def on_phone(site: Server) -> None:
    print(f"CPU slowed {SLOWDOWN}×; until painted; median (range) of {ROUNDS}")
    every = []
    with phone(slowdown=1) as page:
        for name, (example, skips) in ACTIONS.items():
            opened(page, f"{site.url}#example={example}", skips)
            runs = []
            for _ in range(ROUNDS + 1):
                runs.append(page.evaluate(TIMED, ODDS))
                page.get_by_role("button", name="Close").click()
                page.wait_for_timeout(200)
            every += runs
            first, *later = [time for time, _, _ in runs]
            print(f"  Odds, {name:28} {summary(later)}; first use {first:.0f} ms")
        print(f"  The Odds tap's own script          {summary([own for _, own, _ in every])}")
        print(f"  Longest wait for a tap, odds       {summary([wait for _, _, wait in every])}")
        runs, touches = [], []
        for _ in range(ROUNDS):
            opened(page, f"{site.url}#example=skeleton-mob").get_by_role("button", name="Menu").click()
            runs.append(page.evaluate(TIMED, FORECAST))
            touches += touch_waits(page)
        print(f"  Forecast to ±5 points, first use   {summary([time for time, _, _ in runs])}")
        print(f"  Longest wait for a tap, forecast   {summary([wait for _, _, wait in runs])}")
        print(f"  Each real touch's wait, forecast   {summary(touches)}")
        time, _, wait = page.evaluate(TIMED, BALANCE)
        print(f"  Balance, one search                {time / 1e3:.0f} s; longest wait {wait:.0f} ms")


def main(words: set[str]) -> None:
    if unknown := words - {"cpython", "browser", "phone", "quick"}:
        raise SystemExit(f"Unknown: {', '.join(unknown)}\n{__doc__}")
    cases = [case for case in CASES if case != SLOWEST or "quick" not in words]
    parts = words - {"quick"} or {"cpython", "browser", "phone"}
    if "cpython" in parts:
        compare("CPython", cases, race)
    if parts - {"cpython"}:
        with served_site() as site:
            if "phone" in parts:
                on_phone(site)
            if "browser" in parts:
                in_browser(site, cases)


if __name__ == "__main__":
    main(set(sys.argv[1:]))
