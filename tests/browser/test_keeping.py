"""Saved fights, backups, and the ways in which a fight might be lost."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.browser import ready, run_python
from tests.support.page import button, expect_line, field, member_hp, open_example, reload, tap, written
from tests.support.shelf import MUTE_TAB, downloaded, import_file, open_id, put, stored
from throng.library.examples import example
from throng.storage.shared import gm_link

HIT = "Attack", 15, 7, 3
HOME = "Menu", "All fights"


def crypt(page, url):
    tap(open_example(page, url, "skeleton-mob"), *HIT)
    return open_id(page)


def listed(page, *names):
    rows = page.locator("#saved .row b")
    for name in names:
        expect(rows.and_(page.get_by_text(name, exact=True))).to_be_visible()
    expect(rows).to_have_count(len(names))


def resume(page, name):
    page.locator("#saved .row").filter(has=page.get_by_text(name, exact=True)).click()
    expect(button(page, "Menu")).to_be_visible()


def test_rename_duplicate_restart_delete_and_bring_back(page, site_url):
    crypt(page, site_url)
    tap(page, *HOME, "Manage The crypt")
    field(page, "Name").fill("Tomb")
    tap(page, "Rename", "Manage Tomb", "Duplicate", "Manage Tomb", "Restart", "Manage Tomb", "Delete")
    listed(page, "Tomb (copy)")
    tap(page, "Undo")
    listed(page, "Tomb", "Tomb (copy)")
    tap(page, "Manage Tomb (copy)", "Delete")
    listed(page, "Tomb")
    tap(reload(page), "Deleted fights (1)", "Tomb (copy)")
    resume(page, "Tomb (copy)")
    assert member_hp(page)[0] == 1
    tap(page, *HOME)
    resume(page, "Tomb")
    assert member_hp(page)[0] == 8
    tap(page, "Undo")
    assert member_hp(page)[0] == 1


def test_import_merges_and_never_replaces(page, site_url, lan_url):
    crypt(page, site_url)
    tap(page, *HOME, "Manage The crypt")
    earlier = downloaded(page, "Export")
    tap(page, "Close")
    resume(page, "The crypt")
    tap(page, "Skip", *HOME)
    later = downloaded(page, "Export everything")

    page.goto(lan_url)  # another device
    for file, said in (
        (earlier, "1 fight"),
        (earlier, "1 already"),
        (later, "1 fight"),
        (later, "1 already"),
    ):
        import_file(ready(page), file)
        expect(page.locator("#advice")).to_contain_text(said)
    assert sorted(json.loads(save)["done"] for save in stored(page, "saves").values()) == [1, 2]
    page.goto(f"{lan_url}#saved={earlier['fights'][0]['cover']['id']}")
    tap(page, "Undo")
    assert member_hp(page)[0] == 8


@pytest.mark.parametrize("granted", [True, False])
def test_a_backup_is_offered_between_fights_where_persistence_is_refused(page, site_url, granted):
    page.add_init_script(f"""
        navigator.storage.persist = async () => (window.asked = true, {json.dumps(granted)});
        navigator.storage.persisted = async () => {json.dumps(granted)};
    """)
    crypt(page, site_url)
    expect(button(page, "Back up")).to_have_count(0)
    tap(page, *HOME)
    listed(page, "The crypt")
    assert page.evaluate("window.asked")
    if not granted:
        assert len(downloaded(page, "Back up")["fights"]) == 1
    expect(button(page, "Back up")).to_have_count(0)
    expect(page.get_by_text("Install Throng")).to_have_count(0)


@pytest.mark.browser_context_args(user_agent="Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X)")
def test_an_iphone_is_told_to_install_first(page, site_url):
    page.goto(site_url)
    expect(ready(page).get_by_text("Install Throng before you prepare fights.")).to_be_in_viewport()


def second_tab(page):
    written(page)
    other = page.context.new_page()
    other.goto(page.url)
    return ready(other)


def test_two_tabs_follow_each_other(page, site_url):
    open_example(page, site_url, "skeleton-mob")
    other = second_tab(page)
    tap(page, *HIT)
    expect_line(other, "7 damage, DOM 3")
    tap(other, "Undo")
    expect(button(page, "Redo")).to_be_enabled()
    assert len(stored(page, "covers")) == 1


def test_a_tab_that_missed_a_change_goes_on_as_a_copy(page, context, site_url):
    context.add_init_script(MUTE_TAB)
    open_example(page, site_url, "skeleton-mob")
    other = second_tab(page)
    tap(page, *HIT)
    written(page)
    tap(other, "Attack", 15, 5, 1)
    expect(other.get_by_role("heading", level=1)).to_be_visible()
    written(other)
    assert open_id(other) != open_id(page)
    assert (member_hp(reload(page))[:3], member_hp(reload(other))[:3]) == ([1, 2, 3], [3, 4, 8])


def test_a_fight_erased_in_another_tab_is_saved_whole_at_its_next_change(page, site_url):
    crypt(page, site_url)
    other = second_tab(page)
    tap(other, *HOME, "Manage The crypt", "Delete", "Deleted fights (1)", "Erase The crypt", "Erase")
    expect(other.locator("#saved")).to_be_hidden()
    tap(page, "Skip")
    listed(other, "The crypt")
    tap(reload(page), "Undo", "Undo")
    assert member_hp(page)[0] == 8


FULL = """
  const put = IDBObjectStore.prototype.put;
  window.full = true;
  IDBObjectStore.prototype.put = function (...given) {
    if (window.full) throw new DOMException("", "QuotaExceededError");
    return put.apply(this, given);
  };
