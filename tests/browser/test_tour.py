"""Every page and sheet is visited once, and checked there for its layout and by axe."""

import re
from urllib.parse import urlsplit

import pytest

from tests.support import tour
from tests.support.chromium import LAPTOP, PHONE, SCOREBOARD, SMALL_PHONE, TABLET, UPRIGHT

# Axe looks only at an open sheet, since the board behind it has a stop of its own.
AXE = """async () => {
    const within = document.querySelector("dialog[open]") || document;
    const rules = {"target-size": {enabled: true}};
    const {violations} = await axe.run(within, {rules, resultTypes: ["violations"]});
    return violations.map(({id, nodes}) => `${id}: ${nodes.map((node) => node.target)}`);
}"""
# Files, streams and the parts of a page that htmx fetches.
NOT_PAGES = r"\.|^/api/|^/static/|/stream$|/events$|/note$|/news$|/settings/horses$"
USE_A_WIDE_FONT = "document.documentElement.style.setProperty('--sans', 'DejaVu Sans, Verdana')"
BOARD_PARTS = "#live button, #live a, .titles > *, .horses .pot, .centre, .strip"
OTHER_PARTS = ".top > *, main > :not(.dock, .bar)"


class Inspector:
    """Checks the page that a screen is showing, and collects the faults of every stop."""

    def __init__(self, screen, axe):
        self.screen = screen
        self.axe = axe
        self.faults = []
        self.visited = set()
        screen.page.on("request", lambda request: self.visited.add(urlsplit(request.url).path))

    def check_layout(self, stop, size, parts=None, text_size=16):
        self.screen.resize(size, text_size).page.evaluate(USE_A_WIDE_FONT)
        for fault in self.screen.layout_faults(parts):
            self.faults.append((stop, size, text_size, fault))

    def check_height(self, stop, size):
        if self.screen.page.evaluate("document.documentElement.scrollHeight") > size[1]:
            self.faults.append((stop, size, "the page scrolls"))

    def check_with_axe(self, stop):
        if not self.screen.page.evaluate("'axe' in window"):
            self.screen.page.evaluate(self.axe)
        self.faults += [(stop, violation) for violation in self.screen.page.evaluate(AXE)]

    def check_coverage(self, app, addresses):
        """Make it a fault not to have visited any page whose address matches this pattern."""
        routes = app.url_map.bind("")
        reached = {routes.match(path)[0] for path in self.visited if routes.test(path)}
        for rule in app.url_map.iter_rules():
            is_page = "GET" in rule.methods and not re.search(NOT_PAGES, rule.rule)
            if is_page and re.match(addresses, rule.rule) and rule.endpoint not in reached:
                self.faults.append((rule.rule, "is not on the tour"))

    def report(self):
        assert not self.faults, "\n".join(map(str, self.faults))

    def check_page(self, stop):
        self.check_layout(stop, PHONE, text_size=32)
        for size in (SMALL_PHONE, UPRIGHT, TABLET):
            self.check_layout(stop, size)
        self.check_with_axe(stop)


@pytest.fixture
def inspector(device, axe):
    return Inspector(device(TABLET, reduced_motion="reduce").sign_in(), axe)


@pytest.mark.parametrize("count", [3, 8])
def test_the_board_and_a_phone_in_every_phase(inspector, count):
    for stop in tour.live_screens(inspector.screen, count):
        # The prize-giving may be taller than the screen, and then it scrolls under the bar.
        has_grid = stop.startswith("board") and stop != "board won"
        parts = BOARD_PARTS if has_grid else OTHER_PARTS
        if count == 3:
            sizes = (PHONE, TABLET) if stop.startswith("board") else (TABLET, PHONE)
        else:
            inspector.check_layout(stop, PHONE, parts, text_size=32)
            inspector.check_layout(stop, SMALL_PHONE, parts)
            sizes = (PHONE, UPRIGHT, LAPTOP, SCOREBOARD, TABLET)
        for size in sizes:
            inspector.check_layout(stop, size, parts)
            if has_grid:
                inspector.check_height(stop, size)
        # More rows would give axe more to do and nothing new to find.
        if count == 3:
            inspector.check_with_axe(stop)
    inspector.report()


def test_every_sheet(inspector, app):
    for stop in tour.sheets(inspector.screen):
        inspector.check_page(stop)
    inspector.check_coverage(app, "/bank/")
    inspector.report()


def test_every_other_page(device, server, axe, app):
    # Some pages list every game, so this test has a server to itself.
    screen = device(TABLET, server, reduced_motion="reduce")
    inspector = Inspector(screen, axe)
    for stop in tour.signed_out(screen):
        inspector.check_page(stop)
    for stop in tour.other_pages(screen.sign_in()):
        inspector.check_page(stop)
    inspector.check_coverage(app, "(?!/bank/|/watch/<code>$)")
    inspector.report()
