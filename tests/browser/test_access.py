"""One tour of every screen, panel and pad, with axe-core run on each in both themes."""

import ast
import re
from pathlib import Path

from playwright.sync_api import expect

from tests.support.brokers import Embedded
from tests.support.browser import ready, run_python
from tests.support.page import expect_line, field, fill, front, load_dice, open_example, tap
from tests.support.table import Link
from throng.rules.model import Sheet

ROOT = Path(__file__).parents[2]

# A theme changes only colours, so the second needs only the rules about colour.
AUDIT = """async () => {
  const found = [];
  for (const each of document.getAnimations()) each.cancel();  // or a fade is judged half-way
  for (const [theme, options] of [["dark", {}], ["light", { runOnly: ["cat.color"], rules: {
    "color-contrast-enhanced": { enabled: false } } }]]) {
    document.documentElement.dataset.theme = theme;
    const { violations } = await axe.run({ ...options, preload: false, resultTypes: ["violations"] });
    for (const { id, nodes } of violations) {
      found.push(`${theme}, ${id}: ${nodes[0].html.slice(0, 150)} ${nodes[0].failureSummary}`);
    }
  }
  return found;
}"""
WATCH = """
    import js
    from throng.ui.board import waited_for
    from throng.ui.state import App

    def draw(app, draw=App.draw):
        draw(app)
        waiting = app.copy and waited_for(app)
        pad = f"pads/{waiting.request.pad}" if waiting and waiting.request else ""
        js.onTop = app.place.panels[-1].name if app.place.panels else pad

    App.draw = draw
"""


class Tour:
    def __init__(self):
        self.seen, self.violations = set(), {}

    def begin(self, page, url):
        page.goto(url)
        self.page = ready(page)
        page.evaluate((ROOT / "node_modules/axe-core/axe.min.js").read_text())  # which the CSP allows
        run_python(page, WATCH)
        return page

    def look(self, *taps, at=""):
        """Tap, wait for a panel or pad if one is named, and audit what is there."""
        tap(self.page, *taps)
        if at:
            self.page.wait_for_function("(name) => window.onTop == name", arg=at)
        self.page.evaluate("document.querySelectorAll('details').forEach((fold) => { fold.open = true; })")
        top = self.page.evaluate("window.onTop ?? ''")
        for violation in self.page.evaluate(AUDIT):
            self.violations.setdefault(violation, f"{top or 'screen'} after {taps}")
        self.seen.add(top)


def panels():
    """The handlers that give a title and a part."""
    return {
        f"{path.stem}.{each.name}"
        for path in (ROOT / "py/throng/ui/screens").glob("*.py")
        for each in ast.parse(path.read_text()).body
        if isinstance(each, ast.FunctionDef)
        and "handler" in map(ast.unparse, each.decorator_list)
        and ast.unparse(each.returns) == "tuple[str, Part]"
    }


def pads():
    return {f"pads/{path.stem}" for path in (ROOT / "templates/pads").glob("*.html")} - {"pads/keys"}


def kinds(tour, page, url):
    """Each kind's form, card and panel. The Storyteller kinds need a fight of their own."""
    for core in ("d20", "storyteller"):
        tour.look("New fight")
        for kind in (kind for kind in Sheet.kinds() if kind.core == core):
            if front(page).get_by_role("button", name="Close").count():
                tap(page, "Close")
            tap(page, "Menu", "Add a hero" if kind.is_hero else "Add foes")
            tour.look(kind.title, at="form.panel")
            fill(page, {"Name": "Newcomer"})
            tap(page, "Add")
            if page.locator(".unfold", has_text="Newcomer").count():
                tap(page, "Newcomer")
            tour.look()
            tour.look("Newcomer" if kind.is_hero else "Manage Newcomer", at="fighter.panel")
            tap(page, "Edit")
            fill(page, {"Name": f"A {kind.title}"})
            tap(page, "Save")
        tap(page, "Menu", "All fights")


