"""Setting a fight up, and changing it by hand."""

from playwright.sync_api import expect

from tests.support.browser import ready
from tests.support.page import button, expect_line, field, fill, front, member_hp, open_example, reload, tap

MARKUP = '<img src=x onerror="throw 1"><b>\'{{7*7}}&amp;'


def test_quick_entry_with_no_heroes_then_a_party_joins(page, site_url):
    page.goto(site_url)
    tap(ready(page), "New fight", "Add foes")
    expect(button(page, "Swarm")).to_contain_text("wasps, rats")
    tap(page, "Mob")
    typed = {"Name": " ", "How many": "1001", "HP each": "2d", "Defence": "high"}
    fill(page, typed)
    tap(page, "Add")
    causes = ["A name is needed", "from 1 to 1,000", "number of sides", "not a whole number"]
    for (label, text), cause in zip(typed.items(), causes, strict=True):
        expect(field(page, label)).to_have_value(text)
        expect(field(page, label).locator("xpath=ancestor::div[contains(@class,'field')]")).to_contain_text(
            cause
        )
    expect(front(page).get_by_role("alert")).to_have_count(4)
    expect(field(page, "Name")).to_be_focused()

    fill(page, {"Name": "Boars", "How many": 5, "HP each": 30, "Defence": 12})
    tap(page, "Add", "Quick hit", 7, 3)
    assert member_hp(page) == [23, 24, 25, 26, 30]
    tap(page, "Quick hit")
    expect(page.locator("#line output")).to_have_count(0)
    tap(page, "More than 20", 2, 4, "OK", 1)
    expect_line(page, "24 damage, DOM 1: 24, 23. Boar 1 falls.")
    tap(page, "Their turn", "Real dice", 6)
    expect_line(page, "Boars: 4 attacks.")
    tap(page, "Next round")
    expect(page.locator("#bar")).to_contain_text("Round 2")

    tap(page, "Menu", "Add a hero", "Hero")
    fill(page, {"Name": "Eve", "HP": 12, "Damage": "2D6 + 3 fire"})
    field(page, "Rolls real dice").check()
    tap(page, "Add to weapons")
    field(page, "Weapon").nth(1).fill("Sling")
    tap(page, "Add", "Attack", 9, 1, 1, 1)
    assert member_hp(page) == [0, 0, 21, 26, 30]
    tap(page, "Eve, 12 of 12 HP")
    expect(front(page)).to_contain_text("Sling")


def test_editing_reinforcements_healing_conditions_and_order(page, site_url):
    open_example(page, site_url, "skeleton-mob")
    tap(page, "Alice", "Damage", 9, "Alice", "Heal", 4, "Alice", "Edit")
    fill(page, {"Name": "Alys", "HP now": 99})
    tap(page, "Save")
    expect(front(page).get_by_role("alert")).to_contain_text("more than the full 24 HP")
    fill(page, {"HP": 30, "HP now": 19})
    tap(page, "Save")
    expect(button(page, "Alys, 19 of 30 HP")).to_be_visible()

    tap(page, "Skeleton 2", "Skeleton 2", "Damage", 5, "Skeleton 3", "Skeleton 3", "Remove")
    tap(page, "Manage Skeletons", "Reinforce", 1, "Skeleton 2", "Skeleton 2", "Heal", 1)
    assert member_hp(page) == [8, 4, *[8] * 18]
    expect(button(page, "Skeleton 3")).to_have_count(0)

    tap(page, "Skeleton 21", "Skeleton 21", "Add condition")
    fill(page, {"Condition": "Webbed", "Rounds": 1})
    tap(page, "Save", "Bob", "Add condition")
    fill(page, {"Condition": "Prone"})
    tap(page, "Save")
    expect(button(page, "Skeleton 21, 8 of 8 HP, Webbed")).to_be_visible()
    tap(page, *["Skip"] * 5)
    expect_line(page, "Skeleton 21: “Webbed” ends.")
    tap(page, "Bob, 28 of 28 HP, Prone", "End Prone", "Remove")
    expect(page.locator(".chip .name")).to_have_text(["Alys", "Cy", "Di"])

    tap(page, "Menu", "Turn order", "Enter initiative", 5, 10, 15, 1, "Menu", "Turn order", "Move Alys up")
    expect(page.locator(".order li")).to_have_text(["Di15", "Alys5", "Cy10", "Skeletons1"])
    tap(page, "Back", "End the fight")
    expect(page.locator("#hand")).to_contain_text("The fight is over")
    tap(page, "Resume")
    expect(page.locator(".summary")).to_contain_text("Di")


