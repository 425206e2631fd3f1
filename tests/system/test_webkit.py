"""Journeys in WebKit: a fight, every kind of foe, links, and a live player."""

from types import SimpleNamespace

from tests.support.brokers import Embedded
from tests.support.browser import ready
from tests.support.page import expect_line, field, load_dice, member_hp, open_example, tap
from tests.support.shelf import MUTE_TAB
from tests.support.table import go_live
from throng.rules.model import Sheet


def seed_dice(webkit):
    def evaluate(function, argument):
        return webkit.driver.execute_async_script(f"({function})(arguments[0]).then(arguments[1])", argument)

    load_dice(SimpleNamespace(evaluate=evaluate))


def test_play_reload_undo_and_a_form(webkit, site_url):
    webkit.open(site_url)
    webkit.look("home")
    webkit.tap("Skeleton mob", "Attack")
    webkit.look("pad")
    webkit.tap(15, 7)
    webkit.says("DOM?")
    webkit.reload()
    webkit.tap(3)
    webkit.says("7 damage, DOM 3: 7, 6, 5, 4.")
    assert webkit.find("[aria-label^='Skeleton 3, 3 of 8 HP']").is_displayed()
    webkit.look("dominoes")
    webkit.tap("Undo")
    assert webkit.find("[aria-label^='Skeleton 3, 8 of 8 HP']").is_displayed()

    webkit.tap("Odds")
    webkit.find(".odds[aria-busy=false]")
    webkit.look("odds")
    seed_dice(webkit)
    webkit.tap("Close", "Manage Skeletons", "Act now", "Attack")
    webkit.says("attack")
    webkit.tap("Menu")
    webkit.look("menu")
    webkit.tap("Rename")
    webkit.fill("Name", "Tomb")
    webkit.tap("Save")
    assert webkit.find("#bar h1").get_attribute("textContent").split() == ["Tomb", "Round", "1"]
    webkit.tap("Rules: Mob")
    webkit.says("Domino Damage", ".rules")
    webkit.look("rules")
    webkit.tap("Close", "Menu", "All fights", "Bestiary")
    webkit.find(".creatures .row")
    webkit.look("bestiary")


def test_a_tab_that_missed_a_change_goes_on_as_a_copy(webkit, site_url):
    driver = webkit.driver
    webkit.open(site_url)
    webkit.tap("Skeleton mob")
    webkit.reload()
    first, address = driver.current_window_handle, driver.current_url
    driver.switch_to.new_window("window")
    webkit.open(address)
    driver.execute_script(MUTE_TAB)
    webkit.tap("Attack", 15, 5, 1)
    webkit.reload()
    driver.switch_to.window(first)
    webkit.tap("Skip")
    webkit.says("separate copy", "[role=alert]")
    webkit.open(address)
    assert webkit.find("[aria-label^='Skeleton 1, 3 of 8 HP']").is_displayed()


def test_every_kind_of_foe_is_set_up_and_fought_to_the_end(webkit, site_url):
    webkit.open(site_url)
    for kind in (kind for kind in Sheet.kinds() if not kind.is_hero):
        seed_dice(webkit)
        heroes = [hero for hero in Sheet.kinds() if hero.is_hero and hero.core == kind.core]
        webkit.tap("New fight", "Add foes", kind.title)
        webkit.look(f"{kind.tag}-form")
        webkit.tap("Add")
        for hero in heroes:
            if webkit.has(".sheet"):
                webkit.tap("Close")
            webkit.tap("Menu", "Add a hero", hero.title, "Add")
        webkit.says(kind.title, ".card")
        for taps in range(300):
            if webkit.has("#hand.ending"):
                break
            webkit.find("#hand [data-main]" if webkit.has("#hand [data-main]") else "#hand button").click()
            assert not webkit.has("[role=alert]"), kind.tag
            if not taps:
                webkit.look(kind.tag)
        assert webkit.find("#hand h2").text in ("Victory", "Defeat")
        webkit.tap("All fights")


def test_links_pass_both_ways_between_webkit_and_chromium(webkit, phones, site_url):
    gm = open_example(phones(), site_url, "skeleton-mob")
    tap(gm, "Share")
    webkit.open(field(gm, "Link").input_value())
    webkit.says("Which hero is yours?", "#hand")
    webkit.tap("Alice", "Attack", 15, 7, 3)
    webkit.says("Call out: ")
    webkit.look("snapshot")

    webkit.tap("Menu", "All fights", "Skeleton mob", "Attack", 15, 7, 3, "Share", "GM link")
    link = webkit.find("#link").get_property("value")
    webkit.look("share")
    webkit.tap("QR code")
    assert webkit.find("img.qr").size["width"] > 200
    webkit.look("qr")
    gm.goto(link)
    ready(gm).get_by_role("button", name="Skeleton 1, 1 of 8 HP").wait_for()
    assert member_hp(gm)[:5] == [1, 2, 3, 4, 8]


def test_a_live_player_rolls_through_a_reload_and_a_restart_of_the_relay(webkit, phones, site_url):
    with Embedded() as broker:
        gm = phones()
        webkit.open(go_live(gm, site_url, "skeleton-mob", broker.address))
        webkit.says("Which hero is yours?", "#hand")
        webkit.look("join")
        webkit.tap("Alice", "Attack", 15)
        expect_line(gm, "Damage?")
        webkit.reload()
        webkit.says("Damage?")
        webkit.tap(7)
        webkit.says("DOM?")
        expect_line(gm, "DOM?")
        broker.stop()
        webkit.says("Reconnecting", "#bar")
        webkit.tap(3)
        broker.start()
        expect_line(gm, "7 damage, DOM 3: 7, 6, 5, 4.")
        webkit.says("7 damage, DOM 3: 7, 6, 5, 4.")
        webkit.look("live")
        tap(gm, "Undo")
        assert webkit.find("[aria-label^='Skeleton 3, 8 of 8 HP']").is_displayed()
