"""Playing with no pointer, and what a screen reader is told."""

import pytest
from playwright.sync_api import expect

from tests.support.brokers import Embedded
from tests.support.browser import ready
from tests.support.page import button, expect_line, field, load_dice, member_hp, open_example, tap
from tests.support.table import go_live, join

# Why the focus cannot be seen, if it cannot.
UNSEEN = """async () => {
  await new Promise(requestAnimationFrame);
  const at = document.activeElement, name = at.outerHTML.slice(0, 120);
  if (at.matches("body, :disabled, [inert] *")) return `lost: ${name}`;
  const ringed = getComputedStyle(at.closest(".chooser") ?? at).outlineStyle !== "none";
  if (!ringed) return `no ring: ${name}`;
  const box = at.getBoundingClientRect();
  const shown = [0.1, 0.5, 0.9].some((down) =>
    at.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height * down)));
  return shown ? "" : `covered: ${name}`;
}"""
# Collects what is added to live regions that a screen reader can hear.
LISTEN = """() => {
  window.heard = [];
  new MutationObserver((changes) => {
    for (const { target, addedNodes } of changes) {
      if (!target.closest("[aria-live]") || target.closest("[inert], [hidden]")) continue;
      for (const node of addedNodes) heard.push(node.textContent);
    }
  }).observe(document.body, { childList: true, subtree: true });
}"""


@pytest.fixture
def browser_context_args():
    return {"viewport": {"width": 1280, "height": 720}}


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)
        assert not page.evaluate(UNSEEN), f"After {key}"


def tab_to(page, control, key="Tab"):
    expect(control).to_be_visible()
    for _ in range(60):
        if control.evaluate("(control) => control === document.activeElement"):
            return
        press(page, key)
    raise AssertionError(f"Tab never reaches {control}")


def use(page, *names, key="Tab"):
    for name in names:
        tab_to(page, button(page, name), key)
        press(page, "Enter")


def summary(page):
    return expect(page.locator("#hand .summary"))


def heard(page, words):
    return [each for each in page.evaluate("heard") if words in each]


def test_a_whole_fight_is_played_by_keyboard(page, site_url):
    page.goto(site_url)
    load_dice(ready(page))
    use(page, "Skeleton mob")
    expect(button(page, "Attack")).to_be_focused()

    press(page, "a 1 5 Enter 7 Enter 4 Backspace 3 Enter")
    expect_line(page, "7 damage, DOM 3: 7, 6, 5, 4.")
    assert member_hp(page)[:5] == [1, 2, 3, 4, 8]
    press(page, "z")
    assert member_hp(page)[:2] == [8, 8]
    press(page, "Control+Shift+z Control+z ArrowRight ArrowRight ArrowLeft a h 5 Enter 1 Enter")
    assert member_hp(page)[:4] == [8, 3, 4, 8]
    press(page, "z a 2 0 Enter 2")  # a critical, and its second option
    expect_line(page, "DOM?")
    press(page, "r z a x")
    expect_line(page, "iss")

    use(page, "Undo", key="Shift+Tab")  # which disables it
    expect(button(page, "Attack")).to_be_focused()
    for _ in range(400):
        if page.locator("#hand.ending").count():
            break
        press(page, "r" if page.locator("[data-key=r]:has(.i-die)").count() else "Enter")
    expect(page.locator("#hand h2")).to_have_text(("Victory", "Defeat")[page.locator(".defeat").count()])
    press(page, "Enter")
    expect(button(page, "New fight")).to_be_focused()


