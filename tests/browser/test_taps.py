import pytest
from playwright.sync_api import expect

from tests.support.chromium import TABLET
from tests.support.evening import Evening

EIGHT = ("Ann", "Bob", "Cai", "Dev", "Eve", "Fay", "Gus", "Hal")


@pytest.fixture(params=["served", "refused", "hanging"])
def banker_at(device, request):
    """Opens a board, in each of the states that the CDN can be in."""

    def open_board(code):
        tablet = device(TABLET, htmx=request.param).sign_in().board(code)
        if request.param == "served":
            tablet.page.wait_for_function("() => window.htmx")
        return tablet

    return open_board


def middle(button):
    box = button.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def slow_down(page, latency):
    conditions = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    devtools = page.context.new_cdp_session(page)
    devtools.send("Network.enable")
    devtools.send("Network.emulateNetworkConditions", conditions | {"latency": latency})


def test_eight_quick_taps_on_slow_wifi_record_eight_bets(banker_at, laptop):
    code = laptop.new_game(*EIGHT)
    tablet = banker_at(code)
    spots = [middle(tablet.button(f"{name} bets on Jack of spades")) for name in EIGHT]
    slow_down(tablet.page, 150)
    for spot in spots:
        # The finger stays down while boards arrive, which would lose a tap on a replaced button.
        tablet.page.mouse.move(*spot)
        tablet.page.mouse.down()
        tablet.page.wait_for_timeout(100)
        tablet.page.mouse.up()
    expect(tablet.button("Deal")).to_be_enabled()
    assert (laptop.state(code)["version"], laptop.state(code)["horses"]["JS"]) == (8, 8)


@pytest.mark.parametrize("latency", [0, 150])
def test_a_double_tap_records_one_fact(banker_at, laptop, latency):
    code = laptop.host(Evening().bets(Ann="AH", Bob="AH"))
    tablet = banker_at(code)
    slow_down(tablet.page, latency)
    names = ["Cai bets on Ace of hearts", "Deal", "Bob played Ace of hearts", "Ann went out"]
    for version, name in enumerate([*names, "Undo Ann went out"], 3):
        # Both taps come from the page's own clock, so a busy machine cannot stretch the gap.
        tablet.button(name).tap(trial=True)
        tablet.page.evaluate(
            """async ([x, y]) => {
                for (const _ of [1, 2]) {
                    document.elementFromPoint(x, y).click();
                    await new Promise((done) => setTimeout(done, 90));
                }
            }""",
            middle(tablet.button(name)),
        )
        tablet.answered()
        assert laptop.state(code)["version"] == version
    expect(tablet.page.get_by_role("alert")).to_be_empty()


def test_a_tap_is_felt_at_once_and_says_so_if_it_is_lost(banker_at, laptop):
    code = laptop.host(Evening().bets(Ann="AH", Bob="AH", Cai="AH").deal())
    tablet = banker_at(code)
    held = []
    tablet.page.route(f"**/bank/{code}", lambda route: held.append(route))
    for name in ("Bob played Ace of hearts", "Ann went out"):
        tablet.button(name).tap()
        expect(tablet.button(name)).to_have_attribute("data-pending", "")
    held[0].abort()
    expect(tablet.page.get_by_role("alert")).to_contain_text(
        "“Bob played Ace of hearts”, “Ann went out” did not get through"
    )
    tablet.answered()
    assert (len(held), laptop.state(code)["version"]) == (1, 4)

    tablet.page.unroute(f"**/bank/{code}")
    tablet.tap("Bob played Ace of hearts").says("Bob takes 3")
    expect(tablet.page.get_by_role("alert")).to_be_empty()


def tap_before_any_answer(tablet, *names):
    for name in names:
        tablet.button(name).evaluate("(button) => (window.burst ||= []).push(button)")
    tablet.page.evaluate("burst.splice(0).forEach((button) => button.click())")
    tablet.answered()


def test_a_bet_changed_and_changed_back_before_any_answer_ends_where_it_began(tablet, laptop):
    code = laptop.new_game()
    there, away = "Ann bets on Queen of diamonds", "Ann bets on King of clubs"
    tap_before_any_answer(tablet.board(code), there, away, there)
    tablet.says("Ann changes bet from the King of clubs to the Queen of diamonds")


def test_a_refused_tap_stops_those_behind_it(tablet, laptop):
    code = laptop.host(Evening().bets(Ann="AH", Bob="AH", Cai="AH").deal())
    taps = ("Ann played Ace of hearts", "Bob played Ace of hearts", "Cai went out")
    tap_before_any_answer(tablet.board(code), *taps)
    tablet.says("Not recorded: “Bob played Ace of hearts”, “Cai went out”. Ann has already played")
    assert laptop.state(code)["phase"] == "playing"


def test_htmx_carries_the_taps_when_it_is_there(device, laptop):
    tablet = device(TABLET, htmx="served").sign_in().board(laptop.new_game())
    tablet.page.wait_for_function("() => window.htmx")
    with tablet.page.expect_request("**/bank/*") as sent:
        tablet.tap("Ann sits out").says("Ann sits this round out")
    assert "hx-current-url" in sent.value.headers


def test_a_tap_with_no_answer_gives_up_and_says_so(tablet, laptop):
    tablet.page.clock.install()
    code = laptop.new_game()
    tablet.board(code).page.route("**/bank/*", lambda route: None, times=1)
    tablet.button("Ann sits out").tap()
    tablet.page.clock.run_for(5000)
    tablet.says("“Ann sits out” did not get through")
    expect(tablet.button("Ann sits out")).to_have_attribute("aria-pressed", "false")
    laptop.move(code, "sit_out", player=1)
    tablet.says("See whether “Ann sits out” counted after all")


def test_a_round_with_javascript_off(device, laptop):
    code = laptop.new_game(per_card=1)
    tablet = device(TABLET, java_script_enabled=False).sign_in().open(f"/bank/{code}")
    tablet.tap(*(f"{name} bets on Ace of hearts" for name in EIGHT[:3]), "Deal")
    tablet.tap("Bob played Ace of hearts", "Ann went out").choose("Bob", "2").choose("Cai", "3")
    tablet.tap("Done").says("Ann goes out and takes 3 from the centre, with 5 for the cards left")
    tablet.open(f"/watch/{code}").shows_chips(Ann=16, Bob=9, Cai=5)
    laptop.move(code, "pay", player=1, to=3, chips=1)
    tablet.shows_chips(Ann=15, Cai=6)


def test_a_browser_older_than_safari_15_gets_the_plain_forms(tablet, laptop):
    tablet.page.add_init_script("CSS.supports = () => false")
    tablet.open(f"/bank/{laptop.new_game()}")
    with tablet.page.expect_navigation():
        tablet.tap("Ann sits out")
    tablet.says("Ann sits this round out")
