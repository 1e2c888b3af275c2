"""What a finger feels in Chromium: the time from a press until the new chips are painted."""

import re
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from random import Random
from statistics import median
from typing import NamedTuple

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.figures import PLAYERS, Row, compared, kilobytes
from benchmarks.versions import Version
from tests.support import chromium
from tests.support.screen import Screen
from tests.support.server import Server
from tests.support.visit import size_of_visit

_HORSES = ["Ace of hearts", "King of clubs", "Queen of diamonds", "Jack of spades"]
_BUTTONS_OF_A_ROUND = [
    *(f"{name} bets on {horse}" for name, horse in zip(PLAYERS, _HORSES * 2, strict=True)),
    "Deal",
    "Bob played Queen of diamonds",
    "Cai played Ace of hearts",
    "Dev went out",
]

# A task that is posted from an animation frame runs once that frame has been painted.
_STOPWATCH = """() => {
    window.marks = {};
    addEventListener("pointerdown", (e) => (marks.pressed = performance.timeOrigin + e.timeStamp));
    const markThePaint = () => requestAnimationFrame(() => {
        const {port1, port2} = new MessageChannel();
        port1.onmessage = () => (marks.painted ||= performance.timeOrigin + performance.now());
        port2.postMessage(0);
    });
    // One of these, depending on the commit, changes with each new version of the game.
    const versionChanges = {attributeFilter: ["data-showing", "data-version"]};
    new MutationObserver(markThePaint).observe(document.getElementById("live"), versionChanges);
}"""


class Table(NamedTuple):
    """One version's server, with a game for eight in its fifth round."""

    server: Server
    code: str


def screen_figures(versions: list[Version], folder: Path, quick: bool) -> Iterator[Row]:
    rounds = 1 if quick else 6
    with ExitStack() as stack:
        browser = chromium.launch(stack.enter_context(sync_playwright()))
        boards, tables = {}, {}
        for version in versions:
            server = stack.enter_context(version.server(folder))
            table = tables[version.name] = Table(server, version.store_game(server, 4))
            boards[version.name] = _open_board(browser, table)

        yield compared("Finger to paint on the board", _play(boards, boards, rounds))
        _slow_down(boards, 4)
        yield compared("The same, slowed four times", _play(boards, boards, rounds))
        _slow_down(boards, 1)

        phones = {name: _open_phone(browser, table) for name, table in tables.items()}
        sizes = {name: size_of_visit(phones[name], table.server) for name, table in tables.items()}
        yield compared("Finger on the board to paint on a phone", _play(boards, phones, rounds))
        yield compared("A phone’s first visit, besides htmx", sizes, kilobytes)


def _open_board(browser: Browser, table: Table) -> Page:
    page = browser.new_page(viewport=chromium.viewport(chromium.TABLET))
    Screen(page, table.server).sign_in().board(table.code)
    page.evaluate(_STOPWATCH)
    return page


def _open_phone(browser: Browser, table: Table) -> Page:
    page = browser.new_page(viewport=chromium.viewport(chromium.PHONE))
    Screen(page, table.server).watch(table.code, "?me=1")
    page.evaluate(_STOPWATCH)
    return page


def _slow_down(pages: dict[str, Page], times: int) -> None:
    for page in pages.values():
        devtools = page.context.new_cdp_session(page)
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": times})


def _play(boards: dict[str, Page], watched: dict[str, Page], rounds: int) -> dict[str, float]:
    """Make each tap on each version's board in turn, and return each one's median time to paint."""
    luck = Random(1)
    times: dict[str, list[float]] = {name: [] for name in boards}
    for button in _BUTTONS_OF_A_ROUND * rounds:
        for name, board in boards.items():
            times[name].append(_press(board, button, watched[name], luck))
    return {name: median(taken) for name, taken in times.items()}


def _press(board: Page, button: str, watched: Page, luck: Random) -> float:
    """Press a button on the board, and return the seconds until the watched page is repainted."""
    board.get_by_role("button", name=re.compile(rf"^{button}\b")).hover()
    for page in (board, watched):
        page.evaluate("() => { marks = {} }")
    # Wait for the last tap's chips to land, and fall out of step with the frames.
    board.wait_for_timeout(luck.uniform(200, 250))
    board.mouse.down()
    board.mouse.up()
    # Asking the page anything now would take its processor from the work being timed.
    board.wait_for_timeout(400)
    watched.wait_for_function("() => marks.painted", polling=50)
    return (watched.evaluate("marks.painted") - board.evaluate("marks.pressed")) / 1000
