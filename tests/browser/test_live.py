import shutil

from playwright.sync_api import expect

from companion.storage.keys import Keys
from tests.support.card_game import CardGame
from tests.support.chromium import HOST, PHONE, SMALL_PHONE, TABLET

OUT_OF_TOUCH = "Out of touch with the app"


def set_hidden(screen, hidden):
    screen.page.evaluate(
        """(hidden) => {
            Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


def test_open_screens_follow_a_server_that_is_restarted_from_an_older_copy(
    device, server, tmp_path
):
    code = server.host(CardGame().bets(Ann="AH", Bob="AH", Cai="AH").deal())
    older_copy = shutil.copytree(server.folder, tmp_path / "copy")
    tablet = device(TABLET, server).sign_in().board(code)
    phone = device(PHONE, server).watch(code)
    for payer in (1, 3):
        server.move(code, "pay", player=payer, to=2, chips=1)
    phone.shows_chips(Bob=10)
    # Any sooner, and a tap would be taken as aimed at the board before those payments.
    tablet.says("Cai pays 1").page.wait_for_timeout(1000)

    server.kill()
    phone.says(OUT_OF_TOUCH)
    tablet.says(OUT_OF_TOUCH).press("Bob played Ace of hearts").says("1 tap waiting")
    shutil.copytree(older_copy, server.folder, dirs_exist_ok=True)
    server.start()
    tablet.says("the game has gone back to an older copy").tap("Bob played Ace of hearts")
    phone.is_live().shows_chips(Ann=8, Bob=11)
    expect(phone.page.get_by_text(OUT_OF_TOUCH)).to_be_hidden()

    Keys(server.folder).new_banker_key()
    tablet.press("Ann went out").says("Sign in as the banker")
    assert server.game_log(code).version == 5


def test_a_phone_that_lost_the_wifi_or_was_locked_catches_up(phone, laptop):
    code = laptop.new_game()
    phone.watch(code).page.context.set_offline(True)
    phone.says(OUT_OF_TOUCH)
    laptop.move(code, "pay", player=1, to=2, chips=1)
    phone.page.context.set_offline(False)
    phone.is_live().shows_chips(Ann=9)

    set_hidden(phone, True)
    laptop.move(code, "pay", player=1, to=2, chips=1)
    phone.says("Connecting").shows_chips(Ann=9)
    set_hidden(phone, False)
    phone.is_live().shows_chips(Ann=8)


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


def test_a_slow_reply_never_puts_an_older_board_back(tablet, laptop):
    code, held = laptop.new_game(), []

    def hold_the_reply(route):
        url = route.request.url.replace(HOST, "127.0.0.1")
        held.append((route, route.fetch(url=url, headers=route.request.all_headers())))

    tablet.board(code).page.route(f"**/bank/{code}", hold_the_reply, times=1)
    tablet.press("Ann sits out").says("Ann sits this round out")
    laptop.move(code, "sit_out", player=2)
    tablet.says("Bob sits this round out")
    [(route, older)] = held
    route.fulfill(response=older)
    tablet.answered()
    expect(tablet.button("Bob sits out")).to_have_attribute("aria-pressed", "true", timeout=1)
