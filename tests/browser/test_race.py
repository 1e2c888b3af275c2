"""What only a browser shows of the race and the prize-giving: motion, and fitting the screen."""

import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.support import names
from tests.support.card_game import CardGame
from tests.support.chromium import SCOREBOARD, TABLET

SMALL_TELEVISION = (960, 540)
MOVING = "document.getAnimations().length"
FITS = """() => {
    const page = document.documentElement;
    return page.scrollWidth <= innerWidth && page.scrollHeight <= innerHeight;
}"""


def last_hand():
    """One tap from the end: whoever goes out, Bob has won."""
    evening = CardGame(rounds=1, starting_chips=50)
    return evening.bets(Ann="QD", Bob="QD", Cai="QD").deal().horse("Bob", "QD")


def test_a_runner_gallops_when_chips_move_and_then_all_is_still(device, laptop):
    code = laptop.host(CardGame().bets(Ann="QD", Bob="QD", Cai="QD").deal())
    television = device(SCOREBOARD).watch(code, "/race")
    page, runner = television.page, television.page.locator("#lane-2 .runner")
    assert television.scan().endswith(f"/watch/{code}")
    assert page.evaluate(MOVING) == 0
    start = runner.bounding_box()["x"]
    laptop.move(code, "horse", player=2, horse="QD")
    television.until("document.querySelector('#lane-2 race-runner').getAnimations().length")
    television.until(f"{MOVING} === 0")
    assert runner.bounding_box()["x"] > start + 50


def test_the_race_and_its_prize_giving_fit_a_television_with_sixteen_long_names(device, laptop):
    setup = {"rounds": 2, "starting_chips": 99_999, "house_rules": "A family’s own way. " * 15}
    evening = CardGame(*names.LONG, title="A long title " * 4, **setup)
    evening.round(names.LONG[0], QD=names.LONG[1])
    latecomers = [name[::-1] for name in names.LONG]
    for leaver, latecomer in zip(names.LONG, latecomers, strict=True):
        evening.move("leave", leaver).move("join", name=latecomer)
    code = laptop.host(evening.bets(**dict.fromkeys(latecomers, "QD")).deal())
    television = device(SCOREBOARD, reduced_motion="reduce").watch(code, "/race")

    def fits_both_sizes():
        for size in (SCOREBOARD, SMALL_TELEVISION):
            assert television.resize(size).page.evaluate(FITS), size
            assert television.layout_faults(".owner bdi, .pot, .qr, .coaching, .award") == []

    fits_both_sizes()
    assert television.scan().endswith(f"/watch/{code}")
    laptop.move(code, "horse", player=9, horse="QD")
    laptop.move(code, "went_out", player=10)
    television.says("4 players win")
    fits_both_sizes()


def test_the_leaders_figures_stop_short_of_the_post(device, laptop):
    television = device(SMALL_TELEVISION, reduced_motion="reduce")
    gap = """() => document.querySelector("#lane-2 .course").getBoundingClientRect().right
        - document.querySelector("#lane-2 .just-won").getBoundingClientRect().right"""
    for stake in (8, 8000):
        evening = CardGame(stake=stake, starting_chips=5 * stake).move("top_up", "Ann", chips=10)
        evening.round("Bob", QD="Bob").bets(Ann="QD", Bob="QD", Cai="QD").deal()
        television.watch(laptop.host(evening.horse("Bob", "QD")), "/race").says(f"+{3 * stake:,}")
        assert television.page.evaluate(gap) > 1.2 * 14


def test_the_evening_fits_a_television_and_a_tablet(tablet, laptop):
    evening = CardGame(*names.LONG, rounds=3, chip_value=25)
    for winner, horse in zip(
        names.LONG[:3], (names.LONG[0], names.LONG[0], names.LONG[1]), strict=True
    ):
        evening.round(winner, QD=horse)
    code = laptop.host(evening)
    with closing(sqlite3.connect(laptop.folder / "newmarket.db")) as database, database:
        this_game = "game_id = (SELECT id FROM games WHERE code = ?)"
        database.execute(f"UPDATE moves SET at = datetime(at, '-1 hour') WHERE {this_game}", [code])
    tablet.watch(code, "/evening")
    assert tablet.page.locator("#finale").evaluate("e => e.getBoundingClientRect().bottom") <= 690
    tablet.resize(SMALL_TELEVISION).watch(code, "/race").says("Settle up for game 1")
    assert tablet.page.evaluate(FITS)


