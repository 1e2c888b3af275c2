"""One device's screen, worked by the names that a person would see or hear."""

import csv
import io
import re
from pathlib import Path

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.support.chromium import HOST


class Screen:
    def __init__(self, page, server):
        self.page = page
        self.server = server

    def open(self, path):
        self.page.goto(f"http://{HOST}:{self.server.port}{path}")
        return self

    def sign_in(self):
        return self.open(f"/signin?key={self.server.key}")

    def board(self, code):
        return self.open(f"/bank/{code}").is_live()

    def watch(self, code, rest=""):
        return self.open(f"/watch/{code}{rest}").is_live()

    def is_live(self):
        expect(self.page.locator("body")).to_have_attribute("data-link", "live")
        return self

    @property
    def code(self):
        return re.search(r"/(?:bank|watch)/(\w{6})", self.page.url)[1]

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def tap(self, *names):
        for name in names:
            self.press(name).answered()
        return self

    def press(self, *names):
        """Without waiting for an answer, and whether or not the control is dimmed."""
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
        expect(self.page.locator("[data-pending]")).to_have_count(0)

    def tap_name(self, name):
        self.touch(self.page.get_by_role("button", name=re.compile(rf"^{name} .*\d+ chips?$")))
        return self

    def follow(self, name):
        link = self.page.get_by_role("link", name=name).first
        link.wait_for()
        with self.page.expect_navigation():
            self.touch(link)
        return self

    def fill(self, label, text):
        self.page.get_by_label(label, exact=True).fill(text)
        return self

    def choose(self, group, option):
        radio = self.page.get_by_role("group", name=group).get_by_role("radio", name=option).first
        radio.evaluate("() => { sessionStorage.press = '' }")
        radio.check()
        return self

    def let_phones_bet(self):
        self.tap("Join on a phone").touch(self.page.get_by_role("switch"))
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
        """On the players' view."""
        for name, count in chips.items():
            row = self.page.get_by_role("row").filter(has_text=name)
            expect(row.get_by_role("cell").last).to_have_text(str(count))

    def scan(self):
        """What a camera pointed at this screen would read."""
        [found] = zxingcpp.read_barcodes(Image.open(io.BytesIO(self.page.screenshot())))
        return found.text

    def download(self, link):
        with self.page.expect_download() as started:
            self.touch(self.page.get_by_role("link", name=link, exact=True))
        return Path(started.value.path())

    def download_csv(self):
        return list(csv.reader(self.download("CSV").read_text("utf-8-sig").splitlines()))[1:]
