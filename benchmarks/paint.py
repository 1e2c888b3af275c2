"""Finger to paint in Chromium: this checkout beside the first release, in turns."""

import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from random import Random
from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.figures import PLAYERS, Row, ratio, report
from tests.support import chromium
from tests.support.screen import Screen
from tests.support.server import Server

RELEASE = "7ba6c2f"
ROUNDS = 3
ROOT = Path(__file__).parents[1]

# A task posted from an animation frame runs once that frame has been laid out and painted.
STOPWATCH = """() => {
    const painted = (name) => requestAnimationFrame(() => {
        const {port1, port2} = new MessageChannel();
        port1.onmessage = () => (marks[name] ||= performance.timeOrigin + performance.now());
        port2.postMessage(0);
    });
    window.marks = {};
    addEventListener("pointerdown", (e) => (marks.press = performance.timeOrigin + e.timeStamp));
    addEventListener("click", ({target}) => requestAnimationFrame(() => {
        marks.felt = Boolean(marks.changed || target.closest("[data-pending]"));
    }), true);
    const changes = {subtree: true, childList: true, characterData: true};
    new MutationObserver(() => {
        marks.changed = true;
        painted("chips");
    }).observe(document.getElementById("live"), changes);
}"""
A_ROUND = [
    *(f"#cell-{player}-{player % 4 + 1}" for player in range(1, 9)),
    *("#deal", "#cell-2-3", "#cell-3-1", "#cell-4-5"),
]


def installed_release() -> list[str]:
    """The command of the first release, in an environment of its own."""
    home = ROOT / ".cache" / RELEASE
    if not (home / "bin" / "newmarket").exists():
        subprocess.run([sys.executable, "-m", "venv", home], check=True)
        source = f"git+{ROOT.as_uri()}@{RELEASE}"
        subprocess.run([home / "bin" / "pip", "install", "--quiet", source], check=True)
    return [str(home / "bin" / "newmarket"), "serve"]


def open_table(browser: Browser, server: Server, phones: int) -> list[Page]:
    """A board for eight players, and phones for this many of them."""

    def screen(size: tuple[int, int]) -> Screen:
        return Screen(browser.new_page(viewport=chromium.viewport(size)), server)

    code = server.new_game(*PLAYERS, rounds=99, starting_chips=500)
    screens = [screen(chromium.TABLET).sign_in().board(code)]
    screens += [screen(chromium.PHONE).watch(code, f"?me={me}") for me in range(1, phones + 1)]
    for each in screens:
        each.page.evaluate(STOPWATCH)
    return [each.page for each in screens]


def play_a_round(pages: list[Page], slowed: int, luck: Random) -> Iterator[dict[str, float]]:
    board = pages[0]
    throttled = [page.context.new_cdp_session(page) for page in {board, pages[-1]}]
    for devtools in throttled:
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": slowed})
    for control in A_ROUND:
        box = board.locator(control).bounding_box()
        board.mouse.move(box["x"] + 20, box["y"] + 20)
        # Out of step with the frames, and after the last tap's chips have landed.
        board.wait_for_timeout(luck.uniform(350, 400))
        board.mouse.down()
        board.mouse.up()
        board.wait_for_timeout(400)
        for page in pages:
            page.wait_for_function("() => marks.chips", polling=50)
        marks = [page.evaluate("() => [marks, marks = {}][0]") for page in pages]
        own, *theirs = ((each["chips"] - marks[0]["press"]) / 1000 for each in marks)
        if control != "#deal":
            yield {"board": own, "last phone": max(theirs, default=0), "felt": marks[0]["felt"]}
    for devtools in throttled:
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})


def at_a_table(phones: int, goals: dict[str, float]) -> Iterator[Row]:
    taps, luck = defaultdict(list), Random(1)
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        browser = chromium.launch(stack.enter_context(sync_playwright()))
        servers = {
            "now": stack.enter_context(Server(folder / "now")),
            "then": stack.enter_context(Server(folder / "then", installed_release())),
        }
        tables = {name: open_table(browser, server, phones) for name, server in servers.items()}
        for slowed in (1, 4) * ROUNDS:
            for name, pages in tables.items():
                taps[name, slowed] += play_a_round(pages, slowed, luck)
    for slowed, speed in ((1, "full speed"), (4, "slowed 4×")):
        for where, most in goals.items():
            now, then = (median(tap[where] for tap in taps[name, slowed]) for name in tables)
            measure = f"Press to new chips, {phones} phones: {where}, {speed}"
            yield ratio(measure, now, then, RELEASE, most)
    felt = [tap["felt"] for slowed in (1, 4) for tap in taps["now", slowed]]
    measure = f"Presses that show in the next frame, {phones} phones"
    yield measure, f"{sum(felt)} of {len(felt)}", "all", all(felt)


def finger_to_paint() -> Iterator[Row]:
    # Real phones bring their own processors, and these take the board's.
    yield from at_a_table(0, {"board": 0.7})
    yield from at_a_table(8, {"board": 0.7, "last phone": 0.5})


if __name__ == "__main__":
    report(finger_to_paint())
