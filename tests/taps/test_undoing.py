"""The board's Undo, when players are betting from their phones."""

import pytest

from companion.taps import undoing
from companion.wording import commentary
from tests.support.card_game import CardGame
from tests.support.tapper import Tapper

TAKEN_BACK = "The banker’s Undo took your bet back in round 2."


@pytest.fixture
def banker(night):
    return Tapper(night, "banker")


def phone_bets(night, name, horse):
    phone = Tapper(night, name, seat=night.id(name))
    assert phone.tap("bet", name, horse=horse) is None
    return phone


def test_undo_takes_the_bankers_move_and_leaves_the_phones_bets(night, banker):
    banker.tap("bet", "Ann", horse="AH")
    bobs = phone_bets(night, "Bob", "QD")
    phone_bets(night, "Cai", "KC")
    assert banker.tap("undo") is None
    assert night.horses == {"AH": 0, "KC": 1, "QD": 1, "JS": 0}
    assert str(commentary.latest(night.log)) == "Undone: Ann bets on the Ace of hearts."
    assert "nothing to undo" in banker.tap("undo") and "nothing to redo" in banker.tap("redo")
    assert bobs.tap("bet", "Bob", horse="JS") is None


def test_bets_for_the_next_round_go_when_the_last_is_reopened_and_both_are_told(night):
    phone_bets(night.round("Ann"), "Bob", "QD")
    assert Tapper(night, "banker").tap("undo") is None
    assert (night.table.hand, undoing.to_redo(night.log)) == ((1, "playing"), None)
    assert commentary.bets_lost(night.log) == ["Undo took back what Bob chose for round 2."]
    assert [commentary.own_bet_lost(night.log, me) for me in (1, 2)] == ["", TAKEN_BACK]


def test_a_lost_bet_is_told_until_its_phone_bets_again_or_its_round_is_over(night):
    night.round("Ann")
    for name in ("Bob", "Cai"):
        phone_bets(night, name, "QD")
    Tapper(night, "banker").tap("undo")
    assert commentary.bets_lost(night.went_out("Cai").log)[1] == "Bob and Cai must bet again."
    assert commentary.own_bet_lost(night.log, 3) == f"{TAKEN_BACK} Bet again."
    phone_bets(night, "Bob", "AH")
    assert undoing.bets_lost(night.log) == [(2, 3, "Undo")]
    night.bets(Ann="AH", Cai="AH").deal()
    assert commentary.bets_lost(night.log) == []
    assert commentary.own_bet_lost(night.log, 3) == TAKEN_BACK
    assert undoing.bets_lost(night.went_out("Ann").log) == []


def test_nobody_is_asked_to_bet_again_in_an_earlier_round_where_their_bet_stands(night):
    phone_bets(night.round("Ann"), "Bob", "QD")
    for _ in ("going out", "the deal"):
        Tapper(night, "banker").tap("undo")
    assert night.table.hand == (1, "betting")
    assert commentary.bets_lost(night.log) == ["Undo took back what Bob chose for round 2."]
    assert commentary.own_bet_lost(night.log, 2) == TAKEN_BACK


def test_a_bet_that_the_undone_move_made_possible_goes_and_the_others_stay(night):
    night.move("pay", "Bob", to=1, chips=10).move("top_up", "Bob", chips=5)
    for name in ("Bob", "Ann"):
        phone_bets(night, name, "QD")
    Tapper(night, "banker").tap("undo")
    assert list(night.table.bets) == [1]
    # He is broke again, so he is told but not asked to bet.
    assert commentary.bets_lost(night.log) == ["Undo took back what Bob chose for round 1."]


def test_same_again_never_overrides_a_phone(night):
    banker = Tapper(night.round("Ann", backing="AH", AH="Bob"), "banker")
    phone_bets(night, "Bob", "JS")
    assert (banker.tap("same_again"), night.horses["AH"], night.horses["JS"]) == (None, 2, 1)


def test_a_phones_chip_stays_without_the_bankers_chip_that_was_under_it():
    night = CardGame(staking="spread", stake=2).bets(Ann={"QD": 1})
    banker = Tapper(night, "banker")
    phone = Tapper(night, "Ann", seat=1)
    assert [phone.tap("add_chip", "Ann", horse=horse) for horse in ("KC", "QD")] == [None, None]
    assert banker.tap("undo") is None
    assert night.horses == {"AH": 0, "KC": 1, "QD": 1, "JS": 0}


def test_a_count_and_its_dealer_are_undone_and_redone_at_one_tap(night, banker):
    horses = dict.fromkeys(night.horses, 0)
    count = {"chips": {"1": 9, "2": 9, "3": 12}, "horses": horses, "centre": 0, "rounds": 2}
    assert banker.tap("count_up", count=count, dealer=3) is None
    banker.tap("undo")
    assert (night.chips["Cai"], night.dealer) == (10, "Ann")
    assert str(commentary.latest(night.log)).endswith("without the app. Cai deals next.")
    banker.tap("redo")
    assert (night.chips["Cai"], night.dealer) == (12, "Cai")


def test_a_bet_that_is_lost_late_in_a_game_is_told(night):
    phone_bets(night.round("Ann").round("Bob").round("Cai"), "Bob", "QD")
    Tapper(night, "banker").tap("undo")
    assert undoing.bets_lost(night.log) == [(4, 2, "Undo")]


def test_a_lost_bet_that_same_again_puts_back_is_no_longer_told(night):
    phone_bets(night.round("Ann", backing="QD"), "Bob", "QD")
    Tapper(night, "banker").tap("undo")
    assert commentary.own_bet_lost(night.went_out("Cai").log, 2) == f"{TAKEN_BACK} Bet again."
    Tapper(night, "banker").tap("same_again")
    assert undoing.bets_lost(night.log) == []


def test_a_bet_that_a_correction_drops_is_told_until_the_correction_is_undone():
    night = CardGame(starting_chips=2).round("Bob", QD="Ann")
    phone_bets(night, "Bob", "KC")
    night.correct(1, "Cai", QD="Ann").bets(Ann="AH")
    assert commentary.bets_lost(night.log) == ["A correction took back what Bob chose for round 2."]
    assert commentary.own_bet_lost(night.log, 2) == (
        "The banker’s correction took your bet back in round 2."
    )
    assert undoing.bets_lost(night.move("undo").move("undo").log) == []