def test_the_choices_of_a_turn_have_keys(page, site_url):
    open_example(page, site_url, "mixed")
    press(page, "t")
    summary(page).to_contain_text("Beetles")
    press(page, "v")
    expect(button(page, "Adv.")).to_have_attribute("aria-pressed", "true")
    press(page, "d")
    expect(button(page, "Dis.")).to_have_attribute("aria-pressed", "true")
    use(page, "Adv.", key="Shift+Tab")
    expect(button(page, "Adv.")).to_be_focused()
    press(page, "q 9 Enter 1")
    expect_line(page, "Beetles")

    open_example(page, site_url, "rampage")
    press(page, "s s s o Escape")
    for key, title in (("p", "Odds"), ("l", "Log"), ("m", "The long grass"), ("?", "Keys")):
        press(page, key)
        expect(page.get_by_role("dialog", name=title)).to_be_focused()
        press(page, "Escape")
        expect(page.locator("[data-main]")).to_be_focused()

    open_example(page, site_url, "storyteller-rats")
    weapons = page.locator("[data-do='fight.weapon']")
    press(page, "s w")  # to Ben, who has two
    expect(weapons.nth(1)).to_have_attribute("aria-pressed", "true")
    press(page, "m")
    use(page, "Keys", "Off")
    press(page, "Escape Escape w")
    expect(weapons.nth(1)).to_have_attribute("aria-pressed", "true")


def test_fields_and_panels_keep_their_keys(page, site_url):
    page.goto(site_url)
    tab_to(ready(page), page.get_by_label("Import fights"))
    press(page, "?")
    expect(page.get_by_role("dialog")).to_have_count(0)
    with page.expect_file_chooser():
        page.keyboard.press("Space")

    use(page, "Skeleton mob", key="Shift+Tab")
    expect(button(page, "Attack")).to_be_focused()
    press(page, "m s a")
    use(page, "Rename")
    tab_to(page, field(page, "Name"))
    page.keyboard.type("Marsh 7?")
    press(page, "Control+z Control+Shift+z Escape")
    expect(field(page, "Name")).to_have_value("Marsh 7?")
    use(page, "Save")
    expect(page.locator("#bar h1")).to_contain_text("Marsh 7?")
    expect(page.locator("#side li")).to_have_count(1)

    use(page, "Manage Skeletons", key="Shift+Tab")
    use(page, "Edit")
    tab_to(page, button(page, "Save"))
    for _ in range(4):  # out of the panel's far end, but never into the screen beneath
        page.keyboard.press("Tab")
        assert not page.locator("#screen :focus").count()
    press(page, "Escape Escape")
    expect(button(page, "Manage Skeletons")).to_be_focused()

    press(page, "a")
    page.keyboard.type("99")
    expect(page.get_by_role("alert")).to_be_visible()
    press(page, "Escape")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_each_result_is_announced_once_even_if_it_repeats(page, site_url):
    page.goto(site_url)
    open_example(ready(page), site_url, "skeleton-mob")
    page.evaluate(LISTEN)
    press(page, "a")
    assert heard(page, "needs")
    press(page, "1 5 Enter 7 Enter 3 Enter m Escape")
    assert len(heard(page, "7 damage, DOM 3: 7, 6, 5, 4.")) == 1
    assert "Bob" in page.evaluate("heard")[-1]
    press(page, "z")
    assert heard(page, "Undone: ")

    load_dice(page, 4, 4)
    tap(page, "Menu", "Roll dice", "Clear", "d6", "Roll")
    first = page.evaluate("heard")[-1]
    tap(page, "Roll")
    assert "4" in first
    assert page.evaluate("heard")[-2:] == [first, first]


def test_a_result_from_another_phone_is_announced_even_under_a_panel(phones, site_url):
    with Embedded() as broker:
        gm, alice = phones(), phones()
        join(alice, go_live(gm, site_url, "skeleton-mob", broker.address), "Alice")
        tap(gm, "Menu")
        expect(button(gm, "Keys")).to_be_hidden()
        for page in (gm, alice):
            page.evaluate(LISTEN)
        tap(alice, "Attack", 15)
        expect_line(alice, "Damage?")
        tap(alice, 7)
        expect_line(alice, "DOM?")
        tap(alice, 3)
        expect_line(alice, "7, 6, 5, 4.")
        assert [len(heard(page, "7, 6, 5, 4.")) for page in (gm, alice)] == [1, 1]

        tap(gm, "Close")
        for times in (1, 2):
            tap(gm, "Bob", "Damage", 1)
            expect(button(alice, f"Bob, {28 - times} of 28 HP")).to_be_visible()
            assert len(heard(alice, gm.inner_text("#line p"))) == times
