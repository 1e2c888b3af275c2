"""Motion, a screen that stays on, the home screen, and how little a phone must fetch."""

import pytest
from playwright.sync_api import expect

from tests.support import names
from tests.support.card_game import CardGame
from tests.support.chromium import HOST, TABLET
from tests.support.visit import FETCHED, fetched_besides_htmx, size_of_visit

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
    night = CardGame(rounds=3).round("Ann").round("Ann").bets(Ann="AH", Bob="QD", Cai="QD").deal()
    tablet = device(TABLET, reduced_motion=motion).sign_in().board(laptop.host(night))
    expect(tablet.page.locator(".fat .card")).to_have_accessible_name("Queen of diamonds")
    tablet.page.evaluate(COUNT_ANIMATIONS)
    tablet.tap("Ann played Queen of diamonds").until("announcer.textContent")
    assert bool(tablet.page.evaluate("flights")) == moves


def test_the_tablet_stays_awake_where_it_can(tablet, laptop):
    # As on an iPad, the lock is granted only after a click.
    tablet.page.add_init_script(
        """locks = 0;
        addEventListener("click", () => (window.clicked = true), true);
        navigator.wakeLock = {request: async () => clicked && ++locks && {released: false}};"""
    )
    tablet.board(laptop.new_game()).tap("Ann sits out", "Bob sits out")
    assert tablet.page.evaluate("locks") == 1


def test_a_win_is_cheered_only_live_and_outlasts_the_next_tap(device, laptop):
    code = laptop.host(CardGame().bets(Ann="AH", Bob="QD", Cai="QD").deal())
    tablet = device(TABLET, reduced_motion="reduce").sign_in().board(code)
    cheer = tablet.page.locator(".moment > div")
    tablet.tap("Bob went out")
    expect(cheer).to_be_visible()
    tablet.tap("Ann sits out")
    expect(cheer).to_contain_text("Bob wins round 1")
    cheer.evaluate("(it) => it.getAnimations()[0].finish()")
    expect(cheer).to_be_hidden()
    expect(tablet.board(code).tap("Undo Ann sits out").page.locator(".moment")).to_be_empty()


def test_a_phone_keeps_a_live_result_back_until_a_tap_but_not_after_a_reload(phone, laptop):
    code = laptop.host(CardGame(rounds=1).round("Ann"))
    verdict = phone.watch(code, "?me=2").page.locator("#verdict")
    laptop.move(code, "close")
    phone.says("And the winner is")
    assert not verdict.is_visible()
    phone.touch(phone.page.get_by_text("And the winner is"))
    assert verdict.is_visible()
    phone.watch(code)
    assert verdict.is_visible()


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


def test_a_phones_first_visit_is_under_40_kb_besides_htmx_and_the_next_fetches_only_the_page(
    phone, laptop
):
    code = laptop.host(CardGame(*names.LONG).round(names.LONG[0], QD=names.LONG[1]))
    page = phone.watch(code).page
    assert size_of_visit(page, laptop) < 40_000
    assert all(each.startswith(f"http://{HOST}:") for each in fetched_besides_htmx(page))
    second = phone.watch(code, "?me=1").page.evaluate(FETCHED)
    assert [address for address in second if "/static/" in address] == []
