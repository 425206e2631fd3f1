"""A new build is taken from the screen, in mid-fight."""

from playwright.sync_api import expect

from tests.browser.test_updates import come_back, newer, version
from tests.support.browser import ready
from tests.support.page import button, member_hp, open_example, tap

__all__ = ["newer"]  # a fixture


def test_one_tap_takes_an_update_in_mid_roll(page, server, newer):
    page.goto(server.url)
    expect(ready(page).get_by_text("Ready for offline use")).to_be_visible(timeout=60_000)
    tap(open_example(page, server.url, "skeleton-mob"), "Attack", 15)
    server.root = newer
    come_back(page)
    expect(button(page, "Update")).to_be_visible(timeout=60_000)
    tap(page, 7)
    assert version(page) == "old"
    with page.expect_navigation():
        tap(page, "Update")
    assert version(page) == "new"
    tap(page, 3)
    assert member_hp(page)[:5] == [1, 2, 3, 4, 8]
    expect(button(page, "Update")).to_have_count(0)
