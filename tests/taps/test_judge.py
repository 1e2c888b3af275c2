"""The verdict on a tap. Each test is a way in which Wi-Fi or a second screen can mislead."""

import pytest

from tests.support.card_game import CardGame
from tests.support.tapper import Tapper


@pytest.fixture
def a(night):
    return Tapper(night, "a")


@pytest.fixture
def b(night):
    return Tapper(night, "b")


@pytest.fixture
def dealt(night):
    return night.bets(Ann="AH", Bob="AH", Cai="AH").deal()


def test_a_screens_own_taps_never_overtake_its_next(night, a):
    assert [a.tap("bet", "Ann", horse=horse) for horse in ("QD", "KC", "QD")] == [None] * 3
    assert night.horses["QD"] == 1
    assert [a.tap("undo", queued=True), a.tap("undo", queued=True)] == [None, None]
    assert (night.horses["QD"], night.log.version) == (1, 5)


def test_a_fact_from_two_screens_counts_once_and_says_so(dealt, a, b):
    a.tap("horse", "Bob", horse="AH")
    assert b.tap("horse", "Bob", horse="AH") == (
        "Already entered on another screen: Bob played Ace of hearts, in round 1."
    )
    a.tap("undo")
    assert (b.tap("horse", "Bob", horse="AH"), dealt.chips["Bob"]) == (None, 11)


def test_the_same_fact_in_another_round_is_not_a_repeat(dealt, a, b):
    dealt.went_out("Ann").bets(Ann="AH", Bob="AH", Cai="AH").deal().horse("Bob", "AH")
    assert b.tap("horse", "Bob", horse="AH") == (
        "Round 1 is over, so ‘Bob played Ace of hearts’ was not recorded."
    )


def test_a_bet_that_another_screen_has_changed_is_refused_by_name(night, a, b):
    for horse in ("QD", "KC"):
        a.tap("bet", "Ann", horse=horse)
    assert "Ann changes bet from the Queen" in b.tap("bet", "Ann", horse="QD")
    assert b.tap("bet", "Bob", horse="QD") is None
    assert b.look().tap("bet", "Ann", horse="QD") is None


def test_a_tap_for_a_newcomer_who_was_undone_does_not_land_on_the_next(night):
    behind = Tapper(night.move("join", name="Dan"), "behind")
    night.move("undo").move("join", name="Eve")
    assert "Eve joins" in behind.tap("top_up", player=4, chips=10)
    assert "Eve joins" in behind.tap("pay", "Ann", to=4, chips=1)
    assert (behind.tap("bet", "Ann", horse="QD"), night.chips["Eve"]) == (None, 10)


def test_same_again_says_when_there_is_nothing_to_repeat(night, a):
    assert "no bet from last round" in a.tap("same_again")
    night.round("Ann")
    assert [a.look().tap("same_again") for _ in range(2)] == [None, None]


def test_an_old_menu_does_not_reopen_a_game_that_has_been_ended(night, a, b):
    a.tap("end")
    assert "The banker ends the game" in b.tap("change", rounds=1)
    assert night.table.phase == "finished"


@pytest.mark.parametrize("kind", ["undo", "redo"])
def test_any_move_from_elsewhere_overtakes_undo_and_redo(dealt, b, kind):
    dealt.horse("Bob", "AH")
    assert "got in first. Bob takes 3" in b.tap(kind)


def test_undo_after_a_slip_that_never_counted_undoes_nothing(dealt, a):
    a.tap("horse", "Bob", horse="AH")
    assert "Bob has already played" in a.tap("horse", "Cai", horse="AH")
    assert "Nothing was undone" in a.tap("undo", queued=True)
    assert dealt.chips["Bob"] == 11


def test_a_screen_that_is_ahead_of_a_restored_game_is_refused(night):
    before = night.log
    ahead = Tapper(night.bets(Ann="AH"), "a")
    night.log = before
    assert "older copy" in ahead.tap("bet", "Bob", horse="AH")


def test_a_payment_belongs_to_no_hand(dealt, b):
    dealt.went_out("Ann")
    assert (b.tap("pay", "Bob", to=3, chips=1), dealt.chips["Cai"]) == (None, 9)


def test_a_screens_own_chips_add_up_until_there_are_none_left():
    tablet = Tapper(CardGame(staking="spread", starting_chips=4), "tablet")
    assert [tablet.tap("add_chip", "Ann", horse="QD") for _ in range(3)] == [None] * 3
    assert "no more chips" in tablet.tap("add_chip", "Ann", horse="AH")


def test_chips_that_another_screen_has_entered_meanwhile_are_not_added_again():
    night = CardGame(staking="spread", stake=4)
    laptop, tablet = Tapper(night, "laptop"), Tapper(night, "tablet")
    for _ in range(4):
        laptop.tap("add_chip", "Ann", horse="QD")
    [told] = {tablet.tap("add_chip", "Ann", horse="QD") for _ in range(4)}
    assert told.endswith("got in first. The bet stands at 4 on the Queen of diamonds.")
    assert night.horses["QD"] == 4


