"""Motion, a screen that stays on, the home screen, and how little a phone must fetch."""

import pytest
from playwright.sync_api import expect

from companion import paths
from tests.support import names
from tests.support.chromium import HOST, TABLET
from tests.support.evening import Evening

COUNT_ANIMATIONS = """() => {
    window.flights = 0;
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (...how) {
        flights += 1;
        return animate.apply(this, how);
    };
}"""


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_chips_fly_unless_motion_is_reduced(device, laptop, motion, moves):
    night = Evening(rounds=3).round("Ann").round("Ann").bets(Ann="AH", Bob="QD", Cai="QD").deal()
    tablet = device(TABLET, reduced_motion=motion).sign_in().board(laptop.host(night))
    expect(tablet.page.locator(".fat .card")).to_have_accessible_name("Queen of diamonds")
    tablet.page.evaluate(COUNT_ANIMATIONS)
    tablet.tap("Ann played Queen of diamonds").until("announcer.textContent")
    assert bool(tablet.page.evaluate("flights")) == moves


def test_the_tablet_stays_awake_where_it_can_and_otherwise_gets_a_tip(tablet, laptop):
    code = laptop.new_game()
    tablet.board(code).tap("Menu").says("Auto-Lock")
    tablet.page.add_init_script("navigator.wakeLock = {request: async () => ({})}")
    expect(tablet.board(code).tap("Menu").page.get_by_text("Auto-Lock")).to_be_hidden()


def test_a_page_on_the_home_screen_has_icons_and_opens_that_page(phone):
    icons = phone.open("/rules").page.evaluate(
        """async () => {
            const reply = await fetch(document.querySelector("[rel=manifest]").href);
            const manifest = await reply.json();
            const sources = manifest.icons.map((icon) => icon.src);
            sources.push(document.querySelector("[rel=apple-touch-icon]").href);
            return Promise.all(sources.map((src) => Object.assign(new Image(), {src}).decode()));
        }"""
    )
    assert len(icons) == 3
    devtools = phone.page.context.new_cdp_session(phone.page)
    assert devtools.send("Page.getAppManifest")["manifest"]["startUrl"] == phone.page.url


def test_a_phones_first_visit_is_under_45_kb_besides_htmx_and_the_next_fetches_only_the_page(
    phone, laptop
):
    code = laptop.host(Evening(*names.LONG).round(names.LONG[0], QD=names.LONG[1]))
    fetched = "performance.getEntries().filter((e) => e.transferSize).map((e) => e.toJSON())"
    first = [e for e in phone.watch(code).page.evaluate(fetched) if "/vendor/" not in e["name"]]
    icons = sum(file.stat().st_size for file in (paths.STATIC / "icons").iterdir())
    assert sum(entry["transferSize"] for entry in first) + icons <= 45_000
    assert all(entry["name"].startswith(f"http://{HOST}:") for entry in first)
    second = phone.watch(code, "?me=1").page.evaluate(fetched)
    assert [entry["name"] for entry in second if "/static/" in entry["name"]] == []
