import pytest

from companion.rules import offers
from companion.rules.errors import Illegal, Malformed
from tests.support.card_game import CardGame


@pytest.fixture
def night():
    return CardGame(staking="spread", stake=3)


def test_a_stake_is_shared_out_and_may_be_exceeded(night):
    night.bets(Ann={"QD": 2, "AH": 1}, Bob={"QD": 5}, Cai={"JS": 50, "KC": 4}).deal()
    assert night.horses == {"AH": 1, "KC": 4, "QD": 7, "JS": 5}
    assert night.chips == {"Ann": 6, "Bob": 4, "Cai": 0}


def test_a_short_bet_holds_up_the_deal_and_the_dealers_stake_is_double():
    night = CardGame(staking="spread", stake=2, dealer_double=True)
    night.bets(Ann={"QD": 2}, Bob={"QD": 2}, Cai={"QD": 1})
    with pytest.raises(Illegal, match="still to place: Ann 2, Cai 1"):
        night.deal()


def test_a_bet_with_every_last_chip_is_not_short(night):
    night.move("pay", "Ann", to=2, chips=8).bets(Ann={"QD": 1})
    assert night.round("Bob", backing={"AH": 3}).table.rounds_played == 1


@pytest.mark.parametrize("fields", [{"horse": "QD"}, {}, {"stakes": {"KH": 1}}, {"stakes": {}}])
def test_a_bet_of_the_wrong_shape_is_refused(night, fields):
    with pytest.raises((Illegal, Malformed)):
        night.move("bet", "Ann", **fields)


def test_same_again_repeats_the_spread_but_not_across_a_change_of_staking(night):
    night.round("Ann", backing={"AH": 1, "QD": 2})
    assert offers.same_again(night.table).bets[0].stakes == {"AH": 1, "QD": 2}
    night.bets(Ann={"QD": 3}).move("sit_out", "Bob").move("change", staking="one_horse")
    assert (night.table.bets, night.table.sitting_out) == ({}, {2})
    assert offers.same_again(night.table) is None


def test_tens_can_be_horses():
    night = CardGame(horses=["TH", "KC", "QD", "JS"]).round("Ann", backing="TH", TH="Bob")
    assert night.chips["Bob"] == 11


def test_clearing_a_bet_makes_the_deal_wait_for_that_player_again():
    night = CardGame(staking="spread").bets(Ann={"QD": 1}, Bob={"QD": 1}, Cai={"QD": 3})
    with pytest.raises(Illegal, match="Still to choose: Cai"):
        night.move("clear_bet", "Cai").deal()
    with pytest.raises(Illegal, match="no bet to clear"):
        night.move("clear_bet", "Cai")
    assert night.chips["Cai"] == 10


def test_same_again_doubles_only_for_the_dealer_and_keeps_what_was_extra():
    night = CardGame(staking="spread", stake=3, dealer_double=True, starting_chips=40)
    night.bets(Ann={"QD": 4, "AH": 2}, Bob={"KC": 3}, Cai={"JS": 5}).deal().went_out("Ann")
    again = [bet.stakes for bet in offers.same_again(night.table).bets]
    assert again == [{"AH": 1, "QD": 2}, {"KC": 6}, {"JS": 5}]