def test_names_are_text_wherever_they_appear(page, site_url):
    def check():
        expect(front(page)).to_contain_text(MARKUP)
        assert page.locator("img[src=x]").count() == 0

    open_example(page, site_url, "wolf-pack")
    for opening, values in (
        (["Menu", "Rename"], {"Name": MARKUP}),
        (["Cy", "Add condition"], {"Condition": MARKUP[:40]}),
        (["Alice", "Edit"], {"Name": MARKUP, "Weapon": MARKUP}),
        (["Manage Wolves", "Edit"], {"Name": MARKUP, "Weapon": MARKUP}),
    ):
        tap(page, *opening)
        fill(page, values)
        tap(page, "Save")
        check()
    for names in (
        ["Real dice"],
        [15, 7],
        ["Log"],
        ["Close", "Menu"],
        ["Turn order"],
        ["Close", *["Skip"] * 3],
    ):
        tap(page, *names)
        check()
    for names in (["Orders"], ["Done", "Real dice"], [f"Manage {MARKUP}"], ["Roll needed"], ["Close"]):
        tap(page, *names)
        check()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    reload(page)
    check()
    tap(page, "Menu", "All fights")
    check()


def test_a_ruling_is_changed_from_its_rules_page(page, site_url):
    open_example(page, site_url, "wolf-pack")
    tap(page, "Rules: Pack")
    expect(front(page).locator("mark").first).to_have_text("House ruling")
    tap(page, "Packs")
    fill(page, {"Flanking, to hit": 5})
    tap(page, "Save", "Close", "Menu", "Rules", "Pack")
    expect(front(page)).to_contain_text("adds 2 (this fight: 5) to hit")
    expect(button(page, "Packs")).to_contain_text("Changed. Flanking, to hit: 5")
    tap(page, "d20 core")
    expect(front(page).get_by_role("heading", level=2)).to_have_text("Heroes and the d20 core")

    tap(page, "Back", "Back")
    for title in front(page).locator("[data-do='rulebook.open']").all_inner_texts():
        tap(page, title)
        expect(front(page).get_by_role("heading", name="Source", exact=True)).to_be_attached()
        assert page.locator(".sheet-body").evaluate("(body) => body.scrollWidth <= body.clientWidth"), title
        tap(page, "Back")
    tap(page, "Close", *["Skip"] * 4, "Real dice")
    expect_line(page, "needing 8")


def test_heroes_are_added_from_the_party_row_until_the_fight_begins(page, site_url):
    page.goto(site_url)
    tap(ready(page), "New fight", "Add foes", "Mob", "Add")
    for _ in range(2):
        tap(page, "Add a hero", "Hero", "Add")
    expect(page.locator(".chip")).to_have_count(2)
    tap(page, "Skip")
    expect(page.locator("#line")).to_have_text("Hero 1: end turn.")
    expect(button(page, "Add a hero")).to_have_count(0)


def test_a_condition_is_given_by_taps_and_a_typed_one_is_offered_again(page, site_url):
    open_example(page, site_url, "skeleton-mob")
    tap(page, "Bob", "Add condition")
    fill(page, {"Condition": "Hexed"})
    tap(page, "Save", "Cy", "Add condition", "Hexed", "Save", "Di", "Add condition", "Prone", "Save")
    expect(page.locator(".chip small")).to_have_text(["/24", "Hexed", "Hexed", "Prone"])
