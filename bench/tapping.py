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


def timed(button: Locator) -> tuple[float, float]:
    """Milliseconds from tap to paint, and how many of them were script."""
    whole, script = button.evaluate(_TAP)
    return whole, script


def open_fight(page: Page, members: int = 20, groups: int = 1, log: int = 0) -> None:
    """The skeleton example at another size, with members and heroes that outlast the benchmark."""
    run_python(
        page,
        f"""
import gc
from throng.fight.roster import Add, Heal, Remove
from throng.fight.flow import Rename
from throng.fight.table import Table
from throng.library.examples import example
from throng.ui.screens import route
from throng.ui.state import App
app = next(each for each in gc.get_objects() if isinstance(each, App))
fight = example("skeleton-mob")
mob = fight.groups[0]
table = Table(fight).play(Remove(mob.id), app.dice)
for _ in range({groups}):
    table = table.play(Add(mob.but(sheet=mob.sheet.but(count={members}))), app.dice)
table = table.play(Rename("Bench"), app.dice).play(Rename("The bench"), app.dice)
steps = table.steps + table.steps[-1:] * {log}
app.guarded(lambda: (route.begin(app, fight), setattr(app, "table", table.but(steps=steps, done=len(steps)))))
""",
    )
    page.wait_for_timeout(1500)
