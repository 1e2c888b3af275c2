"""Whole nights, by taps alone."""

from playwright.sync_api import expect

from tests.support.card_game import CardGame
from tests.support.chromium import TABLET

BETS = ("Ann bets on Ace of hearts", "Bob bets on King of clubs", "Cai bets on King of clubs")


def scan_in(phone, tablet):
    phone.page.goto(tablet.scan())
    phone.is_live().page.evaluate("window.neverReloaded = true")


def test_a_night_of_rounds_from_signing_in_to_the_csv(device, phone, laptop):
    tablet = device(TABLET, cdn="served").open("/new")
    tablet.fill("Banker’s key", laptop.key.lower()).press("Sign in").says("New game")
    tablet.open("/").set_up("Ann", "Bob", "Cai").fill("Number of rounds", "2").start()
    scan_in(phone, tablet)

    tablet.tap(*BETS, "Deal", "Bob played Ace of hearts", "Cai went out")
    phone.shows_chips(Ann=8, Bob=9, Cai=11)
    tablet.says("Last round").tap("Same again", "Deal", "Bob went out")
    phone.shows_chips(Ann=6, Bob=10, Cai=9)
    tablet.says("One last deal, for 5 chips!").tap("Cai gets King of clubs")
    phone.says("One last deal, for 1 chip!")
    tablet.tap("Ann gets Ace of hearts")
    phone.touch(phone.page.get_by_text("And the winner is"))
    phone.says("Cai wins with 13 chips")
    tablet.tap("Undo Ann gets Ace of hearts")
    assert tablet.scan() == phone.page.url
    tablet.tap("Redo Ann gets Ace of hearts")

    assert phone.page.evaluate("window.neverReloaded")
    assert phone.follow("Results").download_csv() == [
        ["1", "Cai", "13", "10", "3", "1", "1", "in"],
        ["2", "Bob", "10", "10", "0", "1", "1", "in"],
        ["3", "Ann", "7", "10", "-3", "0", "1", "in"],
    ]


def test_people_come_and_go_and_round_1_is_corrected_in_round_4(tablet, phone, laptop):
    code = laptop.new_game(starting_chips=4)
    phone.watch(code)
    tablet.board(code).tap(*BETS, "Deal", "Ann went out")

    tablet.menu("Add a player").fill("Name", "ann").choose("Sits after", "Ann")
    tablet.tap("Join the game").says("already a player called Ann")
    tablet.fill("Name", "Dev").tap("Join the game", "Dev bets on Ace of hearts")
    tablet.tap("Same again", "Deal", "Dev played King of clubs", "Bob went out")
    phone.shows_chips(Ann=3, Dev=6, Bob=4, Cai=0)

    tablet.says("Cai is broke").tap("Lend 4 to Cai")
    tablet.tap("Same again", "Deal", "Cai went out")
    tablet.tap_name("Dev").tap("Leave", "Leave the game", "Same again", "Deal")
    expect(tablet.page.get_by_role("button", name="went out")).to_have_count(3)
    phone.shows_chips(Ann=0, Dev=4, Bob=0, Cai=4)

    tablet.tap("Menu").follow("History").follow("Correct round 1").is_live()
    tablet.choose("Who played the Ace of hearts?", "Bob").tap("See what changes")
    expect(tablet.page.get_by_role("row", name="Bob 0 +1 1")).to_be_visible()
    tablet.tap("Confirm the correction").says("Round 1 corrected. Bob up 1.").says("Round 4 of 10")
    phone.shows_chips(Ann=0, Dev=4, Bob=1, Cai=4)

    tablet.tap("Bob went out", "Missed a horse?").choose("Which horse?", "Ace of hearts")
    tablet.choose("Who played it?", "Ann").tap("Done").menu("Add a player").tap("Dev comes back")
    tablet.tap_name("Cai").tap("Pay").fill("Chips", "3").choose("To", "Dev").tap("Pay")
    phone.shows_chips(Ann=4, Dev=7, Bob=4, Cai=1)
    phone.follow("History").says("Correction Bob takes 1 from the Ace of hearts")


def test_a_game_for_money_from_its_results_to_the_next_game(tablet, phone, laptop):
    night = CardGame(rounds=2, chip_value=10, title="Pub").round("Ann", QD="Ann")
    code = laptop.host(night.bets(Ann="AH", Bob="AH", Cai="AH").deal())
    phone.watch(code, "/results?me=3").says("1 round so far")
    tablet.board(code).tap("Ann played Ace of hearts", "Bob went out")
    phone.says("You pay Ann 40p")

    tablet.follow("Results").says("Ann wins with 15 chips").says("Bob pays Ann 10p")

    tablet.follow("Play again").start()
    assert laptop.state(tablet.code)["dealer"] == 3
    phone.follow("A new game has started").says("Cai, you have")
    assert phone.code == tablet.code != code


def test_start_game_sent_again_with_back_is_one_game_though_the_page_was_not_kept(tablet):
    first = tablet.set_up("Ann", "Bob", "Cai").start().code
    tablet.page.context.new_cdp_session(tablet.page).send("Network.clearBrowserCache")
    tablet.page.go_back()
    assert tablet.start().code == first


def test_the_cards_left_are_counted_on_a_sheet_and_a_hand_is_stopped_to_end(tablet, laptop):
    code = laptop.new_game(staking="every_horse", per_card=1, starting_chips=50)
    tablet.board(code).tap("Ann is in", "Everyone in", "Deal", "Bob went out")
    tablet.choose("Ann", "2").tap("Done").says("Still to count: Cai")
    tablet.choose("Cai", "5").tap("Done").says("with 7 for the cards left")

    tablet.tap("Everyone in", "Deal").menu("Finish…").tap("End game", "Stop this hand", "End game")
    tablet.says("One last deal").menu("One more round").says("Round 3 of 3")


def test_the_count_sheet_adds_up_as_it_is_typed(tablet, laptop):
    tablet.board(laptop.new_game()).menu("Fix the chip counts").fill("Ann’s Chips", "15")
    tablet.says("5 too many").fill("Bob’s Chips", "5").fill("Rounds finished without the app", "2")
    tablet.choose("Did Cai play?", "No").says("Keeps 10").choose("Who deals next?", "Bob")
    tablet.says("Say whether Ann played").touch(tablet.page.get_by_label("They all played"))
    tablet.says("which is right")
