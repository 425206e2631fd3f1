"""Time a cached start against an empty stock PyScript page that imports Jinja2.

Run it alone: uv run bench/start.py [ROUNDS]
"""

import json
import shutil
import statistics
import sys
import tempfile
import zipfile
from pathlib import Path

from harness import ROOT, SLOWDOWN, phone, ready, served_site, summary, throttle
from playwright.sync_api import Page

from tests.support.server import Server
from tests.support.size import gzipped_size, needed_for_first_fight
from throng.host.site.sources import library

WARM_UPS = 3  # Chromium has cached all that it will by the third visit

STOPWATCH = """{
const on = (name, then) =>
  new MutationObserver(then).observe(document, { subtree: true, attributeFilter: [name] });
on("data-ready", () => { window.readyAt ??= performance.now(); });
on("data-early", () => requestAnimationFrame(() => setTimeout(() => {
  window.drawnAt ??= performance.now();
})));
}"""
# The saved screen counts once a frame has been drawn with it and the browser reports content on the glass.
TIMES = """({
  ready: window.readyAt,
  painted: Math.max(window.drawnAt, performance.getEntriesByName("first-contentful-paint")[0]?.startTime),
})"""


def write_stock_page(folder: Path) -> None:
    """The same PyScript, Pyodide and Jinja2, unchanged, in a folder that the server lets browsers cache."""
    shutil.copytree(ROOT / "node_modules/@pyscript/core/dist", folder / "assets/pyscript")
    shutil.copytree(ROOT / "node_modules/pyodide", folder / "assets/pyodide")
    with zipfile.ZipFile(folder / "assets/jinja2.zip", "w") as archive:
        for path, source in (library("jinja2") | library("markupsafe")).items():
            archive.writestr(path, source)
    # Unpacking the files is quicker than the `packages` setting, which would load micropip too.
    config = {"interpreter": "./assets/pyodide/pyodide.mjs", "files": {"./assets/jinja2.zip": "./*"}}
    (folder / "index.html").write_text(f"""<!doctype html>
<script type="module" src="assets/pyscript/core.js"></script>
<body><script type="py" config='{json.dumps(config)}'>
import jinja2, js
js.document.documentElement.setAttribute("data-ready", "")
</script>""")


def visit(page: Page, url: str) -> dict[str, float]:
    page.goto("about:blank")
    page.wait_for_timeout(500)  # let the last page's work end
    page.goto(url, wait_until="commit")
    times = ready(page).evaluate(TIMES)
    page.wait_for_timeout(1000)  # let this one save what it saves
    return times


def main(rounds: int) -> None:
    with (
        served_site() as site,
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder), http_cache=True) as stock,
    ):
        write_stock_page(stock.root)
        with phone(slowdown=1) as page:
            page.add_init_script(STOPWATCH)
            visit(page, site.url + "#example=skeleton-mob")
            fight = page.url
            page.wait_for_function("() => navigator.serviceWorker.controller")
            for _ in range(WARM_UPS):
                visit(page, stock.url)
                visit(page, fight)
            throttle(page)
            pairs = [(visit(page, stock.url), visit(page, fight)) for _ in range(rounds)]
        size = gzipped_size(needed_for_first_fight(site.root))

    theirs = [times["ready"] for times, _ in pairs]
    ours = [times["ready"] for _, times in pairs]
    print(f"CPU slowed {SLOWDOWN}×; median (range) of {rounds} cached starts each, taken in turns")
    print(f"Stock PyScript, ready    {summary(theirs)}")
    print(f"Throng, ready            {summary(ours)}")
    print(f"Ratio                    {statistics.median(theirs) / statistics.median(ours):.1f}×")
    print(f"Throng, fight painted    {summary([times['painted'] for _, times in pairs])}")
    print(f"First fight, gzipped     {size / 1e6:.2f} MB")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 5)