def test_the_board_keeps_eight_awards_in_sight(tablet, laptop):
    first, second, third, *_ = names.LONG
    evening = CardGame(*names.LONG, rounds=3).round(first, QD=first).round(first, QD=second)
    tablet.board(laptop.host(evening.round(second, QD=third)))
    assert tablet.page.locator(".award b:visible").count() == 8
    assert tablet.page.evaluate(FITS)


def test_a_television_on_which_htmx_loads_but_does_not_run_keeps_up(device, laptop):
    code = laptop.host(last_hand())
    television = device(SMALL_TELEVISION)
    page = television.page
    # Its files arrive and fire `load`, but the first thing that they need is missing.
    page.add_init_script("onerror = () => true; delete window.XPathEvaluator")
    page.clock.install()
    television.open(f"/watch/{code}/race")
    page.route("**/race", lambda route: route.abort(), times=1)
    with page.expect_event("requestfailed", lambda request: request.url.endswith("/race")):
        page.clock.fast_forward(5000)
    television.says("Out of touch").says("Cards in play")
    laptop.move(code, "went_out", player=2)
    page.clock.fast_forward(5000)
    television.says("Bob wins")


def test_once_htmx_runs_the_page_is_never_fetched_again(device, laptop):
    television = device(SMALL_TELEVISION)
    page = television.page
    page.add_init_script("tries = 0; XMLHttpRequest.prototype.send = () => ++tries")
    page.clock.install()
    television.watch(laptop.new_game(), "/race")
    before = page.evaluate("tries")
    page.clock.fast_forward(6000)
    assert page.evaluate("tries") == before


def test_the_race_asks_to_stay_awake_at_first_at_a_click_and_back_in_view(device, laptop):
    television = device(SMALL_TELEVISION)
    page = television.page
    page.add_init_script("asked = 0; navigator.wakeLock = {request: async () => ++asked}")
    television.watch(laptop.new_game(), "/race").page.click("h1")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert page.evaluate("asked") == 3


def test_the_race_follows_play_again(device, laptop, tablet):
    code = laptop.host(last_hand().went_out("Bob"))
    television = device(SMALL_TELEVISION).watch(code, "/race").says("Bob wins")
    tablet.open(f"/new?again={code}").start()
    next_game = tablet.code
    assert television.says("Place your bets").code == next_game


def test_the_replay_plays_once_and_a_tap_skips_it(device, laptop):
    code = laptop.host(last_hand())
    tablet = device(TABLET, reduced_motion="no-preference").sign_in().board(code)
    replay = tablet.page.locator("#replay")
    tablet.tap("Bob went out")
    expect(replay).to_be_visible()
    tablet.touch(replay)
    assert replay.is_hidden()
    laptop.move(code, "rename", player=2, name="Robert")
    tablet.says("Robert wins")
    assert replay.is_hidden()
    assert tablet.board(code).says("Robert wins").page.evaluate(MOVING) == 0
    tablet.tap_name("Robert")
    expect(tablet.page.get_by_role("dialog")).to_contain_text("Robert")


@pytest.mark.parametrize(("motion", "plays"), [("no-preference", True), ("reduce", False)])
def test_the_replay_ends_by_itself_and_is_left_out_with_reduced_motion(
    device, laptop, motion, plays
):
    code = laptop.host(last_hand())
    television = device(SMALL_TELEVISION, reduced_motion=motion)
    television.page.clock.install()
    television.watch(code, "/race")
    laptop.move(code, "went_out", player=2)
    replay = television.says("Bob wins").page.locator("#replay")
    assert replay.is_visible() == plays
    television.page.clock.fast_forward(9000)
    assert replay.is_hidden()
