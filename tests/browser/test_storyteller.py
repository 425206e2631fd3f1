"""Storyteller fights on a phone."""

from playwright.sync_api import expect

from tests.support.browser import ready
from tests.support.page import button, expect_line, field, fill, open_example, play_to_end, reload, tap


def expect_pad_fits(page):
    assert page.locator("#hand").evaluate("(hand) => hand.scrollHeight <= hand.clientHeight + 1")
    sizes = page.locator("#hand button").evaluate_all(
        "(all) => all.map((b) => [b.offsetWidth, b.offsetHeight])"
    )
    assert min(map(min, sizes)) >= 44


def in_tray(page, *names):
    for name in names:
        page.locator("#hand").get_by_role("button", name=str(name), exact=True).click()


def test_the_example_is_played_to_its_end_with_real_dice(page, site_url):
    open_example(page, site_url, "storyteller-rats")
    in_tray(page, "Real dice")
    expect_line(page, "Successes on 5 dice, difficulty 6")
    expect_pad_fits(page)
    in_tray(page, 3, "Faces", 7, 1)
    reload(page)
    in_tray(page, 8, 8, 10)
    expect_line(page, "Rats: 3 health levels lost.")
    in_tray(page, "Willpower 5", "Real dice")  # Ben's pistol
    expect_line(page, "die 1 of 6")  # still by faces, though the page was reloaded
    in_tray(page, "Count", 0)
    expect_line(page, "Rats: 1 health level lost.")
    in_tray(page, "Real dice")  # Cho's knife, with a specialty: eleven numbers
    expect_pad_fits(page)
    in_tray(page, 0)

    in_tray(page, "Real dice", 3)  # the rats, on Ana and Cho
    expect_pad_fits(page)
    in_tray(page, "Botch", 1, 0, "No dodge")
    expect_line(page, "Ana: botch, 3 − 1 soaked = 2 levels, overrun. Cho: 0 levels, half move.")
    expect(page.locator("#hero-1")).to_have_accessible_name("Ana, 5 of 7 health levels, overrun")
    in_tray(page, "Ben")  # the large rats
    in_tray(page, "Real dice", 2, "Willpower", 0, 0, 0)
    expect_line(page, "Ben suffers Rat fever: 1 more level.")

    in_tray(page, "Real dice", 1, 3)
    expect_line(page, "Dispersed!")
    expect(page.get_by_role("img", name="7 health levels lost, dispersed.")).to_be_visible()
    expect(button(page, "Ana")).to_have_accessible_name("Ana, 5 of 7 health levels")
    in_tray(page, "Firebomb", "Real dice", 2, 6)
    in_tray(page, "Real dice", 1, "Real dice", 0, 1)
    expect(page.locator("#bar")).to_contain_text("Round 3")
    in_tray(page, "Real dice", 2, 4)
    expect_line(page, "Large rats: 4 health levels lost. Destroyed!")
    expect(page.get_by_role("heading", name="Victory")).to_be_visible()


def test_with_app_dice_a_swarms_turn_is_one_tap_and_the_example_ends(page, site_url):
    open_example(page, site_url, "storyteller-rats")
    tap(page, "Skip", "Skip", "Skip", "Attack")
    expect_line(page, "Ben: ")
    expect(page.locator(".summary")).to_contain_text("Large rats")
    assert play_to_end(page) in ("Victory", "Defeat")


def test_a_hero_is_helped_up_and_the_helper_is_attacked(page, site_url):
    open_example(page, site_url, "storyteller-rats")
    tap(page, "Ben", "Overrun", "Save", "Ana", "Real dice", "Close", "Help Ben")
    expect_line(page, "4 dice, difficulty 7")
    tap(page, 1)
    expect_line(page, "Ben gets up. Ana helped, and is open to attack.")
    expect(page.get_by_role("list", name="Its targets")).to_contain_text("Ana helping")


def test_a_stock_swarm_is_edited_and_run_with_no_heroes(page, site_url):
    page.goto(site_url)
    tap(ready(page), "New fight")
    if not button(page, "Storyteller swarm").count():
        tap(page, "Add foes")
    tap(page, "Storyteller swarm")
    fill(page, {"Health levels": 40})
    tap(page, "Feral cats")
    expect(field(page, "Health levels")).to_have_value("6")
    fill(page, {"Damage dice": 5})
    tap(page, "Add")
    expect(page.locator(".card")).to_contain_text("5 dice lethal · too fast to outrun unchecked")
    tap(page, "Their turn", "Target is overrun", "Real dice")
    expect_line(page, "5 dice, difficulty 5")
    tap(page, 2)
    expect_line(page, "Feral cats: 2 lethal, to dodge or soak.")
    tap(page, "Quick hit", 5, "Small weapon")
    expect_line(page, "Dispersed!")
    tap(page, "Let them go")
    expect(page.get_by_role("heading", name="Victory")).to_be_visible()
