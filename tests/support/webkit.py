"""Using the app in WebKit through Selenium, by the names that a user sees."""

from pathlib import Path

from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver import WebKitGTK
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.page import WRITTEN

_WATCH = """
window.errors = [];
addEventListener("error", ({ message }) => errors.push(message));
addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));
console.error = (...words) => errors.push(words.join(" "));
"""
# The parts of the screen that spill out of the window or out of the tray.
_SPILT = """
const hand = document.getElementById("hand"), sheet = document.querySelector(".sheet-body");
return [
  document.documentElement.scrollWidth > innerWidth && "the page",
  hand?.scrollHeight > hand?.clientHeight + 1 && "the tray",
  sheet?.scrollWidth > sheet?.clientWidth + 1 && "the panel",
].filter(Boolean);
"""


class Phone:
    def __init__(self, driver: WebKitGTK, pictures: Path) -> None:
        self.driver, self._pictures = driver, pictures

    def open(self, url: str) -> None:
        self.driver.get(url)
        self._started()

    def reload(self) -> None:
        self.driver.execute_async_script(f"({WRITTEN})().then(arguments[0])")
        assert not self.errors()
        self.driver.refresh()
        self._started()

    def _started(self) -> None:
        self.find("html[data-ready]")
        if not self.driver.execute_script("return 'errors' in window"):
            self.driver.execute_script(_WATCH)

    def errors(self) -> list[str]:
        """Those since Python started."""
        return self.driver.execute_script("return window.errors ?? []")

    def find(self, selector: str):
        """Waits for it."""
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def has(self, selector: str) -> bool:
        return self.driver.execute_script("return !!document.querySelector(arguments[0])", selector)

    def tap(self, *names: str | int) -> None:
        for name in names:
            named = f'@aria-label="{name}" or normalize-space()="{name}" or span/b="{name}"'
            button = self.driver.find_element(By.XPATH, f"//button[not(ancestor::*[@inert])][{named}]")
            self.driver.execute_script("arguments[0].scrollIntoView({ block: 'center' })", button)
            button.click()
            self.find("html:not([data-busy])")

    def fill(self, label: str, text: str) -> None:
        field = self.driver.find_element(By.XPATH, f'//*[@id=//label[.="{label}"]/@for]')
        field.clear()
        field.send_keys(text)

    def says(self, text: str, where: str = "#line") -> None:
        wait = WebDriverWait(self.driver, 15, 0.1, [StaleElementReferenceException])
        wait.until(
            lambda _: text in " ".join(self.find(where).get_attribute("textContent").split()),
            f"{where} lacks “{text}”",
        )

    def look(self, name: str) -> None:
        """Check that the screen fits, and leave a picture of it in the test's temporary folder."""
        self.driver.execute_script("for (const each of document.getAnimations()) each.cancel()")
        self.driver.save_screenshot(self._pictures / f"{name}.png")
        assert not self.driver.execute_script(_SPILT), name
