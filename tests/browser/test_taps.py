import re

import pytest
from playwright.sync_api import expect

from companion import htmx
from tests.support.card_game import CardGame
from tests.support.chromium import HOST, TABLET

EIGHT = ("Ann", "Bob", "Cai", "Dev", "Eve", "Fay", "Gus", "Hal")


@pytest.fixture
def dealt(laptop):
    return laptop.host(CardGame().bets(Ann="AH", Bob="AH", Cai="AH").deal())


def middle(button):
    box = button.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def slow_down(page, latency):
    conditions = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    devtools = page.context.new_cdp_session(page)
    devtools.send("Network.enable")
    devtools.send("Network.emulateNetworkConditions", conditions | {"latency": latency})


def double_tap(screen, control, seconds=(0, 0.15)):
    """Each press carries its own time, so a busy machine cannot stretch the gaps."""
    x, y = middle(control)
    began = screen.page.evaluate("() => { sessionStorage.press = ''; return Date.now() / 1000 }")
    devtools = screen.page.context.new_cdp_session(screen.page)
    for gap in seconds:
        for kind in ("mousePressed", "mouseReleased"):
            press = {"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1}
            devtools.send("Input.dispatchMouseEvent", press | {"timestamp": began + gap})
        screen.page.wait_for_timeout(150)


def cut_off(screen):
    screen.page.route("**/bank/**", lambda route: route.abort())


def reconnect(screen):
    screen.page.unroute("**/bank/**")
    screen.answered()


def test_eight_quick_taps_on_slow_wifi_record_eight_bets(tablet, laptop):
    code = laptop.new_game(*EIGHT)
    tablet.board(code)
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


def test_taps_made_while_htmx_is_loading_all_count(tablet, laptop):
    code = laptop.new_game(*EIGHT)
    tablet.page.route("**/htmx.min.js", lambda route: None)
    tablet.page.goto(f"http://{HOST}:{laptop.port}/bank/{code}", wait_until="domcontentloaded")
    tablet.page.get_by_role("button", name="bets on Jack of spades").evaluate_all(
        "(cells) => cells.forEach((cell) => cell.click())"
    )
    tablet.page.unroute("**/htmx.min.js")
    tablet.says("Ready to deal")
    assert laptop.state(code)["horses"]["JS"] == 8


def test_a_double_tap_records_one_fact(tablet, laptop):
    code = laptop.host(CardGame().bets(Ann="AH", Bob="AH"))
    tablet.board(code)
    names = ["Cai bets on Ace of hearts", "Deal", "Bob played Ace of hearts", "Ann went out"]
    for version, name in enumerate([*names, "Undo Ann went out"], 3):
        double_tap(tablet, tablet.button(name), (0, 0.9 if name == "Ann went out" else 0.15))
        tablet.answered()
        assert laptop.state(code)["version"] == version
    expect(tablet.messages).to_have_count(0)


def test_a_double_tap_is_one_action_across_a_page_load(phone, laptop):
    # Tapping one's own name again would unpick it.
    double_tap(phone, phone.watch(laptop.new_game()).page.get_by_role("link", name="Cai"))
    phone.says("Cai, you have")


def test_quick_chips_add_up_but_not_on_top_of_another_devices(tablet, device, laptop):
    code = laptop.new_game(staking="spread", stake=4)
    double_tap(tablet.board(code), tablet.button("Ann bets on Ace of hearts"))
    tablet.says("Ann has 2 on the Ace of hearts").answered()
    other = device(TABLET).sign_in().board(code)
    other.tap("Ann bets on Ace of hearts", "Ann bets on King of clubs")
    expect(other.messages).to_contain_text(["Ann’s bet was begun on another screen"])
    # The refusal goes once the same tap counts.
    other.tap("Clear Ann’s bet", "Ann bets on King of clubs").says("Ann has 1 on the King")
    expect(other.messages).to_have_count(0)


def test_a_second_tap_on_slow_wifi_does_not_land_on_the_next_hand(tablet, laptop, dealt):
    held, mouse = [], tablet.board(dealt).page.mouse
    went_out, bet = (
        middle(tablet.button("Ann went out")),
        middle(tablet.button("Bob played Ace of hearts")),
    )
    tablet.page.route("**/bank/*", lambda route: held.append(route), times=1)
    mouse.click(*went_out)
    tablet.page.wait_for_timeout(1100)
    # With the page's clock ahead, the redraw is still fresh however busy the machine is.
    tablet.page.evaluate("() => { performance.now = () => 1e6 }")
    held[0].continue_()
    tablet.answered()
    mouse.click(*went_out)
    mouse.click(*bet)
    tablet.says("Bob bets on the Ace").answered()
    assert laptop.state(dealt)["version"] == 6


def test_a_second_tap_on_a_sheets_button_does_not_land_on_the_board(tablet, laptop, dealt):
    tablet.board(dealt).tap_name("Ann").tap("Pay")
    double_tap(tablet, tablet.button("Pay"), (0, 0.5))
    tablet.says("Ann pays 1").answered()
    assert laptop.state(dealt)["version"] == 5


def test_a_held_key_records_one_fact(tablet, laptop, dealt):
    tablet.board(dealt).button("Ann went out").focus()
    for _ in range(3):
        tablet.page.keyboard.down("Enter")
        tablet.answered()
        tablet.page.evaluate("sessionStorage.press = ''")
    assert laptop.state(dealt)["version"] == 5


def test_taps_wait_in_sight_and_are_sent_again_in_order(tablet, laptop, dealt):
    cut_off(tablet.board(dealt))
    tablet.press("Cai played Ace of hearts").says("1 tap waiting")
    tablet.press("Undo", "Bob played Ace of hearts", "Ann went out")
    tablet.says("Ending the round… 4 taps waiting")
    expect(tablet.page.locator("[data-pending]")).to_have_count(4)
    tablet.press("Cai played King of clubs")
    reconnect(tablet)
    expect(tablet.messages).to_have_text(
        ["Round 1 is over, so ‘Cai played King of clubs’ was not recorded."]
    )
    assert [player["chips"] for player in laptop.state(dealt)["players"]] == [11, 11, 8]


def test_a_tap_with_no_answer_is_sent_again_and_its_first_copy_is_still_awaited(tablet, laptop):
    held = []
    tablet.page.clock.install()
    tablet.board(laptop.new_game()).page.route("**/bank/*", lambda route: held.append(route))
    tablet.press("Ann sits out")
    for _ in range(3):
        with tablet.page.expect_request("**/bank/*"):
            tablet.page.clock.fast_forward(9000)
    held[0].continue_()
    tablet.answered().says("Ann sits this round out")


def test_the_newest_message_shows_and_opens_the_rest_and_none_shows_twice(tablet, laptop):
    tablet.board(laptop.new_game()).tap("Deal", "Undo", "Deal")
    expect(tablet.messages).to_contain_text(["Still to choose", "nothing to undo"])
    expect(tablet.messages.last).to_be_hidden()
    tablet.tap("and 1 more").says("nothing to undo").touch(tablet.messages.first)
    expect(tablet.messages).to_have_text(re.compile("nothing to undo"))
    expect(tablet.page.locator("#more-messages")).to_be_hidden()


def test_a_lost_tap_is_shown_first_and_only_time_on_show_counts(tablet, laptop, dealt):
    def messages_after(seconds, tap):
        tablet.page.clock.fast_forward(seconds * 1000)
        return tablet.tap(tap).messages.count()

    tablet.page.clock.install()
    tablet.page.route("**/stream*", lambda route: route.abort())
    tablet.open(f"/bank/{dealt}").until("window.taps._htmx")
    laptop.move(dealt, "horse", player=3, horse="KC")
    laptop.move(dealt, "went_out", player=1)
    tablet.page.route("**/bank/*", lambda route: route.abort())
    tablet.press("Bob played Ace of hearts", "Ann went out").page.unroute("**/bank/*")
    expect(tablet.messages).to_contain_text(["Round 1 is over", "Already entered"])
    assert messages_after(1, "Ann sits out") == 2
    assert messages_after(60, "Bob sits out") == 1
    assert messages_after(1, "Cai sits out") == 1
    assert messages_after(8, "Ann bets on Ace of hearts") == 0


def test_a_press_that_was_ignored_does_not_restart_the_bounce_clock(tablet, laptop, dealt):
    tablet.board(dealt)
    double_tap(tablet, tablet.page.locator("#undo"), seconds=(0, 0.33, 0.66, 0.99))
    tablet.answered()
    assert laptop.state(dealt)["version"] == 4 + 2


def test_a_sheet_that_is_asked_for_twice_opens_once(tablet, laptop):
    night = CardGame(per_card=1).bets(Ann="AH", Bob="AH", Cai="AH").deal()
    held = []
    tablet.board(laptop.host(night)).page.route("**/went-out*", lambda route: held.append(route))
    tablet.press("Ann went out", "Ann went out").says("1 tap waiting")
    held[0].continue_()
    tablet.answered().says("How many cards")
    assert len(held) == 1


def test_the_taps_that_were_waiting_are_all_listed_after_signing_in_again(tablet, dealt):
    tablet.board(dealt).page.route("**/bank/*", lambda route: route.abort())
    tablet.press("Bob played Ace of hearts", "Ann went out").says("2 taps waiting")
    cookies = tablet.page.context.cookies()
    tablet.page.context.clear_cookies()
    tablet.page.unroute("**/bank/*")
    expect(tablet.page).to_have_url(re.compile("/signin"))
    tablet.page.context.add_cookies(cookies)
    tablet.board(dealt).says("each counted: ‘Bob played Ace of hearts").says("‘Ann went out’.")
    expect(tablet.board(dealt).messages).to_have_count(0)


def test_a_sheet_is_locked_while_it_waits_and_its_answer_is_heard_after_closing(tablet, dealt):
    tablet.board(dealt).tap_name("Ann").tap("Pay").fill("Chips", "99")
    cut_off(tablet)
    expect(tablet.press("Pay").page.get_by_label("Chips", exact=True)).to_be_disabled()
    reconnect(tablet.press("Close"))
    expect(tablet.messages).to_contain_text(["Ann has only 8"])
    expect(tablet.page.get_by_role("dialog")).to_have_count(0)


def test_a_tap_just_after_another_bankers_move_is_judged_by_the_board_before(tablet, laptop, dealt):
    laptop.move(dealt, "horse", player=2, horse="AH")
    tablet.board(dealt).page.locator("#live").evaluate(
        """(live) => new MutationObserver((_, watcher) => {
            watcher.disconnect();
            undo.click();
        }).observe(live, {attributeFilter: ["data-showing"]})"""
    )
    laptop.move(dealt, "undo")
    expect(tablet.messages).to_contain_text(["another screen got in first. Undone: Bob takes 3"])
    assert laptop.state(dealt)["phase"] == "playing"


def test_a_tap_straight_after_ones_own_deal_counts(tablet, laptop):
    tablet.board(laptop.host(CardGame().bets(Ann="AH", Bob="AH")))
    tablet.press("Cai bets on Ace of hearts", "Deal", "Bob played Ace of hearts")
    tablet.says("Bob takes 3")


@pytest.mark.parametrize(("cdn", "source"), [("served", htmx.CDN), ("hanging", "/vendor/")])
def test_htmx_comes_from_the_cdn_or_else_from_the_spare_copy(device, laptop, cdn, source):
    # On a busy machine the probe can time out, and the tab then remembers. So try a new one.
    for _ in range(3):
        tablet = device(TABLET, cdn=cdn).sign_in().board(laptop.new_game())
        if source in tablet.page.locator("script[src$='htmx.min.js']").get_attribute("src"):
            return
    pytest.fail(f"htmx never came from {source}")


def test_with_no_copy_of_htmx_the_forms_work_and_a_phone_reloads(tablet, phone, laptop):
    code = laptop.new_game()
    for screen in (tablet, phone):
        screen.page.route("**/vendor/**", lambda route: route.abort())
    phone.page.clock.install()
    phone.open(f"/watch/{code}")
    tablet.open(f"/bank/{code}").press("Ann sits out").says("Ann sits this round out")
    phone.page.clock.fast_forward(5000)
    phone.says("Ann sits this round out")


def test_a_whole_night_with_javascript_off(device, laptop):
    code = laptop.new_game(per_card=1, rounds=1)
    tablet = device(TABLET, java_script_enabled=False).sign_in().open(f"/bank/{code}")
    tablet.tap("Menu", "Close", *(f"{name} bets on Ace of hearts" for name in EIGHT[:3]), "Deal")
    tablet.tap("Bob played Ace of hearts", "Ann went out").choose("Bob", "2").choose("Cai", "3")
    tablet.tap("Done").says("Ann wins with 16 chips")
    tablet.open(f"/watch/{code}").shows_chips(Ann=16, Bob=9, Cai=5)
    expect(tablet.page.locator("meta[http-equiv=refresh]")).to_have_attribute("content", "5")


def test_a_new_name_replaces_the_old_and_can_be_undone_and_redone(tablet, laptop):
    code = laptop.new_game()
    tablet.board(code).tap_name("Ann").tap("Rename")
    expect(tablet.page.get_by_label("Name", exact=True)).to_be_focused()
    tablet.page.keyboard.type("Annie")
    tablet.tap("Rename", "Undo renaming Ann", "Redo renaming Ann").says("now called Annie")
    assert laptop.state(code)["players"][0]["name"] == "Annie"


def test_a_double_tap_on_confirm_makes_one_correction_and_nothing_else(tablet, laptop):
    night = CardGame().round("Ann").bets(Ann="AH", Bob="AH", Cai="AH").deal()
    code = laptop.host(night)
    tablet.open(f"/bank/{code}/rounds/1").is_live().choose("Who went out?", "Bob")
    double_tap(tablet, tablet.tap("See what changes").button("Confirm the correction"))
    tablet.says("Round 1 corrected").answered()
    assert laptop.state(code)["version"] == night.log.version + 1


def test_an_error_goes_when_its_box_is_changed(tablet, laptop):
    tablet.board(laptop.new_game()).tap_name("Ann").tap("Pay").fill("Chips", "lots").tap("Pay")
    errors = tablet.page.locator("#sheet :is(.problem, .problems, [aria-invalid])")
    assert errors.count() == 3
    tablet.fill("Chips", "2")
    assert errors.count() == 0
