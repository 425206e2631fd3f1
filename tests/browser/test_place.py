"""Keeping the user's place through reloads, errors and the Back button."""

import threading
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.support.brokers import free_port
from tests.support.browser import ready, run_python
from tests.support.page import (
    button,
    expect_line,
    field,
    fill,
    front,
    member_hp,
    open_example,
    reload,
    tap,
    written,
)
from throng.host.server import SiteHandler


def test_a_reload_returns_to_the_same_roll_and_the_same_form(page, site_url):
    open_example(page, site_url, "skeleton-mob")
    tap(page, "Attack", 15, 7, 3, "Real dice", "Hit", 6)
    reload(page)
    expect(page.locator("#line kbd")).to_have_text(["6"])
    tap(page, 2, 1)
    expect_line(page, "9 damage, DOM 1: 9, 8.")

    tap(page, "Undo", "Menu", "Dark", "Add foes", "Pack")
    fill(page, {"Name": "Goblins", "How many": "3", "HP each": "2d"})
    reload(page)
    expect(field(page, "HP each")).to_have_value("2d")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    fill(page, {"HP each": 4})
    tap(page, "Add")
    expect(page.locator(".card", has_text="Goblins")).to_contain_text("3 / 3")
    tap(page, "Undo", "Undo")
    assert member_hp(page) == [8] * 20
    tap(page, "Menu", "All fights")
    expect(button(page, "The crypt")).to_have_count(1)


def test_the_fight_shows_before_python_is_up_and_a_tap_then_counts(page, server):
    page.add_init_script("delete Navigator.prototype.serviceWorker")  # so that the server can hold Python up
    open_example(page, server.url, "skeleton-mob")
    tap(page, "Attack", 15, 7)
    written(page)
    release = threading.Event()
    server.faults[".wasm"] = lambda request: release.wait(60) and SiteHandler.do_GET(request)
    try:
        page.reload(wait_until="commit")
        expect_line(page, "DOM?")
        tap(page, 3)
        assert page.locator("html[data-ready]").count() == 0
    finally:
        release.set()
    assert member_hp(ready(page))[:5] == [1, 2, 3, 4, 8]


def test_an_unexpected_error_leaves_the_save_as_it_was(page, site_url, errors):
    errors.allow("ZeroDivisionError")
    open_example(page, site_url, "skeleton-mob")
    tap(page, "Attack", 15, 7)
    for broken in ("mob.Mob.shares", "line.Struck.say"):  # one fails in the rule, the other in drawing
        imports = "from throng.rules.d20 import line; from throng.rules.foes import mob"
        run_python(page, f"{imports}; {broken} = lambda *_: 1 / 0")
        tap(page, 3)
        expect(page.get_by_role("alert")).to_contain_text("Something went wrong")
        assert member_hp(page) == [8] * 20
        expect_line(reload(page), "Damage 7. DOM?")
    tap(page, 3)
    assert member_hp(page)[:5] == [1, 2, 3, 4, 8]


def test_back_closes_one_panel_at_a_time_and_then_leaves_the_fight(page, site_url):
    page.goto(site_url)
    tap(ready(page), "Skeleton mob", "Menu", "Turn order")
    page.go_back()
    expect(front(page).get_by_role("heading", level=2)).to_have_text("The crypt")
    page.go_back()
    expect(button(page, "Attack")).to_be_visible()
    tap(page, "Log")
    page.keyboard.press("Escape")
    expect(button(page, "Attack")).to_be_visible()
    page.go_back()
    expect(button(page, "New fight")).to_be_visible()
    page.go_forward()
    expect(button(page, "Attack")).to_be_visible()

    page.goto(f"{site_url}#example=dragons")
    expect(page.get_by_role("alert")).to_contain_text("no example called “dragons”")
    expect(button(page, "Attack")).to_be_visible()


def test_a_second_tab_follows_the_first(page, context, site_url):
    written(open_example(page, site_url, "skeleton-mob"))
    other = context.new_page()
    other.goto(page.url)
    tap(ready(other), "Attack", 15, 7, 3)
    expect(button(page, "Skeleton 3, 3 of 8 HP")).to_be_visible()
    tap(page, "Undo")
    expect(button(other, "Skeleton 3, 8 of 8 HP")).to_be_visible()


@contextmanager
def slow_tap(page, server, name):
    """The tap waits for the host until the block ends, and has had its answer afterwards."""
    release = threading.Event()
    server.faults["host.json"] = lambda request: release.wait(60) and SiteHandler.do_GET(request)
    run_python(page, "import asyncio, builtins; builtins.earlier = asyncio.all_tasks()")
    try:
        button(page, name).click()
        expect(page.locator("html[data-busy]")).to_be_attached()
        run_python(page, "import asyncio, builtins; builtins.errands = asyncio.all_tasks() - earlier")
        yield
    finally:
        release.set()
    run_python(page, "import asyncio; await asyncio.wait(errands)")


def test_a_slow_tap_made_twice_is_done_once(page, server):
    open_example(page, server.url, "skeleton-mob")
    with slow_tap(page, server, "Share"):
        button(page, "Share").click()
    expect(page.get_by_role("dialog")).to_have_accessible_name("Share")
    assert server.requests.count("/host.json") == 1
    assert not button(page, "Back").count()


def test_a_slow_tap_opens_nothing_once_play_has_gone_on(page, server):
    open_example(page, server.url, "skeleton-mob")
    with slow_tap(page, server, "Share"):
        tap(page, "Attack")
    assert not page.get_by_role("dialog").count()
    tap(page, 15)
    expect_line(page, "Damage?")


def test_a_slow_go_live_does_not_put_the_next_fight_on_the_air(page, server, errors):
    errors.allow("WebSocket")
    open_example(page, server.url, "skeleton-mob")
    tap(page, "Share", "Go live")
    fill(page, {"Address": f"ws://127.0.0.1:{free_port()}"})
    tap(page, "Go live", "Back", "End the table", "Share")
    with slow_tap(page, server, "Go live"):
        tap(page, "Close", "Menu", "All fights", "Wolf pack")
    assert not page.get_by_role("dialog").count()
    assert not page.locator("#bar small span").count()
