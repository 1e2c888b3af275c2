import pytest

from companion.rules import offers
from companion.rules.errors import Illegal
from companion.rules.presets import PRESETS
from tests.support.card_game import CardGame


def test_michigan_stakes_every_horse_doubles_the_dealer_and_pays_for_cards():
    night = CardGame(**PRESETS["Michigan"]).bets(Ann=None, Bob=None, Cai=None).deal()
    assert night.chips == {"Ann": 42, "Bob": 46, "Cai": 46}
    assert set(night.horses.values()) == {4}
    with pytest.raises(Illegal, match="Still to count: Cai"):
        night.went_out("Bob", Ann=2)
    night.went_out("Bob", Ann=2, Cai=5)
    assert night.chips == {"Ann": 40, "Bob": 53, "Cai": 41}


def test_a_short_stack_covers_the_horses_in_order():
    night = CardGame(staking="every_horse", starting_chips=3).bets(Ann=None)
    assert night.horses == {"AH": 1, "KC": 1, "QD": 0, "JS": 0}
    with pytest.raises(Illegal, match="every horse"):
        night.bets(Bob="AH")


def test_the_double_stake_follows_the_deal_when_the_dealer_sits_out():
    night = CardGame(dealer_double=True).bets(Bob="AH")
    assert night.horses["AH"] == 1
    assert night.move("sit_out", "Ann").horses["AH"] == 2


def test_cards_left_are_paid_as_far_as_the_chips_go():
    night = CardGame(per_card=5).bets(Ann="AH", Bob="AH", Cai="AH").deal()
    assert night.went_out("Ann", Bob=1, Cai=9).chips == {"Ann": 24, "Bob": 3, "Cai": 0}


def test_the_ante_rises_after_every_second_round():
    night = CardGame(ante_rises_every=2, starting_chips=50)
    assert [night.round("Ann").table.ante for _ in range(4)] == [1, 2, 2, 3]


def test_a_stopped_hand_counts_and_leaves_the_centre(night):
    night.bets(Ann="AH", Bob="AH", Cai="KC").deal().horse("Cai", "AH").move("abandon")
    assert (night.table.rounds_played, night.centre, night.chips["Cai"]) == (1, 3, 10)


def test_new_horses_take_over_chips_and_bets_place_by_place(night):
    night.round("Ann").bets(Ann="AH").move("change", horses=["KH", "KC", "KD", "KS"])
    assert night.horses == {"KH": 1, "KC": 0, "KD": 3, "KS": 0}
    assert [bet.horse for bet in offers.same_again(night.table).bets] == ["KD", "KD"]


def test_seats_and_dealer_change_between_hands_only(night):
    night.move("change", seats=[1, 3, 2]).round("Ann")
    assert night.dealer == "Cai"
    assert night.move("change", dealer=1).dealer == "Ann"
    night.bets(Ann="AH", Bob="AH", Cai="AH").deal().move("change", title="Late")
    with pytest.raises(Illegal, match="until this hand is over"):
        night.move("change", ante=2)


def test_one_more_round_reopens_the_game():
    night = CardGame(rounds=1).round("Ann")
    with pytest.raises(Illegal, match="more than the 1 already played"):
        night.move("change", rounds=1)
    night.log = night.log.after(offers.one_more_round(night.table))
    assert (night.table.phase, night.dealer) == ("betting", "Bob")
    assert night.round("Bob").table.phase == "finished"


def test_play_again_keeps_those_still_there_and_passes_the_deal():
    night = CardGame("Ann", "Bob", "Cai", "Dev", stake=2).round("Ann").move("leave", "Bob")
    again = offers.play_again(night.move("end").log)
    assert (again["players"], again["first_dealer"]) == (["Ann", "Cai", "Dev"], 2)
    assert again["stake"] == 2
