"""Setting a fight up from the bestiary, and keeping the GM's creatures and parties."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.browser import ready, run_python
from tests.support.page import button, expect_line, field, fill, front, member_hp, open_example, reload, tap

SHEET = """My foes
Name;Kind;Qty;Hit Points;AC
Würger;mob;6;13 (2d8+4);12
Imp;mob;3;lots;11
=Ogre;single;1;59;11
"""


def home(page, url):
    page.goto(url)
    return ready(page)


def status(page):
    return front(page).get_by_role("status")


def names(page):
    return page.locator(".creatures .row b")


def make(page, name):
    tap(page, "New", "Single foe")
    fill(page, {"Name": name})
    tap(page, "Save")
    expect(status(page)).to_have_text("Saved.")


def choose(page, name, data):
    field = front(page).locator("input[type=file]")
    field.set_input_files({"name": name, "mimeType": "application/octet-stream", "buffer": data})


def stored(page, text=None, name="collection"):
    write = "" if text is None else f"await Shelf().keep({name!r}, {text!r})"
    return run_python(
        page, f"from throng.ui.shelf import Shelf\n{write}\nresult = await Shelf().kept({name!r})"
    )


@pytest.mark.parametrize(
    "taps",
    [
        ("Bestiary", "Skeletons", "Start a fight", "Alice's party"),
        ("New fight", "Add a hero", "Alice's party", "Add foes", "Bestiary", "Skeletons", "Add to the fight"),
    ],
)
def test_twenty_skeletons_and_four_saved_heroes_take_eight_taps_at_most(page, site_url, taps):
    tap(open_example(page, site_url, "wasp-swarm"), "Alice", "Save party", "Save")
    expect(status(page)).to_contain_text("saved")
    tap(page, "Close", "Menu", "All fights")
    expect(button(page, "New fight")).to_be_visible()
    reload(page).evaluate("() => { window.taps = 0; addEventListener('click', () => taps++, true); }")
    tap(page, *taps)
    expect(button(page, "Attack")).to_be_visible()
    assert page.evaluate("taps") <= 8
    assert member_hp(page) == [8] * 20
    expect(page.locator("#party .name")).to_have_text(["Alice", "Bob", "Cy", "Di"])
    expect(page.locator("#party [aria-current]")).to_contain_text("Alice")


def test_a_party_goes_on_with_its_wounds_or_rested(page, site_url):
    tap(open_example(page, site_url, "wasp-swarm"), "Bob", "Damage", 9, "Bob", "Save party")
    fill(page, {"Party's name": "Tuesday"})
    tap(page, "Save")
    expect(status(page)).to_have_text("Tuesday: saved.")
    tap(page, "Next fight, rested")
    expect(button(page, "Bob, 28 of 28 HP")).to_be_visible()
    tap(page, "Undo", "Add a hero", "With wounds")
    expect(button(page, "Bob, 19 of 28 HP")).to_be_visible()
    tap(page, "Add a hero", "Parties", "Delete Tuesday")
    expect(button(page, "Tuesday")).to_have_count(0)
    tap(page, "Bring back")
    expect(button(page, "Tuesday")).to_be_visible()


def test_search_then_run_as_a_horde(page, site_url):
    tap(home(page, site_url), "Bestiary")
    field(page, "Search").press_sequentially("GOBLIN")
    expect(names(page)).to_have_text(["Goblins", "Goblin horde"])
    tap(reload(page), "Goblins", "Horde")
    fill(page, {"How many": "many"})
    tap(page, "Start a fight")
    expect(page.get_by_role("alert")).to_contain_text("How many: “many” is not a whole number")
    fill(page, {"How many": 30})
    tap(page, "Start a fight", "Play without heroes", "Quick hit", 14)
    expect_line(page, "14 damage: 2 fall, 28 left. The tally is 2 of 6.")
    tap(page, "Manage Goblins", "Save to bestiary")
    expect_line(page, "saved to the bestiary")
    tap(page, "Menu", "Add foes", "Bestiary", "Mine")
    expect(button(page, "Goblins")).to_contain_text("Horde of 30")
    tap(page, "Goblins", "Add to the fight")
    expect(page.locator(".card").last).to_contain_text("Goblins (2)")


def test_copy_edit_delete_and_share_by_link(page, site_url, browser):
    tap(home(page, site_url), "Bestiary", "Wolves", "Copy")
    fill(page, {"Name": "<b>Wargs", "Defence": "high"})
    tap(page, "Add to weapons", "Save")
    expect(front(page).get_by_role("alert")).to_contain_text("not a whole number")
    fill(page, {"Defence": 17})
    tap(page, "Save", "Edit")
    fill(page, {"How many": 3})
    tap(page, "Save")
    expect(front(page)).to_contain_text("Pack of 3 · 10 HP each · Defence 17")
    expect(front(page)).to_contain_text("Changed by hand. Before that: Ours")
    tap(page, "Share")
    link = page.locator("#link").input_value()
    tap(page, "Back", "Delete", "Mine")
    expect(status(page)).to_have_text("0 creatures")
    tap(page, "Bring back")
    expect(names(page)).to_have_text(["<b>Wargs"])

    with browser.new_context() as friend:
        other = home(friend.new_page(), link)
        expect(front(other)).to_contain_text("Pack of 3 · 10 HP each · Defence 17")
        assert stored(other) == ""
        tap(other, "Import 1 creature")
        expect(names(other)).to_have_text(["<b>Wargs"])
        other.goto(link)
        expect(button(other, "Nothing new to import")).to_be_visible()


def test_a_file_is_previewed_imported_and_exported(page, site_url):
    tap(home(page, site_url), "Bestiary", "Import")
    for name, data, cause in (
        ("foes.xlsx", b"PK\x03\x04", "paste them, or save it as CSV"),
        ("big.csv", b"x" * 5_200_000, "limit is 5 MB"),
        ("many.csv", b"Name,HP\n" + b"Rat,1\n" * 5001, "more than 5,000"),
    ):
        choose(page, name, data)
        expect(page.get_by_role("alert")).to_contain_text(cause)
    choose(page, "foes.csv", SHEET.encode("cp1252"))
    expect(names(page)).to_have_text(["Würger", "=Ogre"])
    expect(front(page)).to_contain_text("Row 4 (Imp): HP:")
    assert stored(page) == ""
    tap(page, "Import 2 creatures", "Export")
    with page.expect_download() as download:
        tap(page, "Export as CSV")
    exported = download.value.path().read_bytes()
    assert b"\n'=Ogre," in exported
    tap(page, "Back", "Import")
    choose(page, "again.csv", exported)
    tap(page, "Nothing new to import")
    fill(page, {"Or paste cells or JSON": json.dumps({"name": "würger", "armor_class": 9, "hit_points": 4})})
    tap(page, "Preview", "Replace 1 of mine")
    expect(names(page)).to_have_text(["=Ogre", "würger"])


def test_two_tabs_lose_nothing(page, context, lan_url):
    page, other = home(page, lan_url), home(context.new_page(), lan_url)
    tap(page, "Bestiary")
    make(page, "Imp")
    tap(other, "Bestiary", "Imp")
    for tab, hp in ((page, 31), (other, 32)):
        tap(tab, "Edit")
        fill(tab, {"HP": hp})
    for tab in (page, other):
        tap(tab, "Save")
    for tab in (page, other):
        expect(status(tab)).to_have_text("Saved.")
    tap(reload(page), "Back", "Mine")
    expect(names(page)).to_have_text(["Imp", "Imp"])


def test_a_write_that_is_behind_is_turned_down(page, site_url):
    race = """
        import asyncio
        from throng.ui.shelf import Shelf
        result = await asyncio.gather(Shelf().swap("x", "", "one"), Shelf().swap("x", "", "two"))
    """
    assert sorted(run_python(home(page, site_url), race)) == [False, True]


def test_damaged_storage_is_salvaged_and_a_newer_format_is_left_alone(page, site_url):
    tap(home(page, site_url), "Bestiary")
    for name in ("Imp", "Orc"):
        make(page, name)
        tap(page, "Back")
    damaged = stored(page, stored(page)[:-9])
    tap(reload(page), "Mine")
    expect(names(page)).to_have_text(["Imp"])
    with page.expect_download() as download:
        tap(page, "Download it")
    assert damaged in download.value.path().read_text()

    newer = stored(page, '{"format":99}')
    tap(page, "New", "Mob", "Save")
    expect(page.locator("#notices")).to_contain_text("newer Throng")
    assert stored(page) == newer


def test_an_export_of_everything_carries_them(page, site_url):
    tap(home(page, site_url), "Bestiary")
    make(page, "Imp")
    tap(page, "Close")
    with page.expect_download() as download:
        tap(page, "Export everything")
    tap(page, "Bestiary", "Imp", "Delete")
    make(page, "Orc")
    tap(page, "Close")
    choose(page, "all.json", download.value.path().read_bytes())
    expect(front(page)).to_contain_text("creatures and parties merged")
    tap(page, "Bestiary", "Mine")
    expect(names(page)).to_have_text(["Imp", "Orc"])
