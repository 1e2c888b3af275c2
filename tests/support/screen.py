"""One device's screen, worked by the names that a person would see or hear."""

import csv
import io
import re
from pathlib import Path

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.support.chromium import HOST, viewport

LAYOUT_FAULTS = Path(__file__).with_name("layout.js").read_text()


class Screen:
    def __init__(self, page, server):
        self.page = page
        self.server = server
        self.text_size = 16

    def resize(self, size, text_size=16):
        """Change the window, and the browser's own text size, which is 16 px at 100%."""
        if text_size != self.text_size:
            self.text_size = text_size
            devtools = self.page.context.new_cdp_session(self.page)
            devtools.send("Page.setFontSizes", {"fontSizes": {"standard": text_size}})
        self.page.set_viewport_size(viewport(size))
        return self

    def layout_faults(self, parts=None):
        return self.page.evaluate(LAYOUT_FAULTS, parts)

    def until(self, condition):
        """Wait for a JavaScript expression to be true. `expect` is slower to look again."""
        self.page.wait_for_function(f"() => {condition}", polling=15)
        return self

    def open(self, path):
        self.page.goto(f"http://{HOST}:{self.server.port}{path}")
        return self

    def sign_in(self):
        return self.open(self.server.sign_in_path())

    def board(self, code):
        return self.open(f"/bank/{code}").is_live()

    def watch(self, code, rest=""):
        return self.open(f"/watch/{code}{rest}").is_live()

    def is_live(self):
        return self.until("document.body?.dataset.link === 'live'")

    @property
    def code(self):
        return re.search(r"/(?:bank|watch)/(\w{6})", self.page.url)[1]

    def button(self, name):
        """Find a button by its name, which may go on to give the card and chips that it shows."""
        return self.page.get_by_role("button", name=re.compile(f"^{re.escape(name)}(: .*)?$"))

    def tap(self, *names):
        for name in names:
            self.press(name).answered()
        return self

    def press(self, *names):
        """Tap each button, even a dimmed one, and do not wait for an answer."""
        for name in names:
            self.touch(self.button(name))
        return self

    def touch(self, control):
        # A test is quicker than any finger, and would be taken for a bounce.
        control.evaluate(
            "(control) => { sessionStorage.press = ''; control.scrollIntoView({block: 'nearest'}) }"
        )
        control.tap(force=True)

    @property
    def messages(self):
        return self.page.locator("#messages .message[open] span")

    def answered(self):
        return self.until("!document.querySelector('[data-pending]')")

    def tap_name(self, name):
        self.touch(self.page.get_by_role("button", name=re.compile(rf"^{name} .*\d+ chips?$")))
        return self.answered()

    def menu(self, choice):
        """Open the board's menu, and take the choice whose name begins with these words."""
        self.tap("Menu").touch(
            self.page.locator(".menu .button", has_text=re.compile(f"^\\s*{choice}"))
        )
        return self.answered()

    def follow(self, name):
        link = self.page.get_by_role("link", name=name).first
        link.wait_for()
        with self.page.expect_navigation():
            self.touch(link)
        return self

    def fill(self, label, text):
        boxes = self.page.locator("input:not([type=radio]), textarea")
        self.page.get_by_label(label, exact=True).and_(boxes).fill(text)
        return self

    def choose(self, group, option):
        radio = self.page.get_by_role("group", name=group).get_by_role("radio", name=option).first
        radio.evaluate("() => { sessionStorage.press = '' }")
        radio.check()
        return self

    def let_phones_bet(self):
        self.tap("Phones").touch(self.page.get_by_role("switch"))
        expect(self.page.get_by_role("switch")).to_be_checked()
        return self.tap("Close")

    def set_up(self, *names):
        self.follow("New game")
        for number, name in enumerate(names, 1):
            self.fill(f"Player {number}", name)
        return self

    def start(self):
        self.press("Start game").page.wait_for_url("**/bank/*")
        return self.is_live()

    def says(self, words):
        expect(self.page.locator("body")).to_contain_text(words, use_inner_text=True)
        return self

    def shows_chips(self, **chips):
        """Check the chips in the table of a player's phone."""
        for name, count in chips.items():
            row = self.page.get_by_role("row").filter(has_text=name)
            expect(row.get_by_role("cell").last).to_have_text(str(count))

    def scan(self):
        """Return what a camera pointed at this screen would read."""
        [found] = zxingcpp.read_barcodes(Image.open(io.BytesIO(self.page.screenshot())))
        return found.text

    def download(self, link):
        for folded in self.page.locator("details:not([open]) > summary", has_text="Files").all():
            self.touch(folded)
        with self.page.expect_download() as started:
            self.touch(self.page.get_by_role("link", name=link, exact=True))
        return Path(started.value.path())

    def download_csv(self):
        return list(csv.reader(self.download("CSV").read_text("utf-8-sig").splitlines()))[1:]
