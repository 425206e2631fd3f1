"""Links and QR codes, from the GM's phone to a player's."""

import io
import json
import random

import pytest
import zxingcpp
from PIL import Image, ImageFilter
from playwright.sync_api import expect

from tests.support.browser import ready
from tests.support.fights import payload_of
from tests.support.offline import NETWORK_ERRORS, saved
from tests.support.page import button, expect_line, field, load_dice, member_hp, open_example, reload, tap
from tests.support.shelf import import_file, open_id, stored
from throng.library.examples import example, examples
from throng.records.plain import to_json
from throng.rules.model import Noted
from throng.storage.shared import Shared, gm_link, player_link

CRYPT = example("skeleton-mob")


def shared(page, *choices):
    tap(page, "Share", *choices)
    link = field(page, "Link").input_value()
    tap(page, "Close")
    return link


def follow(page, link):
    """In the tab that is open, if there is one."""
    page.goto(link)
    ready(page).wait_for_function("!location.hash.startsWith('#fight')")


def sit(page, name):
    page.locator("#hand").get_by_role("button", name=name, exact=True).click()


def hero_hp(page, name, hp):
    expect(page.locator(f'.chip[aria-label^="{name}, {hp} of"]')).to_be_visible()


def test_a_player_calls_out_a_hit_and_later_takes_a_newer_link(page, context, site_url):
    gm, player = open_example(page, site_url, "skeleton-mob"), context.new_page()
    first = shared(gm)
    follow(player, first)
    expect(player.get_by_role("heading", level=1)).to_contain_text("As shared in round 1")
    sit(player, "Alice")
    tap(player, "Attack", 15, 7, 3)
    expect_line(player, "Hits Defence 17, damage 7 slashing, DOM 3")
    expect(player.locator(".tile .share")).to_have_text(["−7", "−6", "−5", "−4"])
    tap(player, "Take damage", 5)

    tap(gm, "Quick hit", 7, 3)
    assert member_hp(gm)[:5] == [1, 2, 3, 4, 8]
    newer = shared(gm, "Exact numbers")
    for _ in range(2):  # an update that was undone is offered again
        follow(player, newer)
        tap(player, "Update")
        assert member_hp(player)[:5] == [1, 2, 3, 4, 8]
        hero_hp(player, "Alice", 19)
        tap(player, "Undo")
        expect(player.locator('.tile[aria-label*="of 8 HP"]')).to_have_count(0)
    tap(player, "Redo")
    for link in (first, newer):
        follow(player, link)
        expect(player.get_by_role("dialog")).to_have_count(0)
    assert member_hp(reload(player))[0] == 1
    assert len(stored(player, "covers")) == 2  # the GM's and the player's


def test_a_player_link_of_each_example_can_be_played(page, site_url):
    for number, name in enumerate(examples()):
        for exact in (False, True):
            fight = example(name)
            follow(page, site_url + player_link(f"id{number}{exact}", fight, exact=exact))
            load_dice(page, *[8] if fight.core == "storyteller" else [15])
            sit(page, fight.heroes[-1].name)
            page.locator("#hand [data-main]").click()
            expect_line(page, "Call out:")


def test_a_gm_link_returns_to_its_copy_and_works_offline(page, server, errors):
    errors.allow(*NETWORK_ERRORS)
    page.goto(server.url)
    saved(page)
    server.stop()
    page.goto("about:blank")
    link = server.url + gm_link("abc", CRYPT)
    follow(page, link.replace("#", "?utm_source=chat#").replace("t=1.", "t%3D1.") + ").")
    tap(page, "Attack", 15, 7, 3)
    follow(page, link)
    follow(page, server.url + gm_link("abc", CRYPT.but(round=3)))
    tap(page, "Keep mine")
    assert member_hp(page)[:2] == [1, 2]

    tap(page, "Menu", "All fights", "Open a link")
    field(page, "Paste the link").fill(link[:-20])
    tap(page, "Open")
    expect(page.get_by_role("alert")).to_contain_text("cut short")
    field(page, "Paste the link").fill(f"Here it is: {link}!")
    tap(page, "Open")
    expect(button(page, "Undo")).to_be_enabled()
    assert list(stored(page, "covers")) == ["abc"]
    tap(page, "Share", "QR code")
    expect(page.get_by_alt_text("QR code of the link")).to_be_visible()


def scanned(page):
    """As a camera across the table would see it."""
    code = page.get_by_alt_text("QR code of the link")
    assert code.bounding_box()["width"] == page.viewport_size["width"]
    code.evaluate(
        "(image) => Promise.all([image.decode(), ...document.getAnimations().map((a) => a.finished)])"
    )
    shot = Image.open(io.BytesIO(page.screenshot())).convert("L")
    assert shot.getpixel((2, shot.height - 2)) == 255
    shot = shot.rotate(12, Image.Resampling.BICUBIC, expand=True, fillcolor=90).filter(
        ImageFilter.GaussianBlur(1.5)
    )
    return [each.text for each in zxingcpp.read_barcodes(shot.reduce(2))]


