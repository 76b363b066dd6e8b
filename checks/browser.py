"""Drives the review page in headless Chromium and Firefox, through WebDriver."""

import shutil
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from selenium import webdriver
from selenium.common.exceptions import ElementClickInterceptedException, StaleElementReferenceException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.remote.webelement import WebElement

T = TypeVar("T")
PATIENCE = 15

# Notes the page's faults, and lets a test hold a route's requests back or lose their replies.
INSTRUMENTS = """
window.faults = [];
addEventListener("error", (event) => faults.push(event.message));
addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
addEventListener("securitypolicyviolation", (event) => faults.push(event.blockedURI));
window.cut = {};
const send = window.fetch;
window.fetch = async (url, options) => {
  const route = url.replace("api/", "");
  while (cut[route] === "hold") await new Promise((resolve) => setTimeout(resolve, 10));
  const response = await send(url, options);
  if (cut[route] === "reply") throw new TypeError("lost");
  return response;
};
"""


def program(*names: str) -> str:
    found = next(filter(None, map(shutil.which, names)), None)
    assert found, f"{names[0]} is not on PATH"
    return found


def launch(name: str, downloads: Path) -> WebDriver:
    if name == "firefox":
        firefox = webdriver.FirefoxOptions()
        firefox.binary_location = program("firefox-esr", "firefox")
        firefox.add_argument("-headless")
        firefox.set_preference("browser.download.folderList", 2)
        firefox.set_preference("browser.download.dir", str(downloads))
        firefox.set_preference("browser.download.alwaysOpenPanel", False)
        return webdriver.Firefox(firefox, webdriver.FirefoxService(program("geckodriver")))
    chromium = webdriver.ChromeOptions()
    chromium.binary_location = program("chromium")
    for flag in ["--headless", "--no-sandbox", "--disable-dev-shm-usage"]:
        chromium.add_argument(flag)
    chromium.add_experimental_option("prefs", {"download.default_directory": str(downloads)})
    return webdriver.Chrome(chromium, webdriver.ChromeService(program("chromedriver")))


def until(look: Callable[[], T | None], failure: Callable[[], object] = str) -> T:
    """The first answer that is true."""
    deadline = time.monotonic() + PATIENCE
    while not (answer := look()):
        assert time.monotonic() < deadline, failure()
        time.sleep(0.02)
    return answer


def labelled(label: str) -> str:
    return f'[aria-label="{label}"]'


class Page:
    """The page in a browser's one tab."""

    def __init__(self, driver: WebDriver, url: str, downloads: Path) -> None:
        self.driver, self.downloads = driver, downloads
        driver.get(url)
        self.run(INSTRUMENTS)
        self.find("#concordance mark")

    def run(self, script: str, *arguments: object) -> Any:
        return self.driver.execute_script(script, *arguments)

    def reload(self) -> None:
        assert self.run("return faults") == []
        self.driver.refresh()
        self.run(INSTRUMENTS)

    def cut(self, route: str, how: str | None) -> None:
        self.run("cut[arguments[0]] = arguments[1]", route, how)

    def texts(self, selector: str) -> list[str]:
        """The text or value of each visible element."""
        script = """return [...document.querySelectorAll(arguments[0])].filter((e) => e.checkVisibility())
            .map((e) => (e.matches("input, textarea, select") ? e.value : e.textContent))"""
        return list(self.run(script, selector))

    def text(self, selector: str) -> str:
        return until(lambda: self.texts(selector), lambda: f"{selector} is not on show")[0]

    def expect(self, selector: str, text: str) -> None:
        until(
            lambda: text in self.texts(selector), lambda: (text, self.texts(selector), self.texts("#toast"))
        )

    def expect_part(self, selector: str, part: str) -> None:
        until(lambda: part in " ".join(self.texts(selector)), lambda: (part, self.texts(selector)))

    def find(self, selector: str, text: str | None = None) -> WebElement:
        script = """return [...document.querySelectorAll(arguments[0])].find((e) => e.checkVisibility()
            && !e.matches(":disabled") && (arguments[1] === null || e.textContent === arguments[1]))"""
        found: WebElement = until(lambda: self.run(script, selector, text), lambda: f"no {selector} {text}")
        return found

    def click(self, selector: str, text: str | None = None) -> None:
        def attempt() -> bool:
            try:
                self.find(selector, text).click()
            except (StaleElementReferenceException, ElementClickInterceptedException):
                return False
            return True

        until(attempt, lambda: f"{selector} {text} cannot be clicked")

    def double_click(self, selector: str) -> None:
        ActionChains(self.driver, duration=0).double_click(self.find(selector)).perform()

    def shift_click(self, selector: str) -> None:
        chain = ActionChains(self.driver, duration=0).key_down(Keys.SHIFT).click(self.find(selector))
        chain.key_up(Keys.SHIFT).perform()

    def press(self, *keys: str) -> None:
        ActionChains(self.driver).send_keys(*keys).perform()

    def press_shifted(self, key: str) -> None:
        ActionChains(self.driver).key_down(Keys.SHIFT).send_keys(key).key_up(Keys.SHIFT).perform()

    def type(self, selector: str, *keys: str) -> None:
        """Types over whatever a field holds."""
        self.run("arguments[0].focus(); arguments[0].select()", self.find(selector))
        self.press(*keys)

    def choose(self, selector: str, text: str) -> None:
        options = self.find(selector).find_elements(By.TAG_NAME, "option")
        next(option for option in options if option.get_attribute("textContent") == text).click()

    def settle(self) -> None:
        """Waits until every change has been answered."""
        until(lambda: self.run("return document.getElementById('saving').dataset.waiting") == "0")

    def answer(self, part: str, yes: bool) -> None:
        self.expect_part("#question", part)
        self.click("#question-yes" if yes else "#question-no")

    def judge(self, key: str) -> str:
        """Presses a key, sees the promised term follow, and returns the one that was judged."""
        term, following = self.text("#term"), self.text("#upcoming .term span")
        self.press(key)
        self.expect("#term", following)
        return term

    def search(self, text: str) -> None:
        self.click("nav a", "All terms")
        self.find("#rows tr")
        self.type("#search", text)
        until(lambda: 0 < len(self.texts("#rows tr")) < 100)

    def visit(self, term: str) -> None:
        self.search(term)
        self.click("#rows .term", term)
        self.expect("#term", term)
        self.find("#concordance li")

    def upload(self, field: str, *files: Path) -> None:
        if not self.texts("#add-dialog"):
            self.click("#open-add")
        self.driver.find_element(By.CSS_SELECTOR, field).send_keys("\n".join(map(str, files)))

    def close_dialog(self) -> None:
        self.click("dialog[open] button", "Close")

    def download(self, format_: str = "tbx2", terms: str = "accepted") -> Path:
        for earlier in self.downloads.iterdir():
            earlier.unlink()
        self.click("#open-export")
        self.click(f"[name=terms][value={terms}]")
        self.click(f"[name=format][value={format_}]")
        self.click("#download")
        self.expect_part("#export-result", "Downloaded")
        path = self.downloads / self.text("#export-result").removeprefix("Downloaded ").removesuffix(".")
        until(lambda: list(self.downloads.iterdir()) == [path] and path.stat().st_size)
        self.close_dialog()
        return path
