"""The odds, the forecast, the balance and the roller's chart, on the real page."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browser import ready, run_python
from tests.support.page import open_example, tap
from throng.library.examples import example
from throng.storage.shared import player_link


def figure(page, name):
    return page.locator(".figures > div", has_text=name).locator("dd")


def settled(page):
    expect(page.locator(".odds")).to_have_attribute("aria-busy", "false", timeout=120_000)


def test_an_attacks_odds_load_on_first_use_and_come_with_their_figures(page, site_url):
    open_example(page, site_url, "skeleton-mob")
    loaded = "import sys; result = [name for name in sys.modules if name.startswith('throng.odds')]"
    assert run_python(page, loaded) == []
    tap(page, "Odds")
    expect(figure(page, "Hit")).to_have_text("60%")
    expect(page.get_by_role("img", name="Members felled. At least one: 10%.")).to_be_visible()
    clearing = page.locator("#odds-clearing")
    expect(clearing).to_contain_text(re.compile(r"63% by round 5.*Exact"))
    clearing.get_by_text("In figures").click()
    expect(clearing.get_by_text("Round 5", exact=True)).to_be_visible()
    tap(page, "Close")
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()


def test_a_choice_is_compared_and_put_on_the_tray(page, site_url):
    open_example(page, site_url, "skeleton-mob")
    tap(page, "Skip", "Skip", "Odds")
    expect(page.get_by_role("button", name="Bow +5", pressed=True)).to_contain_text("Hit 75%")
    page.get_by_role("button", name=re.compile(r"Knife \+4.*Hit 70%")).click()
    expect(page.locator("#hand .summary")).to_contain_text("Knife +4")
    tap(page, "Skip", "Skip", "Odds")
    expect(page.get_by_role("row", name=re.compile("^Alice"))).to_contain_text("48%")


def test_clearing_follows_the_weapon_on_the_tray(page, site_url):
    open_example(page, site_url, "skeleton-mob")
    tap(page, "Skip", "Skip", "Odds")
    settled(page)
    figures = page.locator("#odds-clearing dl")
    with_the_bow = figures.text_content()
    page.get_by_role("button", name=re.compile(r"Knife \+4.*Hit 70%")).click()
    tap(page, "Odds")
    settled(page)
    assert figures.text_content() != with_the_bow


def test_a_storyteller_fight_has_odds(page, site_url):
    open_example(page, site_url, "storyteller-rats")
    tap(page, "Odds")
    settled(page)
    expect(figure(page, "Hit")).to_have_text(re.compile(r"\d+%"))
    expect(page.locator("#odds-clearing")).to_contain_text("Exact")


def test_the_forecast_refines_and_stops_with_its_panel(page, site_url):
    open_example(page, site_url, "skeleton-mob")
    tap(page, "Menu", "Forecast")
    expect(figure(page, "Party wins")).to_have_text(re.compile(r"(9\d|100)% ±[0-4]\.\d"), timeout=60_000)
    expect(page.get_by_role("progressbar")).to_be_visible()
    page.wait_for_function("() => document.querySelector('.forecast progress').value > 200", timeout=60_000)
    tap(page, "Close")
    plays = """
        import asyncio, gc
        from throng.odds.forecast import Forecast
        (forecast,) = [each for each in gc.get_objects() if type(each) is Forecast]
        before = forecast.plays
        await asyncio.sleep(0.5)
        result = [before, forecast.plays]
    """
    before, after = run_python(page, plays)
    assert 0 < before == after < 2000
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()


def test_the_balance_is_applied_in_one_tap_and_undone_in_one(page, site_url):
    open_example(page, site_url, "wolf-pack")
    wolves = page.get_by_role("button", name=re.compile(r"^Wolf \d+, 9 of 9 HP"))
    tap(page, "Menu", "Forecast", "Balance this fight", "Deadly")
    settled(page)
    count = int(page.locator(".answer b").inner_text())
    assert count > 5
    expect(page.get_by_role("img", name="How many, and how it goes")).to_be_visible()
    tap(page, "Apply")
    expect(page.locator(".verdict > b")).to_have_text(re.compile("Deadly|Hard"))
    tap(page, "Close")
    expect(wolves).to_have_count(count)
    page.get_by_role("button", name="Undo").click()
    expect(wolves).to_have_count(5)


def test_the_roller_charts_what_is_typed(page, site_url):
    open_example(page, site_url, "skeleton-mob")
    tap(page, "Menu", "Roll dice")
    page.get_by_label("Notation").fill("4d6kh3")
    expect(page.locator(".roll-chances")).to_contain_text("3 to 18, mean 12.2; usually 8 to 16. Exact.")
    page.get_by_label("Notation").fill("30d1000")
    expect(page.locator(".roll-chances")).to_contain_text("simulated 4,000 times")
    page.get_by_label("Notation").fill("2d")
    expect(page.locator(".roll-chances svg")).to_have_count(0)
    expect(page.get_by_role("alert")).to_have_count(0)


@pytest.mark.parametrize("exact", [False, True])
def test_a_player_has_odds_only_where_the_foes_figures_are_shown(page, site_url, exact):
    page.goto(site_url + player_link("crypt", example("skeleton-mob"), exact=exact))
    ready(page).get_by_role("button", name="Alice").last.click()
    tap(page, "Odds")
    settled(page)
    if exact:
        expect(figure(page, "Hit")).to_have_text("60%")
    else:
        expect(page.locator(".odds")).to_contain_text("hidden")
        expect(page.locator(".odds")).not_to_contain_text(re.compile("%|Forecast"))
