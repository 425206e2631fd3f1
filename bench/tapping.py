"""Timing a tap in the real page."""

from playwright.sync_api import Locator, Page

from tests.support.browser import run_python

# The tap is made as a frame begins, so the time is all work: script, style, layout and paint.
# The wait for the screen's next refresh, which no page can shorten, is left out.
_TAP = """(button) => new Promise((done) => requestAnimationFrame(() => {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => done([performance.now() - start, script]);  // the first task after the paint
  port2.postMessage(0);
  const start = performance.now();
  button.click();
  const script = performance.now() - start;
}))"""

_UNTIL = """(button, selector) => new Promise((done) => requestAnimationFrame(() => {
  const { port1, port2 } = new MessageChannel();
  const start = performance.now();
  let last = start, longest = 0, found;
  const frame = () => { found = document.querySelector(selector); port2.postMessage(0); };
  port1.onmessage = () => {
    const now = performance.now();
    longest = Math.max(longest, now - last);
    last = now;
    found ? done([now - start, longest]) : requestAnimationFrame(frame);
  };
  button.click();
  frame();
}))"""

_FIND_APP = """
import sys
if not hasattr(sys, "bench_app"):
    import gc
    from throng.ui.state import App
    sys.bench_app = next(each for each in gc.get_objects() if isinstance(each, App))
app = sys.bench_app
"""


def timed(button: Locator) -> tuple[float, float]:
    """Milliseconds from tap to paint, and how many of them were script."""
    whole, script = button.evaluate(_TAP)
    return whole, script


def until(button: Locator, selector: str) -> tuple[float, float]:
    """Milliseconds from a tap until the selector matches and is painted, and the longest frame on the way."""
    whole, longest = button.evaluate(_UNTIL, selector)
    return whole, longest


def in_app(page: Page, code: str) -> object:
    """Run Python in the page, with the running `app` at hand."""
    return run_python(page, _FIND_APP + code)


def open_fight(
    page: Page, members: int = 20, groups: int = 1, log: int = 0, kind: str = "mob", heroes: int = 4
) -> None:
    """The skeleton example at another size or as another kind."""
    in_app(
        page,
        f"""
from throng.fight.flow import Rename
from throng.fight.roster import Add, Remove
from throng.fight.table import Table
from throng.library.examples import example
from throng.rules.model import Sheet
from throng.ui.screens import route
fight = example("skeleton-mob")
mob = fight.groups[0]
foes = mob.but(sheet=mob.sheet.recast(Sheet.find("{kind}")).but(count={members}))
table = Table(fight).play(Remove(mob.id), app.dice)
for fighter in [fight.heroes[1]] * {heroes - 4} + [foes] * {groups}:
    table = table.play(Add(fighter), app.dice)
table = table.play(Rename("Bench"), app.dice).play(Rename("The bench"), app.dice)
steps = table.steps + table.steps[-1:] * {log}
route.begin(app, fight)
app.table = table.but(steps=steps, done=len(steps))
app.refresh()
await app.copy.flushed()
""",
    )
    page.wait_for_timeout(500)
