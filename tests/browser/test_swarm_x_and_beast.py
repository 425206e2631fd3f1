"""Swarm X, the beast and the berserker on a phone."""

from playwright.sync_api import expect

from tests.support.browser import ready
from tests.support.page import button, expect_line, field, fill, open_example, play_to_end, reload, tap
from tests.support.play import play
from throng.fight.table import Table
from throng.library.examples import example
from throng.rules.foes.beast.kind import Floor
from throng.storage.shared import player_link

ENDINGS = ("Victory", "Defeat")


def summary(page):
    return expect(page.locator("#hand .summary"))


def test_swarm_x_falls_a_level_is_defended_against_and_is_played_to_its_end(page, site_url):
    open_example(page, site_url, "swarm-x")
    tap(page, "Quick hit", 15, "Blast")
    expect(page.locator(".level-change")).to_have_text("Swarm 4 falls to Swarm 3.")
    expect(page.get_by_role("img", name="Swarm 3, 50 of 80 Vigour")).to_be_visible()
    tap(page, "Real dice")
    expect_line(page, "3 d20, needing 7")
    tap(page, 2, 4)
    expect(button(page, "Wren, 42 of 46 HP")).to_be_visible()
    assert play_to_end(page) in ENDINGS


def test_the_ladder_is_edited_and_a_broken_one_is_explained(page, site_url):
    open_example(page, site_url, "swarm-x")
    tap(page, "Menu", "House rulings", "Swarm X")
    vigour = page.get_by_role("group", name="Level 4", exact=True).get_by_label("Vigour")
    vigour.fill("40")
    tap(page, "Save")
    expect(page.get_by_role("alert")).to_contain_text("Level 4 needs more Vigour than level 3")
    expect(page.get_by_role("alert")).to_be_in_viewport()
    vigour.fill("99")
    tap(page, "Save")
    expect(page.get_by_role("img", name="Swarm 4, 99 of 99 Vigour")).to_be_visible()


def test_rampage_is_dealt_by_taps_and_played_to_its_end(page, site_url):
    open_example(page, site_url, "rampage")
    tap(page, "Skip", "Deal 2 points", "Power 2", "Done")
    summary(page).to_contain_text("1 on Tiger, 1 held back")
    tap(page, "Skip", "Skip", "Spread evenly")
    summary(page).to_contain_text("2 on Alice, 1 on Bruna, 1 on Cy")
    tap(page, "Cy: 1 point", "All on one", "Power 4")
    reload(page)
    summary(page).to_contain_text("3 on Cy, 1 held back")
    tap(page, "Real dice", 2, "Real dice")
    expect_line(page, "Tiger on Alice: how many held points strike?")
    tap(page, "Hold them back", 2)
    assert play_to_end(page) in ENDINGS


def test_a_pounce_pins_and_the_hero_breaks_free(page, site_url):
    open_example(page, site_url, "rampage")
    tap(page, "Alice", "Real dice", "Close", "Skip", "Skip", "Skip", "Pounce", "Off guard", "Real dice", 1, 1)
    expect_line(page, "Alice takes 6. Alice is pinned.")
    tap(page, "Break free", 10)
    expect_line(page, "Alice breaks free.")


def test_the_trait_picker_adds_up_and_flight_is_only_proposed(page, site_url):
    open_example(page, site_url, "rampage")
    tap(page, "Manage Tiger", "Edit")
    field(page, "Huge +8").check()
    expect(page.locator("output.sum")).to_contain_text("Power 11")
    field(page, "In its lair +1").uncheck()
    fill(page, {"HP now": 25})
    expect(page.locator("output.sum")).to_have_text(
        "Power 12 +8 huge, +1 ferocity, +1 weapons, +2 badly wounded"
    )
    tap(page, "Save", "Skip", "Skip", "Skip")
    expect(page.locator("[data-main]")).to_have_text("Flee")
    tap(page, "Charge")
    summary(page).to_contain_text("charge: 4 on Alice, 4 on Bruna, 4 on Cy")
    tap(page, "Flee")
    assert play_to_end(page) == "Victory"


def test_mixed_is_played_to_its_end(page, site_url):
    open_example(page, site_url, "mixed")
    assert play_to_end(page) in ENDINGS


def test_a_player_with_a_snapshot_rolls_a_defence(page, site_url):
    page.goto(site_url + player_link("flood", example("swarm-x"), exact=False))
    ready(page).get_by_role("button", name="Wren").last.click()
    expect(page.locator(".card")).not_to_contain_text("80")
    tap(page, "Defend")
    expect_line(page, "Call out: ")


def test_a_pinned_berserker_deals_points_and_struggles_on_a_snapshot(page, site_url):
    fight = example("rampage")
    berserker = next(hero for hero in fight.heroes if hero.sheet.tag == "berserker")
    fight = play(Table(fight), Floor(fight.groups[0].id, berserker.id)).fight
    page.goto(
        site_url
        + player_link("pinned", fight.with_fighter(fight[berserker.id].but(real_dice=True)), exact=False)
    )
    ready(page).locator("#hand").get_by_role("button", name=berserker.name).click()
    tap(page, "Deal 2 points", "Power 2", "Done", "Attack", 15, 12, 4)
    expect_line(page, "1 point held back.")
    tap(page, "Break free", 11)
    expect_line(page, "Call out: Break free")
