"""An evening on which everything goes wrong, and the chips still match a count by hand."""

from contextlib import contextmanager

from playwright.sync_api import expect

from tests.support.chromium import PHONE, TABLET
from tests.support.relay import Relay, one_in_four

DEE_BACKS_THE_KING = "Dee bets on King of clubs"
THE_DUMMY = "Buy the dummy: 1 to the centre"


@contextmanager
def out_of_touch(screen):
    """Taps made on this screen meanwhile wait, and arrive at the end."""
    screen.page.context.set_offline(True)
    screen.page.route("**/stream*", lambda route: route.abort())
    screen.page.evaluate("dispatchEvent(new Event('online'))")
    yield screen
    screen.page.context.set_offline(False)
    screen.answered().page.unroute("**/stream*")


def first_round(tablet, second, ann, bob, cai):
    """Ann ends on 22, Bob 16, Cai 17 and Dee 20."""
    ann.tap("Bet on Queen of diamonds", "Bet on Queen of diamonds")
    bob.tap("Bet on Ace of hearts", "Bet on King of clubs")
    cai.tap("Bet on Ace of hearts", "Clear", "Bet on Jack of spades", "Bet on Jack of spades")
    with out_of_touch(second):
        second.press(DEE_BACKS_THE_KING, DEE_BACKS_THE_KING)
        tablet.tap(DEE_BACKS_THE_KING, DEE_BACKS_THE_KING)
    second.says("another screen got in first").touch(second.page.get_by_text("Dismiss"))
    tablet.tap("Gus sits out", "Deal")

    second.is_live().says("Cards in play").tap_name("Bob")
    with out_of_touch(second):
        second.press(THE_DUMMY)
        tablet.tap_name("Bob").tap(THE_DUMMY, "Dee played King of clubs", "Ann went out")
    second.says("Already entered on another screen").touch(second.page.get_by_text("Dismiss"))


def second_round(tablet, ann):
    """Cai's top-up is entered on Bob. Put right, Ann has 19, Bob 13, Cai 32 and Dee 17."""
    tablet.tap_name("Bob").tap("Lend chips").fill("Chips", "10").tap("Lend")
    tablet.tap("Same again", "Gus sits out", "Deal", "Cai played Jack of spades", "Dee went out")
    # Any sooner, and a tap would belong to the hand before.
    ann.says("Round 3").page.wait_for_timeout(450)
    ann.tap("Bet on Ace of hearts")
    tablet.tap("Undo Dee went out", "Cai went out").says("Ann must bet again")
    ann.says("took your bet back")
    tablet.tap_name("Bob").tap("Hand back a loan", "Hand back")
    tablet.tap_name("Cai").tap("Lend chips").fill("Chips", "10").tap("Lend")


def third_round_with_counters(tablet):
    tablet.menu("Fix the chip counts")
    boxes = {"chips.1": 16, "chips.2": 23, "chips.3": 29, "chips.4": 14, "rounds": 1}
    for name, chips in (boxes | {"horses.AH": 3, "horses.KC": "", "horses.QD": 5}).items():
        tablet.page.locator(f"[name='{name}']").fill(str(chips))
    tablet.choose("Did Gus play?", "No").choose("Who deals next?", "Dee").tap("Carry on from here")


def test_two_bankers_three_phones_a_no_show_a_wrong_top_up_and_a_count(device, laptop):
    setup = {"staking": "spread", "stake": 2, "starting_chips": 20, "rounds": 4}
    code = laptop.new_game("Ann", "Bob", "Cai", "Dee", "Gus", **setup)
    with Relay(laptop, one_in_four()) as relay:
        tablet, second = (device(TABLET, relay).sign_in().board(code) for _ in range(2))
        tablet.let_phones_bet()
        phones = [device(PHONE, relay).watch(code, f"?me={player}") for player in (1, 2, 3)]
        first_round(tablet, second, *phones)
        second_round(tablet, phones[0])
        third_round_with_counters(tablet)
        assert laptop.state(code)["dealer"] == 4
        tablet.tap("Same again", "Gus sits out", "Deal", "Ann played Queen of diamonds")
        tablet.tap("Bob went out", "Leave them unclaimed")
        relay.deliver_late_posts()

        for screen in (tablet, second, *phones):
            screen.says("Bob wins")
            expect(screen.messages).to_have_count(0)
            expect(screen.page.locator("body")).not_to_contain_text("bet again")

    players = laptop.state(code)["players"]
    assert [(each["name"], each["chips"], each["bought"], each["rank"]) for each in players] == [
        ("Ann", 20, 20, 2),
        ("Bob", 24, 20, 1),
        ("Cai", 26, 30, 3),
        ("Dee", 11, 20, 4),
        ("Gus", 20, 20, 5),
    ]


def test_an_error_goes_when_its_box_is_changed(tablet, laptop):
    tablet.board(laptop.new_game()).tap_name("Ann").tap("Pay").fill("Chips", "lots").tap("Pay")
    errors = tablet.page.locator("#sheet :is(.problem, .problems, [aria-invalid])")
    assert errors.count() == 3
    tablet.fill("Chips", "2")
    assert errors.count() == 0
