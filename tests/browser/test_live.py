from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.support.chromium import PHONE, SMALL_PHONE, TABLET
from tests.support.evening import Evening
from tests.support.server import newmarket

OUT_OF_TOUCH = "Out of touch with the laptop"


def stop_the_clock(screen):
    """From here the page's timers run only when told to, so waits are counted, not timed."""
    screen.page.clock.pause_at(datetime.now(UTC) + timedelta(seconds=1))


def set_hidden(screen, hidden):
    screen.page.evaluate(
        """(hidden) => {
            Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


def test_after_a_restart_the_phone_catches_up_and_the_tablet_is_still_signed_in(device, server):
    code = server.host(Evening().bets(Ann="AH", Bob="AH", Cai="AH").deal())
    tablet, phone = device(TABLET, server).sign_in().board(code), device(PHONE, server)
    phone.page.clock.install()
    stop_the_clock(phone.watch(code))
    server.kill()
    phone.says(OUT_OF_TOUCH)
    tablet.says(OUT_OF_TOUCH).tap("Bob played Ace of hearts").says("did not get through")

    server.start()
    tablet.tap("Bob played Ace of hearts").says("Bob takes 3")
    phone.page.clock.run_for(1000)
    phone.is_live().shows_chips(Bob=11)
    expect(phone.page.get_by_text(OUT_OF_TOUCH)).to_have_count(0)

    newmarket("key", "--new", "--data-dir", server.folder)
    tablet.button("Ann went out").tap()
    tablet.says("Sign in as the banker")
    assert server.night(code).version == 5


def test_a_phone_that_lost_the_wifi_or_was_locked_catches_up_with_no_wait(phone, laptop):
    code = laptop.new_game()
    phone.page.clock.install()
    stop_the_clock(phone.watch(code))
    phone.page.context.set_offline(True)
    phone.says(OUT_OF_TOUCH)
    laptop.move(code, "pay", player=1, to=2, chips=1)
    phone.page.context.set_offline(False)
    phone.is_live().shows_chips(Ann=9)

    set_hidden(phone, True)
    laptop.move(code, "pay", player=1, to=2, chips=1)
    phone.says("Connecting").shows_chips(Ann=9)
    set_hidden(phone, False)
    phone.is_live().shows_chips(Ann=8)


def test_a_stream_that_goes_silent_is_noticed_and_replaced(phone, laptop):
    phone.page.clock.install()
    stop_the_clock(phone.watch(laptop.new_game()))
    phone.page.clock.fast_forward(12_000)
    phone.says(OUT_OF_TOUCH).page.clock.run_for(1000)
    phone.is_live()


def test_an_update_keeps_the_phones_scroll_position_and_focus(device, laptop):
    code = laptop.new_game(*(f"Player {letter}" for letter in "ABCDEFGH"))
    phone = device(SMALL_PHONE).watch(code, "?me=1")
    phone.page.get_by_role("link", name="Player H").focus()
    scrolled = phone.page.evaluate("scrollY")
    laptop.move(code, "pay", player=2, to=8, chips=5)
    phone.shows_chips(**{"Player H": 15})
    expect(phone.page.get_by_role("link", name="Player H")).to_be_focused()
    assert phone.page.evaluate("scrollY") == scrolled > 0


def test_a_second_banker_follows_without_losing_what_is_half_typed(tablet, device, laptop):
    code = laptop.new_game()
    other = device(TABLET).sign_in().board(code)
    tablet.board(code).tap_name("Ann").tap("Rename").fill("Name", "Anni")
    other.tap("Bob bets on King of clubs")
    tablet.says("Bob bets on the King of clubs")
    tablet.page.keyboard.type("e")
    tablet.page.keyboard.press("Enter")
    other.says("Ann is now called Annie")


def test_a_slow_refresh_never_puts_an_older_board_back(tablet, laptop):
    code = laptop.new_game()
    tablet.board(code)
    held = []

    def hold_refreshes(route):
        held.append(route) if route.request.method == "GET" else route.continue_()

    tablet.page.route(f"**/bank/{code}", hold_refreshes)
    with tablet.page.expect_request(f"**/bank/{code}"):
        laptop.move(code, "sit_out", player=1)
    headers = {"Authorization": f"Bearer {laptop.key}", "HX-Request": "true"}
    older = tablet.page.request.get(f"http://127.0.0.1:{laptop.port}/bank/{code}", headers=headers)
    tablet.tap("Bob sits out")
    with tablet.page.expect_event("requestfinished"):
        held[0].fulfill(response=older)
    tablet.page.wait_for_timeout(200)
    expect(tablet.button("Bob sits out")).to_have_attribute("aria-pressed", "true", timeout=1)
