"""How soon a phone is right again after the Wi-Fi has dropped and killed its every connection."""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from time import perf_counter

from playwright.sync_api import sync_playwright

from benchmarks.figures import Row, ms, report
from tests.support import chromium
from tests.support.relay import Relay
from tests.support.screen import Screen
from tests.support.server import Server

DROPS = 5
SHOWS = "(chips) => document.querySelector('.count').textContent === String(chips)"


def after_a_drop() -> Iterator[Row]:
    waits = []
    with tempfile.TemporaryDirectory() as made, sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        with Server(Path(made) / "data") as server, Relay(server) as relay:
            for _ in range(DROPS):
                code, page = server.new_game(), browser.new_page()
                Screen(page, relay).watch(code, "?me=1")
                relay.drop_the_wifi()
                began = perf_counter()
                server.move(code, "pay", player=1, to=2, chips=1)
                page.wait_for_function(SHOWS, arg=9)
                waits.append(perf_counter() - began)
                page.close()
    yield (
        "A phone is right after its connections die, slowest",
        ms(max(waits)),
        "3 s",
        max(waits) <= 3,
    )


if __name__ == "__main__":
    report(after_a_drop())
