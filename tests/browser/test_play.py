"""Playing a fight: taps, dice entry, and the examples to their ends."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import ready
from tests.support.offline import NETWORK_ERRORS, saved
from tests.support.page import (
    button,
    expect_line,
    field,
    fill,
    front,
    load_dice,
    member_hp,
    open_example,
    play_to_end,
    reload,
    tap,
)

DOMINO = [1, 2, 3, 4, *[8] * 16]

# What is cut off, too small or in need of scrolling.
LAYOUT_FAULTS = """() => {
  const faults = [];
  for (const each of [document.documentElement, ...document.querySelectorAll(".foes, #hand")]) {
    if (each.scrollHeight > each.clientHeight + 1 || each.scrollWidth > each.clientWidth + 1)
      faults.push(`${each.className || each.id || "the page"} scrolls`);
  }
  for (const each of document.querySelectorAll("#screen button:enabled")) {
    const { left, top, width, height } = each.getBoundingClientRect();
    const name = each.ariaLabel ?? each.textContent;
    if (Math.min(width, height) < 43.5) faults.push(`${name} is ${width} by ${height}`);
    for (const y of [top + 2, top + height - 2])
      if (!each.contains(document.elementFromPoint(left + width / 2, y))) faults.push(`${name} is cut off`);
  }
  return faults;
}"""


def test_the_tap_counts(page, site_url):
    open_example(page, site_url, "skeleton-mob")
    tap(page, "Attack", 15, 7, 3)
    assert member_hp(page) == DOMINO
    expect_line(page, "7 damage, DOM 3: 7, 6, 5, 4.")
    expect(page.locator(".tile .share")).to_have_text(["−7", "−6", "−5", "−4"])
    expect(button(page, "Skeleton 3, 3 of 8 HP")).to_be_visible()

    load_dice(page, 15, 3, 3, 3)  # Bob leaves his dice to the app
    tap(page, "Attack")
    expect_line(page, "7 damage, DOM 3: 7, 6, 5, 4. Skeletons 1, 2, 3 and 4 fall.")

    tap(page, "Skip", "Skip")
    load_dice(page, 2, 19, 4, 18, 5)
    tap(page, "Attack")
    expect_line(page, "Skeletons: 2 attacks, 2 hits. Alice takes 4. Bob takes 5.")
    expect(page.locator("#bar")).to_contain_text("Round 2")
    expect(button(page, "Alice, 20 of 24 HP")).to_have_attribute("aria-current", "true")

    expect(button(page, "Undo")).to_have_attribute("title", "Undo: Skeletons: attack")
    tap(page, *["Undo"] * 4)
    assert member_hp(page) == DOMINO
    tap(page, "Undo", "Redo", "Log")
    expect(page.locator(".sheet .working")).to_have_text(
        ["To hit: Hit (15) · d20 [15] +2 = 17 against Defence 11", "Damage 7 · d8 [7]", "DOM 3 · d4 [3]"]
    )


def test_the_group_and_the_tray_fit_a_phone_and_the_tray_keeps_its_height(page, site_url):
    page.emulate_media(reduced_motion="reduce")
    open_example(page, site_url, "skeleton-mob")
    tray = page.locator(".tray").bounding_box()
    for name in (
        "Attack",
        15,
        7,
        3,
        "Real dice",
        20,
        "Double the total",
        "Total",
        12,
        4,
        "Area",
        9,
        "All 15",
    ):
        tap(page, name)
        assert page.evaluate(LAYOUT_FAULTS) == [], f"After {name}"
        assert page.locator(".tray").bounding_box() == tray, f"After {name}"
        assert page.locator("#screen input, #screen textarea").count() == 0
    assert (page.locator(".tile").count(), page.locator(".chip").count()) == (20, 4)


def test_wrong_faces_impossible_values_and_a_gms_batch(page, site_url):
    open_example(page, site_url, "skeleton-mob")
    tap(page, "Attack", 15, 2, "Back", 7, 1)
    tap(page, "Back")  # even the face that finished the attack
    expect_line(page, "Damage 7. DOM?")
    assert member_hp(page) == [8] * 20
    tap(page, 3)
    assert member_hp(page) == DOMINO

    tap(page, "Real dice", "Hit", 6)
    expect_line(page, "2d6+1 6 die 2 of 2")
    page.keyboard.press("7")
    expect(page.get_by_role("alert")).to_contain_text("6 at most, so it cannot be 7")
    tap(page, "Back", "Back", "Back")
    expect(page.get_by_role("alert")).to_have_count(0)

    tap(page, "Menu", "Real dice", "Close", "Manage Skeletons", "Act now", "Attack", 6)
    expect_line(page, "on Alice: 2 d20, needing 13. How many hit?")
    tap(page, "Nat 20s: 0", 0)
    expect(page.get_by_role("alert")).to_contain_text("A natural 20 always hits")
    tap(page, 2, 3, 4)  # one hit for 3, and a critical for twice 4
    tap(page, "Faces", 14, 13, 5, "Miss", "Miss")
    expect_line(page, "6 attacks, 3 hits. Alice takes 11. Bob takes 5.")
    expect(button(page, "Bob, 23 of 28 HP")).to_have_attribute("aria-current", "true")


def test_targets_options_and_area_attacks(page, site_url):
    open_example(page, site_url, "skeleton-mob")
    tap(page, "Skeleton 20", "Adv.")
    page.get_by_title("Options").click()
    fill(page, {"One-off bonus to hit": 3, "Extra damage": "D4"})
    tap(page, "Done", "Attack", 2, 6, 3, 2, 1)
    assert member_hp(page) == [4, *[8] * 18, 3]

    tap(page, "Skip", "Skip", "Fire burst", "Real dice", 4, 3, "Skeleton 5", "Skeleton 6", "Skeleton 7")
    tap(page, "Skeleton 7", "Done", "Skeleton 6", "Done")
    assert member_hp(page)[3:7] == [8, 1, 5, 8]


def test_the_tile_that_is_aimed_at_opens_its_panel(page, site_url):
    open_example(page, site_url, "skeleton-mob")
    tap(page, "Skeleton 1")
    expect(page.get_by_role("dialog")).to_have_accessible_name("Skeleton 1")
    tap(page, "Close", "Skeleton 2")
    expect(page.locator(".summary")).to_contain_text("Skeleton 2")
    tap(page, "Skeleton 2")
    expect(page.get_by_role("dialog")).to_have_accessible_name("Skeleton 2")


def test_a_packs_orders(page, site_url):
    open_example(page, site_url, "wolf-pack")
    tap(page, *["Skip"] * 4, "Orders", "Wolf 1: charge", "Wolf 5: on Cy", "Done")
    expect(page.locator(".summary")).to_contain_text("1 melee, 4 charge")
    tap(page, "Real dice", 11, 3, 10, 0)
    expect_line(page, "(charge) on Di")
    tap(page, "Miss")
    expect_line(page, "Wolves flank Alice and Bob. Wolves: 5 attacks, 1 hit. Alice takes 5.")


def test_the_free_roller(page, site_url):
    open_example(page, site_url, "skeleton-mob")
    tap(page, "Menu", "Roll dice")
    fill(page, {"Notation": "4d6kh5"})
    tap(page, "Roll")
    expect(front(page).get_by_role("alert")).to_contain_text("cannot keep 5 dice out of 4")
    expect(field(page, "Notation")).to_have_value("4d6kh5")
    tap(page, "Clear", "d6", "d6", "+1")
    expect(field(page, "Notation")).to_have_value("2d6+1")
    tap(page, "Roll")
    assert 3 <= int(page.locator(".roll-result b").inner_text()) <= 13
    fill(page, {"Notation": "D% – 50"})
    tap(page, "Real dice", 0, "OK")
    expect(page.get_by_role("alert")).to_contain_text("A d100 cannot show 0")
    tap(page, "Erase", 4, 2, "OK")
    expect_line(page, "d100−50: −8.")


@pytest.mark.parametrize("name", ["wasp-swarm", "wolf-pack"])
def test_an_example_plays_to_its_end(page, site_url, name):
    open_example(page, site_url, name)
    load_dice(page)
    assert play_to_end(page) == "Victory"
    tap(page, "Undo")
    expect(button(page, "Attack")).to_be_visible()


def test_the_skeletons_play_to_their_end_offline_with_their_rules_at_hand(page, server, errors):
    errors.allow(*NETWORK_ERRORS)
    page.goto(server.url)
    saved(page)
    expect(page.get_by_text("Ready for offline use")).to_be_visible()
    server.stop()
    tap(reload(page), "Skeleton mob", "Rules: Mob")
    expect(front(page)).to_contain_text("Four skeletons take 7, 6, 5 and 4.")
    tap(page, "Close")
    load_dice(page)
    assert play_to_end(page) == "Victory"
    assert member_hp(page) == [0] * 20
    tap(page, "All fights")
    expect(button(page, "The crypt")).to_contain_text("Victory")


def test_play_and_saving_on_plain_http(page, lan_url):
    open_example(page, lan_url, "skeleton-mob")
    assert not page.evaluate("isSecureContext")
    tap(page, "Attack", 15, 7, 3, "Attack")
    after = member_hp(page)
    page.goto("about:blank")  # with no pause for saving
    page.goto(lan_url)
    assert member_hp(ready(page)) == after
    tap(page, "Undo")
    assert member_hp(page) == DOMINO
    tap(page, "Menu")
    expect(front(page)).to_contain_text("No offline start at this address")
