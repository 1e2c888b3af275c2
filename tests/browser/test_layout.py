import io

import pytest
from pypdf import PdfReader

from tests.support import names, tour
from tests.support.chromium import PHONE, SCOREBOARD, SMALL_PHONE, TABLET, UPRIGHT, viewport
from tests.support.evening import Evening

FAULTS = """(selector) => {
    const root = document.documentElement, faults = [];
    const overlay = document.getElementById("sheet");
    if (root.scrollWidth > innerWidth) faults.push("scrolls sideways");
    if (overlay && overlay.scrollWidth > overlay.clientWidth) faults.push("sheet scrolls sideways");
    for (const name of document.querySelectorAll(".figures .name bdi")) {
        if (name.clientWidth < Math.min(name.scrollWidth, 40)) faults.push("a name has no room");
    }
    for (const label of document.querySelectorAll("h1, h2, .option > span, .button")) {
        for (const text of [...label.childNodes].filter((node) => node.data && label.offsetWidth)) {
            for (const word of text.data.matchAll(/\\b[A-Z]?[a-z]{2,10}\\b/g)) {
                const range = new Range();
                range.setStart(text, word.index);
                range.setEnd(text, word.index + word[0].length);
                if (range.getClientRects().length > 1) faults.push(`${word} is split`);
            }
        }
    }
    const parts = [...document.querySelectorAll(selector)].filter((part) => part.offsetWidth);
    const name = (part) => part.id || part.className;
    parts.forEach((part, index) => {
        const a = part.getBoundingClientRect();
        if (a.left < 0 || a.right > innerWidth) faults.push(`${name(part)} is off the screen`);
        if (part.matches("button, a")) {
            if (Math.min(a.width, a.height) < 44) faults.push(`${name(part)} is small`);
            if (part.scrollWidth > part.clientWidth + 1) faults.push(`${name(part)} is cut`);
        }
        for (const other of parts.slice(index + 1)) {
            const b = other.getBoundingClientRect();
            const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
            const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
            if (across > 1 && down > 1) faults.push(`${name(part)} overlaps ${name(other)}`);
        }
    });
    return faults;
}"""
BOARD = "#live button, #live a, .titles > *, .horses .pot, .centre, .strip, .welcome"
VIEW = ".top > *, .side > *, .ranking, nav a, .scan"
PLACES = """() => [...document.querySelectorAll(".grid button, #undo")]
    .map((button) => button.getBoundingClientRect())"""


@pytest.mark.parametrize("count", [3, 8])
def test_the_board_fits_in_every_phase_at_every_size(tablet, laptop, count):
    for phase, night in tour.phases(count):
        page = tablet.board(laptop.host(night)).page
        for size in (TABLET, UPRIGHT, PHONE):
            page.set_viewport_size(viewport(size))
            assert page.evaluate(FAULTS, BOARD) == [], (phase, size)
            assert page.evaluate("document.documentElement.scrollHeight") <= size[1], (phase, size)


@pytest.mark.parametrize("count", [3, 8])
def test_the_players_view_fits_from_a_small_phone_to_a_scoreboard(phone, laptop, count):
    for phase, night in tour.phases(count):
        code = laptop.host(night)
        for me in (1, 0):
            page = phone.watch(code, f"?me={me}").page
            for size in (SMALL_PHONE, PHONE, UPRIGHT, TABLET, SCOREBOARD):
                page.set_viewport_size(viewport(size))
                assert page.evaluate(FAULTS, VIEW) == [], (phase, size)
        assert page.evaluate("document.documentElement.scrollHeight") <= SCOREBOARD[1], phase
    assert phone.scan().endswith(f"/watch/{code}")


def test_every_page_and_sheet_fits_from_a_small_phone_to_a_tablet_and_in_large_text(device, server):
    screen, faults = device(SMALL_PHONE, server, reduced_motion="reduce"), []
    devtools = screen.page.context.new_cdp_session(screen.page)

    def look(name, screen):
        for text, size in (32, PHONE), (16, TABLET), (16, UPRIGHT), (16, PHONE), (16, SMALL_PHONE):
            devtools.send("Page.setFontSizes", {"fontSizes": {"standard": text}})
            screen.page.set_viewport_size(viewport(size))
            faults.extend((name, text, size, f) for f in screen.page.evaluate(FAULTS, "nothing"))

    tour.walk(screen, 7, look)
    assert faults == []


@pytest.mark.parametrize("size", [TABLET, UPRIGHT, PHONE])
def test_nothing_moves_between_taps(device, laptop, size):
    first, second, *rest = names.LONG
    tablet = device(size).sign_in().board(laptop.new_game(*names.LONG))
    places = tablet.page.evaluate(PLACES)
    bets = [f"{name} bets on Ace of hearts" for name in (first, second, *rest[:-1])]
    hand = [f"{rest[-1]} sits out", "Deal", f"{first} played Ace of hearts", f"{second} went out"]
    for name in [*bets, *hand]:
        tablet.tap(name)
        assert tablet.page.evaluate(PLACES) == places, name
    tablet.says("Round 2")


def test_the_results_of_sixteen_players_print_on_one_page(phone, laptop):
    night = Evening(*names.LONG, chip_value=7, starting_chips=40, title=tour.TITLE)
    for leaver, newcomer in zip(names.LONG, names.UNUSUAL, strict=True):
        night.round(names.LONG[-1], QD=leaver).move("leave", leaver).move("join", name=newcomer)
    page = phone.watch(laptop.host(night.round("Zoë").move("end").move("close")), "/results").page
    assert page.evaluate(FAULTS, "main > *") == []
    page.get_by_text("What each stack is worth").tap()
    for paper in ("A4", "Letter"):
        [sheet] = PdfReader(io.BytesIO(page.pdf(format=paper))).pages
        assert "Settle up" in sheet.extract_text()
