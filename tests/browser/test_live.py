"""Live play through the embedded relay. tests/system repeats the evening with Mosquitto."""

import json
import re
import socket
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.brokers import Embedded
from tests.support.browser import ready, run_python
from tests.support.page import button, expect_line, fill, member_hp, open_example, reload, tap
from tests.support.shelf import stored
from tests.support.table import Link, expect_mark, go_live, in_step, join, troubled_evening


@pytest.fixture
def broker():
    with Embedded() as broker:
        yield broker


@pytest.fixture
def dead_port():
    """Held for the test, with nothing listening on it."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


@pytest.mark.parametrize("example", ["mixed", "storyteller-rats"])
def test_a_troubled_evening(phones, lan_url, broker, example):
    troubled_evening(phones, lan_url, broker, example)


def test_the_gm_runs_the_table(phones, site_url, broker):
    gm, alice, other = phones(), phones(), phones(viewport={"width": 1280, "height": 720})
    link = go_live(gm, site_url, "skeleton-mob", broker.address)
    join(alice, link, "Alice")
    ready(other.goto(link) and other)
    expect(other.locator("#hand").get_by_role("button", name="Alice")).to_be_disabled()
    tap(other, "Use this screen as a display")

    # The player's own dice, with one face given by the GM.
    tap(alice, "Attack", 15)
    expect_line(gm, "Damage?")
    tap(gm, 7)
    expect_line(alice, "DOM?")
    tap(alice, 3)
    for page in (gm, alice, other):
        expect_line(page, "7 damage, DOM 3: 7, 6, 5, 4.")
        assert member_hp(page)[:5] == [1, 2, 3, 4, 8]
    assert not button(alice, "Undo").count()

    tap(gm, "Undo")
    expect(button(alice, "Attack")).to_be_visible()
    assert member_hp(alice)[:2] == [8, 8]

    tap(gm, "Share")
    expect(gm.locator(".seats")).to_contain_text(
        re.compile("Alice connected.*Bob no player yet.*1 other", re.S)
    )
    tap(gm, "Only their state")
    expect(alice.get_by_role("button", name="Skeleton 2, unhurt")).to_be_visible()
    tap(gm, "Release Alice")
    expect(alice.get_by_text("Which hero is yours?")).to_be_visible()

    # A player's open panel closes when what it shows is removed.
    tap(gm, "Close")
    tap(alice, "Manage Skeletons")
    tap(gm, "Manage Skeletons", "Remove")
    expect(alice.get_by_text("No foes in sight.")).to_be_visible()
    expect(alice.get_by_role("dialog")).to_have_count(0)
    tap(gm, "Undo", "Share")

    # An export holds none of the table's keys.
    tap(gm, "Other links")
    with gm.expect_download() as download:
        gm.locator("[data-do='backup.export']").click()
    assert "seed" not in Path(download.value.path()).read_text()
    tap(gm, "Back", "New link", "Back")
    renewed = gm.input_value("#link")
    expect_mark(alice, "Ended")
    expect_mark(reload(alice), "Ended")
    join(alice, renewed, "Bob")
    tap(gm, "End the table")
    expect_mark(alice, "Ended")
    expect(reload(gm).locator("#bar small span")).to_have_count(0)
    assert ["live" in json.loads(cover) for cover in stored(gm, "covers").values()] == [False]


def test_dice_are_entered_faster_than_the_network(phones, site_url, broker):
    gm, alice, wifi = phones(), phones(), Link(broker.address)
    wifi.carry(alice)
    join(alice, go_live(gm, site_url, "skeleton-mob", broker.address, exact=False), "Alice")
    with wifi.stalled():
        tap(alice, "Attack", 15)
        expect_line(alice, "To hit 15. If it hits: Damage?")
        tap(alice, 6, "Back", 7, 3)
        expect_line(alice, "Damage 7. DOM 3.")
        expect(alice.locator("#hand button")).to_have_count(0)
        expect(button(gm, "Attack")).to_be_visible()
    for page in (gm, alice):
        expect_line(page, "7 damage, DOM 3: 7, 6, 5, 4.")
        expect(page.get_by_role("alert")).to_have_count(0)

    tap(gm, "Undo")
    expect(button(alice, "Attack")).to_be_visible()
    with wifi.stalled():
        alice.keyboard.type("a2\n7\n3\n")
    expect_line(alice, "Alice misses.")
    expect(button(alice, "Act out of turn")).to_be_focused()
    expect(alice.get_by_role("alert")).to_contain_text("was not needed")
    assert set(member_hp(gm)) == {8}
    wifi.close()


def test_a_player_is_told_of_a_call_that_the_gms_screen_could_not_show(phones, site_url, broker):
    gm, alice = phones(), phones()
    join(alice, go_live(gm, site_url, "skeleton-mob", broker.address), "Alice")
    fail_once = """
        from throng.records import Refusal
        from throng.ui.screens import fight
        board = fight.board
        def failing(app):
            if not app.table.done:
                return board(app)
            fight.board = board
            raise Refusal("It cannot be drawn.")
        fight.board = failing
    """
    run_python(gm, fail_once)
    tap(alice, "Skip")
    expect(alice.get_by_role("alert")).to_contain_text("was not done")
    tap(alice, "Skip")
    expect(gm.locator(".summary b")).to_have_text("Bob")


def test_a_second_tab_takes_the_table_over(phones, site_url, broker):
    gm, alice = phones(), phones()
    join(alice, go_live(gm, site_url, "skeleton-mob", broker.address), "Alice")
    second = gm.context.new_page()
    expect_mark(ready(second.goto(gm.url) and second), "Live")
    expect(gm.locator("#bar small span")).to_have_count(0)
    tap(alice, "Attack", 15)
    expect_line(alice, "Damage?")
    tap(alice, 7)
    expect_line(alice, "DOM?")
    tap(alice, 3)
    expect_line(gm, "7, 6, 5, 4")
    in_step(gm, second, alice)
    assert second.url == gm.url


def test_no_relay_is_contacted_until_asked_and_a_bad_one_is_explained(phones, site_url, broker, dead_port):
    gm, sockets = phones(), []
    gm.on("websocket", lambda socket: sockets.append(socket.url))
    open_example(gm, site_url, "skeleton-mob")
    tap(gm, "Share", "Go live")
    fill(gm, {"Address": f"mqtt://127.0.0.1:{dead_port}"})
    tap(gm, "Test relay")
    expect(gm.get_by_role("alert")).to_contain_text("begins with wss://")
    assert not sockets
    fill(gm, {"Address": f"ws://127.0.0.1:{dead_port}"})
    tap(gm, "Test relay")
    expect(gm.get_by_role("alert")).to_contain_text("No relay answered")
    fill(gm, {"Address": broker.address})
    tap(gm, "Test relay")
    expect(gm.get_by_text("The relay works")).to_be_visible()


def test_an_https_page_explains_a_ws_relay(phones, site, dead_port):
    gm = phones(service_workers="block")

    def from_disk(route):
        route.fulfill(path=site / (route.request.url.split("/", 3)[3] or "index.html"))

    gm.route("https://table.test/**", from_disk)
    open_example(gm, "https://table.test/", "skeleton-mob")
    tap(gm, "Share", "Go live")
    fill(gm, {"Address": f"ws://table.test:{dead_port}"})
    tap(gm, "Go live")
    expect(gm.get_by_role("alert")).to_contain_text("came by https://")


def test_the_screen_is_kept_awake_only_during_a_fight(page, site_url):
    page.add_init_script(
        """window.held = 0;
        navigator.wakeLock.request = async () => {
          held++;
          return { released: false, async release() { this.released = true; held--; } };
        }"""
    )
    open_example(page, site_url, "skeleton-mob")
    page.wait_for_function("held == 1")
    tap(page, "Menu", "End the fight")
    page.wait_for_function("held == 0")
