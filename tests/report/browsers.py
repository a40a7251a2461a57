"""One way to use a page in Chromium and in Firefox, whose own builds Playwright cannot drive."""

import shutil
from contextlib import contextmanager

import pytest
from marionette_driver import Wait
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette

_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
SCREEN = {"width": 1280, "height": 800}


class Tab:
    """Elements are named by CSS selectors. Clicks and keys are real ones."""

    def open(self, path, place=""):
        self.go("about:blank")
        self.go(f"{path.as_uri()}#{place}")
        self.wait_for("#found b")
        return self

    def settle(self):
        self.evaluate(f"() => {_FRAMES}.then(() => true)")

    def each(self, selector, expression):
        script = f"(selector) => [...document.querySelectorAll(selector)].map((e) => {expression})"
        return self.evaluate(script, selector)

    def texts(self, selector):
        return [" ".join(text.split()) for text in self.each(selector, "e.textContent")]

    def text(self, selector):
        (only,) = self.texts(selector)
        return only

    def rows(self, table):
        cells = self.each(f"{table} tr", "[...e.cells].map((cell) => cell.textContent)")
        return [dict(zip(cells[0], row, strict=True)) for row in cells[1:]]

    def click(self, selector, text=None):
        place = 0 if text is None else self.texts(selector).index(text)
        script = """([selector, place]) =>
            document.querySelectorAll(selector)[place].scrollIntoView({ block: "center" })"""
        self.evaluate(script, [selector, place])
        self.click_nth(selector, place)
        self.settle()

    def press(self, selector, key):
        """With no selector, wherever the focus is."""
        self.send_key(selector, key)
        self.settle()

    def search(self, text):
        self.fill("[type=search]", text)
        self.settle()


class ChromiumTab(Tab):
    def __init__(self, page):
        self.page = page
        self.go, self.evaluate, self.wait_for = page.goto, page.evaluate, page.wait_for_selector
        self.fill = page.fill

    def click_nth(self, selector, place):
        self.page.locator(selector).nth(place).click()

    def send_key(self, selector, key):
        self.page.press(selector, key) if selector else self.page.keyboard.press(key)

    def saved(self, selector, text=None):
        """The name and the bytes of the file that a click saves."""
        with self.page.expect_download() as download:
            self.click(selector, text)
        return download.value.suggested_filename, download.value.path().read_bytes()


class FirefoxTab(Tab):
    def __init__(self, driver, downloads):
        self.driver, self.go, self.downloads = driver, driver.navigate, downloads

    def find(self, selector):
        return self.driver.find_elements("css selector", selector)

    def evaluate(self, function, argument=None):
        return self.driver.execute_script(f"return ({function})(arguments[0])", [argument])

    def wait_for(self, selector):
        Wait(self.driver, timeout=30).until(lambda _: self.find(selector))

    def fill(self, selector, text):
        (field,) = self.find(selector)
        field.clear()
        field.send_keys(text)

    def click_nth(self, selector, place):
        self.find(selector)[place].click()

    def send_key(self, selector, key):
        code = {"Enter": Keys.ENTER, "Escape": Keys.ESCAPE, "ArrowDown": Keys.ARROW_DOWN}[key]
        if selector:
            self.evaluate("(selector) => document.querySelector(selector).focus()", selector)
        self.driver.actions.sequence("key", "keyboard").key_down(code).key_up(code).perform()

    def saved(self, selector, text=None):
        def finished(_):  # an empty file holds the name until the .part takes its place
            files = list(self.downloads.iterdir())
            return len(files) == 1 and files[0].suffix != ".part" and files[0].stat().st_size

        self.click(selector, text)
        Wait(self.driver, timeout=30, ignored_exceptions=FileNotFoundError).until(finished)
        (file,) = self.downloads.iterdir()
        return file.name, file.replace(self.downloads.with_name("saved")).read_bytes()


@contextmanager
def firefox_tab(folder):
    if not (program := shutil.which("firefox-esr") or shutil.which("firefox")):
        pytest.skip("neither firefox-esr nor firefox is on PATH")
    log = str(folder / "firefox.log")
    (downloads := folder / "downloads").mkdir()
    saving = {"folderList": 2, "dir": str(downloads), "alwaysOpenPanel": False}
    saving["viewableInternally.enabledTypes"] = ""  # or an SVG would open in a new tab
    prefs = {f"browser.download.{name}": value for name, value in saving.items()}
    driver = Marionette(
        bin=program, headless=True, port=0, gecko_log=log, workspace=str(folder), prefs=prefs
    )
    try:
        driver.start_session()
        driver.set_window_rect(**SCREEN)
        yield FirefoxTab(driver, downloads)
    finally:
        driver.cleanup()