def with_notes(length):
    return CRYPT.with_fighter(CRYPT[5].but(notes=random.Random(1).randbytes(length).hex()))


@pytest.mark.browser_context_args(color_scheme="dark", device_scale_factor=3)
def test_the_qr_code_decodes_from_a_poor_picture_until_the_fight_is_too_big(page, site_url):
    for id, fight, choice in (("a", CRYPT, "Player link"), ("b", with_notes(540), "GM link")):
        follow(page, site_url + gm_link(id, fight))
        link = shared(page, choice)
        tap(page, "Share", choice, "QR code")
        assert scanned(page) == [link]
        tap(page, "Close")
    assert len(link) > 1100
    follow(page, site_url + gm_link("c", with_notes(1000)))
    tap(page, "Share", "GM link")
    expect(page.get_by_text("too big for a QR code")).to_be_visible()
    expect(button(page, "QR code")).to_have_count(0)
    expect(button(page, "Export the GM's file")).to_be_visible()


def test_the_link_and_the_log_go_to_the_clipboard_and_the_share_sheet(page, context, site_url):
    context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.add_init_script("navigator.share = async (data) => { window.sent = data.url; }")
    tap(open_example(page, site_url, "skeleton-mob"), "Attack", 15, 7, 3, "Share", "Send", "Copy link")
    expect(page.get_by_role("dialog").get_by_text("Copied.")).to_be_visible()
    link = field(page, "Link").input_value()
    assert page.evaluate("navigator.clipboard.readText()") == page.evaluate("sent") == link
    tap(page, "Copy the log")
    expect_line(page, "The log is copied.")
    assert "7 damage, DOM 3: 7, 6, 5, 4." in page.evaluate("navigator.clipboard.readText()")


def test_with_no_clipboard_the_link_and_the_log_are_selectable_text(page, lan_url):
    tap(open_example(page, lan_url, "skeleton-mob"), "Attack", 15, 7, 3, "Share")
    expect(button(page, "Copy link")).to_have_count(0)
    assert field(page, "Link").input_value().startswith(f"{lan_url}#fight=1.")
    tap(page, "Copy the log")
    expect(field(page, "The log")).to_contain_text("DOM 3: 7, 6, 5, 4.")


def test_bad_links_and_files_are_refused_and_the_app_goes_on(page, site_url):
    id = open_id(open_example(page, site_url, "skeleton-mob"))
    good, deep = to_json(Shared("abc", CRYPT)), "[" * 200_000 + "]" * 200_000
    for payload, cause in (
        (payload_of(deep), "nested too deeply"),
        (payload_of(" " * 30_000_000), "more than 2 MB"),
        (payload_of(good, format=2), "newer Throng"),
        (payload_of(good)[:-30], "cut short"),
        (payload_of(good.replace('"mob"', '"dragon"')), "no sheet called “dragon”"),
        (payload_of(good.replace('"count":20', '"count":1000000000')), "Must be from 1 to 1,000"),
    ):
        follow(page, f"{site_url}#fight={payload}")
        expect(page.get_by_role("alert")).to_contain_text(cause)
        assert open_id(page) == id
    tap(page, "Attack", 15, 7, 3, "Menu", "All fights")
    collection = {"format": 1, "entries": [{"name": "Deep", "kind": "mob", "text": deep}]}
    for text, cause in (
        (f'{{"format":1,"fights":[{deep}]}}', "nested too deeply"),
        ('{"format":2,"fights":[]}', "newer Throng"),
        (json.dumps({"format": 1, "fights": [], "collection": collection}), "nested too deeply"),
        ('{"format":1,"fights":[7]}', "Fight 1 was left out"),
    ):
        import_file(page, text)
        expect(page.get_by_role("alert")).to_contain_text(cause)
    tap(page, "The crypt")
    expect_line(page, "7 damage, DOM 3")


def test_markup_stays_text_and_the_policy_stops_inline_script(page, site_url, errors):
    text = '"><img src=x onerror=ran=1>{{7*7}}'
    named = (each.but(name=text, notes=text, conditions=(Noted(name=text),)) for each in CRYPT.fighters)
    follow(page, site_url + gm_link("abc", CRYPT.but(name=text, fighters=tuple(named))))
    for taps in (("Attack", 15, 8, 3), ("Log",), ("Close", "Menu", "All fights"), (f"Manage {text}",)):
        tap(page, *taps)
        expect(page.locator("#screen:not([inert]), .sheet")).to_contain_text(text)
        expect(page.locator("#app img")).to_have_count(0)
    errors.allow("Content Security Policy")
    page.evaluate("document.body.append(Object.assign(document.createElement('script'), {text: 'ran = 1'}))")
    assert page.evaluate("window.ran") is None