def fights(tour, page, url):
    open_example(page, url, "skeleton-mob")
    tour.look()
    tour.look("Attack", at="pads/check")
    tour.look(20, at="pads/choice")
    tour.look("Back", 15, at="pads/roll")
    tour.look(7, 3)
    tour.look("Quick hit", at="pads/amount")
    tour.look("More than 20", 9, 9, 9, 9, 9)  # a keypad and an alert
    expect(page.get_by_role("alert")).to_be_visible()
    tour.look("Undo", "Area", 5, at="pads/pick")
    tap(page, "Undo", "Odds")
    expect(page.locator(".odds[aria-busy=false]")).to_be_visible(timeout=60_000)
    tour.look(at="odds.panel")
    tour.look("Close", "Manage Skeletons", "Act now", "Real dice", 6, at="pads/volley")
    tour.look("Undo", "Log", at="menu.log")
    tour.look("Close", "Rules: Mob", at="rulebook.page")
    tour.look("Close", "Menu", at="menu.panel")
    tour.look("Add foes", at="fighter.kinds")
    tour.look("Back", "Add a hero", at="fighter.kinds")
    tour.look("Parties", at="party.panel")
    tour.look("Close", "Menu", "Turn order", at="menu.order")
    tour.look("Back", "Roll dice", "d6", "Roll", at="roller.panel")
    tour.look("Back", "Rules", at="rulebook.contents")
    tour.look("Back", "House rulings", at="menu.rulings")
    tap(page, "Back", "Rename")
    fill(page, {"Name": ""})
    tour.look("Save", at="form.panel")  # with its error
    tap(page, "Back", "Forecast")
    expect(page.locator("#forecast-more h3").first).to_be_visible(timeout=60_000)
    tour.look(at="forecast.panel")
    tap(page, "Balance this fight")
    expect(page.locator(".answer")).to_be_visible(timeout=60_000)
    tour.look(at="forecast.balance")
    tour.look("Close", "Menu", "End the fight")

    open_example(page, url, "wolf-pack")
    tour.look("Manage Wolves", "Act now", "Orders", at="fighter.plan")
    open_example(page, url, "swarm-x")
    tour.look("Quick hit", 15, "Blast")
    tour.look("Menu", "House rulings", "Swarm X", at="form.panel")
    open_example(page, url, "rampage")
    tour.look("Skip", "Deal 2 points", at="fighter.plan")
    tour.look("Done", "Skip", "Skip", "All on one", "Power 4")
    tour.look("Real dice", 2, "Skip", "Real dice", at="pads/points")
    open_example(page, url, "storyteller-rats")
    tour.look("Real dice", at="pads/pool")
    tour.look("Faces", 7, 1)
    tour.look(8, 8, 10, "Roll for me")

    phone = page.viewport_size
    page.set_viewport_size({"width": 1280, "height": 720})
    open_example(page, url, "mixed")
    tour.look("Quick hit", 7, "Roll for me")
    page.keyboard.press("?")
    tour.look(at="keys.panel")
    page.set_viewport_size(phone)
    tap(page, "Close", "Menu", "All fights")


def home(tour, page, url):
    tour.look("Manage The pass", at="saved.panel")
    tour.look("Delete")
    tour.look("Deleted fights (1)", at="saved.bin")
    tour.look("Erase The pass", at="saved.confirm_erase")
    tour.look("Close", "Open a link", "Open", at="incoming.paste")
    tour.look("Close", "Bestiary", at="bestiary.panel")
    tour.look("New", at="creature.kinds")
    tour.look("Mob", at="creature.editor")
    tour.look("Save", at="creature.panel")
    tour.look("Share", at="share.link")
    tour.look("Close", "Bestiary", "Export", at="bestiary.bulk")
    tour.look("Back", "Import", at="importing.panel")
    fill(page, {"Or paste cells or JSON": "Name,Kind,HP,Mood\nGhoul,pack,22,glum\nWight,mob,lots,"})
    tour.look("Preview", at="importing.preview")
    tap(page, "Close")


def links(tour, page, url):
    open_example(page, url, "skeleton-mob")
    tour.look("Share", at="share.panel")
    first = field(page, "Link").input_value()
    tour.look("QR code", at="share.code")
    tour.look("Back", "Copy the log", at="share.log_text")  # this origin has no clipboard
    tap(page, "Close", "Quick hit", 7, 3, "Share")
    second = field(page, "Link").input_value()

    page.goto(first)
    expect(page.get_by_text("Which hero is yours?")).to_be_visible()
    tour.look()
    page.locator("#hand").get_by_role("button", name="Alice").click()
    tour.look()
    tour.look("Alice", at="player.panel")
    tour.look("Close", "Menu", at="player.menu")
    page.goto(second)
    tour.look(at="incoming.newer")


def live(tour, gm, url, guest):
    with Embedded() as broker:
        open_example(gm, url, "mixed")
        tour.look("Share", "Go live", at="hosting.relay")
        fill(gm, {"Address": broker.address})
        tap(gm, "Go live")
        expect(gm.get_by_role("img", name="QR code")).to_be_visible()
        tap(gm, "Back")

        wifi = Link(broker.address)
        wifi.carry(guest)
        tour.begin(guest, gm.input_value("#link"))
        hero = guest.locator("#hand").get_by_role("button", name="Alice")
        expect(hero).to_be_visible()
        tour.look()
        hero.click()
        tour.look("Real dice", at="pads/check")
        tap(guest, 19)
        expect_line(guest, "Damage?")
        tap(guest, 7)
        expect_line(guest, "DOM?")
        with wifi.stalled():
            tour.look(3, at="pads/awaited")
        expect(guest.locator(".waiting-for")).to_have_text(re.compile("Bob"))
        tour.look()
        guest.set_viewport_size({"width": 1280, "height": 720})
        tour.look("Menu", "Use as a display")

        tour.page = gm
        tour.look(at="hosting.panel")
        tour.look("Close")
        wifi.close()


def test_no_screen_has_a_violation_and_none_is_left_out(phones, lan_url):
    tour = Tour()
    page = tour.begin(phones(reduced_motion="reduce"), lan_url)
    page.set_default_timeout(15_000)
    load_dice(page)
    try:
        tour.look()
        for stage in (kinds, fights, home, links):
            stage(tour, page, lan_url)
        live(tour, page, lan_url, phones(reduced_motion="reduce"))
    finally:
        for violation, where in tour.violations.items():
            print(f"{where}: {violation}")
    assert not tour.violations
    assert tour.seen - {""} == panels() | pads()