"""
BLOCKED = """for (const name of ["indexedDB", "localStorage"]) {
  Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
}"""


@pytest.mark.parametrize("cause", ["storage is full", "blocking storage"])
def test_without_storage_play_goes_on_and_export_works(page, context, site_url, cause):
    if cause == "storage is full":
        limit = {"origin": site_url.rstrip("/"), "quotaSize": 1}
        session = context.new_cdp_session(page)
        session.send("Storage.overrideQuotaForOrigin", limit)
    else:
        page.add_init_script(BLOCKED)
    crypt(page, site_url)
    expect(page.get_by_role("alert")).to_contain_text(cause)
    assert len(downloaded(page, "Export")["fights"][0]["steps"]) == 1
    tap(page, *HOME)
    expect(page.get_by_role("alert")).to_contain_text("1 fight not saved")
    assert len(downloaded(page, "Export")["fights"][0]["steps"]) == 1
    resume(page, "The crypt")
    assert member_hp(page)[0] == 1


def test_when_there_is_room_again_nothing_is_missing(page, site_url):
    crypt(page, site_url)
    written(page)
    page.evaluate(f"() => {{ {FULL} }}")
    tap(page, "Skip")
    expect(page.get_by_role("alert")).to_contain_text("storage is full")
    page.evaluate("full = false")
    tap(page, "Skip")
    expect(page.get_by_role("alert")).to_have_count(0)
    tap(reload(page), "Undo", "Undo", "Undo")
    assert member_hp(page)[0] == 8


def test_a_damaged_save_is_kept_and_exported_and_the_others_open(page, site_url):
    id = crypt(page, site_url)
    open_example(page, site_url, "wolf-pack")
    half = stored(page, "saves")[id][:300]
    put(page, "saves", id, half)
    page.goto(f"{site_url}#saved={id}")
    expect(page.get_by_role("alert")).to_contain_text("It is kept, and can be exported.")
    tap(reload(page), *HOME, "Manage The crypt")
    (fight,) = downloaded(page, "Export")["fights"]
    assert (fight["save"], len(fight["steps"])) == (half, 1)
    tap(page, "Close")
    resume(page, "The pass")
    assert stored(page, "saves")[id] == half


# Each read of a fight is answered only when the test says so.
SLOW_READS = """
    import asyncio, js
    from throng.ui.shelf import Shelf
    Shelf.quick, Shelf.answer, js.reads = Shelf.read, asyncio.Event(), 0
    async def slow(self, id):
        found = await self.quick(id)
        js.reads += 1
        await self.answer.wait()
        return found
    Shelf.read = slow
"""
ANSWER = "from throng.ui.shelf import Shelf; Shelf.read = Shelf.quick; Shelf.answer.set()"


def test_two_changes_to_a_saved_fight_both_count_while_storage_is_slow(page, site_url):
    id = crypt(page, site_url)
    tap(page, *HOME, "Manage The crypt")
    expect(button(page, "Restart")).to_be_visible()
    run_python(page, SLOW_READS)
    for name in ("Restart", "Delete"):
        page.get_by_role("button", name=name, exact=True).click()
        written(page)
    run_python(page, ANSWER)
    expect(button(page, "Deleted fights (1)")).to_be_visible()
    assert {key: json.loads(save)["done"] for key, save in stored(page, "saves").items()} == {id: 2}
    listed(page)


def test_a_tab_follows_a_change_made_while_it_read_the_last(page, site_url):
    open_example(page, site_url, "skeleton-mob")
    other = second_tab(page)
    run_python(other, SLOW_READS)
    for reads in (1, 2):
        tap(page, "Skip")
        other.wait_for_function(f"reads == {reads}")
    run_python(other, ANSWER)
    expect(other.locator(".summary b")).to_have_text("Cy")


def erased_and_opened_afresh(page, site_url, *taps):
    """Play a link's fight here. Gives a second tab, which has erased it, opened the link again and hit."""
    link = site_url + gm_link("abc", example("skeleton-mob"))
    page.goto(link)
    for name in taps:
        tap(ready(page), name)
        written(page)
    other = second_tab(page)
    tap(other, *HOME, "Manage The crypt", "Delete", "Deleted fights (1)", "Erase The crypt", "Erase")
    expect(other.locator("#saved")).to_be_hidden()
    other.goto(link)
    tap(other, "Attack", 15, 5, 1)
    return other


def test_a_tab_follows_a_fight_that_was_erased_and_opened_afresh(page, site_url):
    erased_and_opened_afresh(page, site_url, *HIT, "Skip")
    expect_line(page, "5 damage, DOM 1")
    tap(page, "Skip")
    tap(reload(page), "Undo")
    assert member_hp(page)[:3] == [3, 4, 8]


def test_a_tab_that_missed_all_of_that_does_not_overwrite_the_fresh_one(page, context, site_url):
    context.add_init_script(MUTE_TAB)
    taps = *HIT, "Skip", "Skip", "Undo", "Undo"  # more writes than the fresh one will have
    other = erased_and_opened_afresh(page, site_url, *taps)
    written(other)
    tap(page, "Skip")
    assert len(stored(page, "covers")) == 2
    assert len(stored(page, "marks")) == 2
    expect(page.get_by_role("alert")).to_contain_text("separate copy")
    assert (member_hp(reload(page))[:3], member_hp(reload(other))[:3]) == ([1, 2, 3], [3, 4, 8])
