"""Memory over 2,000 taps: uv run bench/memory.py"""

from harness import phone, ready, served_site
from tapping import in_app, open_fight

TAPS, EVERY = 2000, 400

# Ten taps that end where they began.
_PLAY = """async (times) => {
  const named = (name) => [...document.querySelectorAll("button")].findLast(
    (button) => (button.ariaLabel ?? button.textContent) === name);
  for (let n = 0; n < times; n++) {
    for (const name of ["Attack", "Hit", `${1 + (n % 8)}`, `${1 + (n % 4)}`,
      "Undo", "Log", "Close", "Skip", "Undo", "Adv."]) {
      named(name).click();
      await new Promise(requestAnimationFrame);
    }
  }
}"""


def main() -> None:
    with served_site() as server, phone(slowdown=1) as page:
        ready(page.goto(server.url) and page)
        open_fight(page, members=200)
        session = page.context.new_cdp_session(page)
        for done in range(EVERY, TAPS + EVERY + 1, EVERY):  # the first batch fills the caches
            page.evaluate(_PLAY, EVERY // 10)
            blocks = in_app(page, "import gc\ngc.collect()\nresult = len(gc.get_objects())")
            session.send("HeapProfiler.collectGarbage")
            heap, dom = session.send("Runtime.getHeapUsage"), session.send("Memory.getDOMCounters")
            print(
                f"{done:5} taps: {blocks:,} Python objects, JavaScript heap {heap['usedSize'] / 1e6:.2f} MB,",
                f"{dom['nodes']} nodes, {dom['jsEventListeners']} listeners",
            )


if __name__ == "__main__":
    main()
