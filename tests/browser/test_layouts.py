"""Small, sideways, enlarged and wide screens, and what must stay in view on them."""

from playwright.sync_api import expect

from tests.support.page import button, expect_line, fill, load_dice, open_example, tap

# Width, height, and the size of text in per cent.
SCREENS = [(320, 568, 100), (640, 320, 100), (360, 620, 200), (1366, 700, 100), (360, 620, 100)]
LONG_NAMES = {"Alice": "عبد الرحمن بن محمد بن خلدون الحضرمي", "Manage Skeletons": "Wolfeschlegelstein" * 3}

FAULTS = """() => {
  const faults = [], root = document.documentElement;
  const front = document.querySelector(".sheet") ?? document.getElementById("screen");
  if (root.scrollHeight > root.clientHeight + 1) faults.push("the page scrolls");
  for (const each of [root, ...front.querySelectorAll(".foes, .tray, #hand, .sheet-body")])
    if (each.scrollWidth > each.clientWidth + 1) faults.push(`${each.className || each.id} is too wide`);
  for (const each of front.querySelectorAll("button")) {
    const { offsetWidth: width, offsetHeight: height } = each;
    if (width && Math.min(width, height) < 44) faults.push(`${each.textContent} is ${width} by ${height}`);
  }
  return faults;
}"""

# Each of these lies wholly inside the foes' window.
IN_VIEW = """(all) => all.length > 0 && all.every((each) => {
  const own = each.getBoundingClientRect(), window = each.closest(".foes").getBoundingClientRect();
  return own.top >= window.top - 1 && own.bottom <= window.bottom + 1;
})"""


def expect_every_screen_fits(page, doing):
    for width, height, text in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("(size) => document.documentElement.style.fontSize = size", f"{text}%")
        expect(page.locator("#side")).to_have_count(int(width > 1000))
        assert page.evaluate(FAULTS) == [], f"{doing}, at {width} by {height} with {text}% text"


def test_nothing_is_too_wide_or_too_small_on_any_screen(page, site_url):
    page.emulate_media(reduced_motion="reduce")
    open_example(page, site_url, "skeleton-mob")
    for opener, name in LONG_NAMES.items():
        tap(page, opener, "Edit")
        fill(page, {"Name": name})
        expect_every_screen_fits(page, "A form")
        tap(page, "Save")
    for taps in ((), ("Attack",), (15, 7, 3), ("Log",), ("Close", "Menu"), ("Close",)):
        tap(page, *taps)
        expect_every_screen_fits(page, f"After {taps}")
    for example in ("wasp-swarm", "wolf-pack", "swarm-x", "rampage", "storyteller-rats"):
        open_example(page, site_url, example)
        expect_every_screen_fits(page, example)
        tap(page, "Real dice")
        expect_every_screen_fits(page, f"The pad of {example}")


def test_a_long_result_is_shown_whole_and_moves_no_button(page, site_url):
    open_example(page, site_url, "rampage")
    expect(page.get_by_text("Undo takes back any mistake")).to_be_visible()
    expect(page.locator(".summary")).to_contain_text("d8+1 slashing")
    hand = page.locator("#hand").bounding_box()
    load_dice(page, 16, 5, 5, 16, 7)
    tap(page, "Attack")
    expect_line(page, "Alice takes")
    assert len(page.inner_text("#line p")) > 100
    assert page.locator("#line p").evaluate("(line) => line.scrollHeight <= line.clientHeight + 1")
    assert page.locator("#hand").bounding_box() == hand
    expect(page.get_by_text("Undo takes back any mistake")).to_be_hidden()


def test_the_struck_group_of_several_stays_in_view(page, site_url):
    page.emulate_media(reduced_motion="reduce")
    open_example(page, site_url, "mixed")
    for taps in (("Bear", "Quick hit", 5), ("Quick hit", 5, 2), ("Beetles", "Quick hit", 5, "Blast")):
        tap(page, *taps)
        page.wait_for_function(f"() => ({IN_VIEW})([...document.querySelectorAll('.card .share')])")
        expect(button(page, "Attack")).to_be_in_viewport(ratio=1)


def test_twenty_members_fit_the_smallest_phone_and_three_groups_a_usual_one(page, site_url):
    open_example(page, site_url, "mixed")
    assert page.locator(".card").evaluate_all(IN_VIEW)
    tap(page, "Bear", "Quick hit", 5)
    expect_line(page, "Bear takes 5")
    assert page.locator(".tile, .card .share").evaluate_all(IN_VIEW), "the next target and the last blow"
    page.set_viewport_size({"width": 320, "height": 520})
    open_example(page, site_url, "skeleton-mob")
    tap(page, "Attack")
    assert page.locator(".tile").evaluate_all(IN_VIEW)


def test_a_target_is_not_parted_from_its_number(page, site_url):
    open_example(page, site_url, "mixed")
    lines = """(summary) => {
      const text = summary.lastChild, range = new Range();
      range.setStart(text, text.data.indexOf("→"));
      range.setEnd(text, text.length);
      return range.getClientRects().length;
    }"""
    for width in range(320, 400, 8):
        page.set_viewport_size({"width": width, "height": 620})
        assert page.locator(".summary > span").evaluate(lines) == 1, width


def test_an_open_group_is_aimed_at_by_its_name_or_its_picture(page, site_url):
    page.set_viewport_size({"width": 1366, "height": 700})
    open_example(page, site_url, "mixed")
    expect(page.locator(".card.folded")).to_have_count(0)
    assert page.locator(".head").evaluate_all(IN_VIEW)
    page.locator(".vigour").click()
    expect(page.locator(".summary")).to_contain_text("→ Beetles")
    tap(page, "Bear", "Area")
    expect_line(page, "Alice: area attack on Bear. Damage?")


def test_a_group_that_joins_is_brought_into_view(page, site_url):
    open_example(page, site_url, "mixed")
    tap(page, "Menu", "Add foes", "Horde", "Add")
    expect(button(page, "Zombies")).to_be_in_viewport(ratio=0.9)


def test_back_closes_one_sheet_at_a_time_and_stays_in_the_fight(page, site_url):
    address = open_example(page, site_url, "wolf-pack").url
    tap(page, "Menu", "Turn order")
    page.go_back()
    expect(button(page, "Forecast")).to_be_visible()
    page.go_back()
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(button(page, "Attack")).to_be_visible()
    assert page.url == address


def test_a_lone_foes_attacks_are_told_together(page, site_url):
    open_example(page, site_url, "wolf-pack")
    tap(page, "Manage Old Greyback", "Act now", "Real dice", "Miss", "Hit", 3)
    expect(page.locator("#line p")).to_have_text("Old Greyback: 2 attacks, 1 hit. Alice takes 5.")


def test_an_upright_tablet_opens_every_group_of_a_mixed_fight(page, site_url):
    open_example(page, site_url, "mixed")
    expect(page.locator(".card.folded")).to_have_count(2)
    page.set_viewport_size({"width": 820, "height": 1100})
    expect(page.locator(".card:not(.folded)")).to_have_count(3)