def test_a_spread_bet_belongs_to_the_device_that_began_it_until_it_is_cleared():
    night = CardGame(staking="spread", stake=4)
    laptop, tablet = Tapper(night, "laptop"), Tapper(night, "tablet")
    laptop.tap("add_chip", "Ann", horse="QD")
    assert (
        tablet.look()
        .tap("add_chip", "Ann", horse="QD")
        .endswith("Ann’s bet was begun on another screen. Clear it to start again.")
    )
    reloaded = Tapper(night, "laptop, reloaded", device="laptop")
    assert reloaded.tap("add_chip", "Ann", horse="QD") is None
    assert tablet.tap("add_chip", "Bob", horse="KC") is None
    assert tablet.look().tap("clear_bet", "Ann") is None
    assert tablet.tap("add_chip", "Ann", horse="AH") is None
    assert night.horses == {"AH": 1, "KC": 1, "QD": 0, "JS": 0}


def test_a_bet_from_same_again_or_the_api_is_nobodys_until_a_chip_is_added():
    night = CardGame(staking="spread").round("Ann", backing={"QD": 1}).bets(Bob={"KC": 1})
    laptop, tablet = Tapper(night, "laptop"), Tapper(night, "tablet")
    laptop.tap("same_again")
    for name in ("Ann", "Bob"):
        assert tablet.look().tap("add_chip", name, horse="AH") is None
        assert "begun on another screen" in laptop.look().tap("add_chip", name, horse="AH")


def test_the_boards_loan_is_made_once_however_often_it_is_tapped(night, a, b):
    night.move("pay", "Bob", to=1, chips=10)
    a.look(), b.look()
    assert [a.tap("lend", "Bob") for _ in range(3)] == [None] * 3
    assert b.tap("lend", "Bob") == "Already entered on another screen: Bob’s loan, in round 1."
    assert b.tap("lend", "Bob") is None
    assert night.chips["Bob"] == 10


def test_a_finger_aimed_at_lend_does_not_sit_the_borrower_out(night, a, b):
    night.move("pay", "Bob", to=1, chips=10)
    b.look()
    a.look().tap("lend", "Bob")
    assert b.tap("sit_out", "Bob").endswith("got in first. Bob borrows 10 chips.")
    assert [b.tap("sit_out", "Cai"), b.tap("bet", "Bob", horse="AH")] == [None, None]


def test_two_bankers_who_both_press_undo_take_back_one_move(dealt, a, b):
    dealt.horse("Bob", "AH")
    b.look()
    assert a.look().tap("undo") is None
    assert "got in first. Undone: Bob takes 3" in b.tap("undo")
    assert dealt.table.phase == "playing"


def test_renaming_ann_to_ann_records_nothing(night, a):
    assert (a.tap("rename", "Ann", name=" Ann "), night.log.version) == (None, 0)


def test_somebody_who_never_played_gets_no_horse_in_the_face_up_deal():
    night = CardGame(rounds=1).move("sit_out", "Cai").round("Ann")
    tablet = Tapper(night, "tablet")
    assert "Cai did not play" in tablet.tap("horse", "Cai", horse="QD")
    assert tablet.tap("horse", "Bob", horse="QD") is None


def test_clearing_counts_as_a_bet_and_clearing_nothing_is_silent():
    night = CardGame(staking="spread", stake=2).bets(Ann={"QD": 2})
    laptop, phone = Tapper(night, "laptop"), Tapper(night, "phone", seat=1)
    assert [phone.tap("clear_bet", "Ann") for _ in range(2)] == [None, None]
    assert "No chip is down" in laptop.tap("add_chip", "Ann", horse="AH")
    assert (night.log.version, night.chips["Ann"]) == (2, 10)


def test_a_payment_entered_in_a_later_hand_answers_for_one_tap_only(dealt, a, b):
    dealt.went_out("Ann")
    a.look().tap("pay", "Bob", to=3, chips=1)
    told = [b.tap("pay", "Bob", to=3, chips=1) for _ in range(2)]
    assert told == ["Already entered on another screen: Bob’s payment, in round 1.", None]
    assert dealt.chips["Cai"] == 10


def test_a_name_that_has_been_changed_again_since_is_not_called_already_entered(night, a, b):
    a.tap("rename", "Ann", name="Nan")
    night.round("Bob")
    a.look().tap("rename", player=1, name="Annie")
    assert "got in first" in b.tap("rename", player=1, name="Nan")


def test_a_screen_that_repeats_its_own_play_is_told_nothing(night, a):
    night.bets(Ann="AH", Bob="AH", Cai="AH")
    for kind, fields in (
        ("deal", {}),
        ("horse", {"player": 2, "horse": "AH"}),
        ("went_out", {"player": 1}),
    ):
        a.look()
        assert [a.tap(kind, **fields) for _ in range(2)] == [None, None]
    assert night.log.version == 6
    assert "Round 1 is over" in a.tap("went_out", "Bob")


def test_a_missed_horse_from_two_screens_is_added_once(night):
    night.round("Ann")
    first, second = Tapper(night, "a"), Tapper(night, "b")
    assert first.tap("missed_horse", "Bob", horse="QD", round=1) is None
    assert "Already entered" in second.tap("missed_horse", "Bob", horse="QD", round=1)


def test_a_count_elsewhere_overtakes_even_a_payment(dealt, b):
    dealt.count(Ann=9, Bob=7)
    assert "The chip counts are fixed" in b.tap("pay", "Bob", to=1, chips=1)
