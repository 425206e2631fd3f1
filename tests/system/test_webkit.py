"""A short journey in WebKit."""

from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.page import WRITTEN


def test_play_reload_undo_and_a_form(webkit, site_url):
    def find(selector):
        return webkit.find_element(By.CSS_SELECTOR, selector)

    def tap(*names):
        for name in names:
            named = f"@aria-label='{name}' or normalize-space()='{name}' or span/b='{name}'"
            webkit.find_element(By.XPATH, f"//button[not(ancestor::*[@inert])][{named}]").click()

    def says(text):
        WebDriverWait(webkit, 15).until(lambda _: text in find("#line").text, f"The tray lacks “{text}”")

    webkit.get(site_url)
    find("html[data-ready]")
    tap("Skeleton mob", "Attack", 15, 7)
    says("DOM?")
    webkit.execute_async_script(f"({WRITTEN})().then(arguments[0])")
    webkit.refresh()
    find("html[data-ready]")
    tap(3)
    says("7 damage, DOM 3: 7, 6, 5, 4.")
    assert find("[aria-label^='Skeleton 3, 3 of 8 HP']").is_displayed()
    tap("Undo")
    assert find("[aria-label^='Skeleton 3, 8 of 8 HP']").is_displayed()

    tap("Manage Skeletons", "Act now", "Attack")
    says("attack")
    tap("Menu", "Rename")
    find("input[name=name]").clear()
    find("input[name=name]").send_keys("Tomb")
    tap("Save")
    assert find("#bar h1").get_attribute("textContent").split() == ["Tomb", "Round", "1"]
    tap("Rules: Mob")
    assert "Domino Damage" in find(".rules").text
