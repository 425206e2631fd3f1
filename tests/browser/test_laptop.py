"""A fight prepared on a hosted copy, and played from a laptop that runs `throng --lan`."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import ready
from tests.support.command import LAN, serving, throng
from tests.support.page import button, field, fill, member_hp, open_example, tap


@pytest.fixture
def laptop(site, errors):
    errors.allow("WebSocket connection")  # the command stops before the page closes
    with serving(*throng(site), *LAN) as served:
        yield served


@pytest.fixture
def prepared(page, lan_url):
    """The members' HP in a fight that is under way on another origin."""
    open_example(page, lan_url, "skeleton-mob")
    tap(page, "Attack", 15, 7, 3)
    assert member_hp(page)[:5] != [8] * 5
    return member_hp(page)


def at_home(page, laptop):
    page.goto(laptop.url)
    expect(button(ready(page), "The crypt")).to_have_count(0)


def test_a_fight_moves_over_by_pasted_link(page, prepared, laptop):
    tap(page, "Share", "GM link")
    expect(button(page, "GM link")).to_have_attribute("aria-pressed", "true")
    link = field(page, "Link").input_value()
    at_home(page, laptop)
    tap(page, "Open a link")
    fill(page, {"Paste the link": link})
    tap(page, "Open")
    expect(button(page, "Share")).to_be_visible()
    assert page.url.startswith(laptop.url)
    assert member_hp(page) == prepared


def test_a_fight_moves_over_by_file_with_its_history(page, prepared, laptop, tmp_path):
    tap(page, "Share")
    with page.expect_download() as download:
        tap(page, "Export the GM's file")
    download.value.save_as(tmp_path / "fight.json")
    at_home(page, laptop)
    page.get_by_label("Import fights").set_input_files(tmp_path / "fight.json")
    tap(page, "The crypt")
    expect(button(page, "Share")).to_be_visible()
    assert member_hp(page) == prepared
    tap(page, "Undo")
    assert member_hp(page) == [8] * 20


def test_the_gm_on_localhost_gets_links_that_a_phone_can_follow(phones, page, laptop):
    lan = f"http://table.test:{laptop.port}/"
    open_example(page, laptop.url, "skeleton-mob")
    tap(page, "Share")
    assert field(page, "Link").input_value().startswith(f"{lan}#fight=")
    tap(page, "Go live", "Back")
    expect(button(page, "End the table")).to_be_visible()
    link = field(page, "Link").input_value()
    assert link.startswith(f"{lan}#live=")

    phone, sockets = phones(), []
    phone.on("websocket", lambda socket: sockets.append(socket.url))
    phone.goto(link)
    expect(ready(phone).get_by_text("Which hero is yours?")).to_be_visible()
    expect(page.locator(".seats")).to_contain_text("1 other screen")
    assert sockets[0].startswith("ws://table.test:")
