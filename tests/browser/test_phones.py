from playwright.sync_api import expect

from tests.support.card_game import CardGame
from tests.support.chromium import PHONE

BACKS = {"Ann": "Ace of hearts", "Bob": "King of clubs", "Cai": "King of clubs"}


def test_phones_play_two_rounds_and_the_banker_enters_no_bet(tablet, device, laptop):
    code = laptop.new_game(*BACKS, rounds=2)
    phones = {name: device(PHONE).watch(code, f"?me={id}") for id, name in enumerate(BACKS, 1)}
    tablet.board(code).let_phones_bet()
    for winner in ("Ann", "Bob"):
        for phone in phones.values():
            phone.says("Tap a horse to bet")
        for name, phone in phones.items():
            phone.tap(f"Bet on {BACKS[name]}").says("Your bet is in")
        tablet.says("Ready to deal").tap("Deal", "Cai played King of clubs")
        expect(phones["Cai"].page.locator(".won")).to_have_text("+2")
        tablet.tap(f"{winner} went out")
    expect(tablet.page.get_by_role("img", name="on a phone")).to_have_count(3)
    phones["Ann"].shows_chips(Ann=9, Bob=9, Cai=10)


def test_a_phone_shows_that_its_bet_is_waiting_and_then_that_it_was_too_late(tablet, phone, laptop):
    code = laptop.host(CardGame().bets(Ann="AH", Bob="AH", Cai="AH"))
    tablet.board(code).let_phones_bet()
    phone.watch(code, "?me=1").page.route(f"**/watch/{code}?*", lambda route: route.abort())
    phone.press("Bet on Jack of spades").says("Sending your bet")
    tablet.tap("Deal")
    phone.page.unroute(f"**/watch/{code}?*")
    phone.says("Round 1 has been dealt, so ‘Ann’s bet’ was not recorded.")


def test_speak_reads_every_move_and_wakes_the_voice_on_each_new_page(tablet, laptop):
    tablet.page.add_init_script("spoken = []; speechSynthesis.speak = (it) => spoken.push(it.text)")
    code = laptop.new_game()
    tablet.board(code).tap("Ann sits out").menu("Show on a big screen")
    tablet.touch(tablet.page.get_by_role("switch", name="Speak"))
    for count in (2, 3):
        laptop.move(code, "pay", player=1, to=2, chips=1)
        tablet.until(f"spoken.length === {count}")
    assert tablet.page.evaluate("spoken") == ["Speaking.", *["Ann pays 1 to Bob."] * 2]

    tablet.board(code).tap("Bob sits out").until("spoken.length === 2")
    assert tablet.page.evaluate("spoken") == ["", "Bob sits this round out."]
