"""What a sheet offers, and what it says beforehand."""

import re
from urllib.parse import urlencode

import pytest

from tests.support.card_game import CardGame
from tests.support.visitor import rows_of, text_of, value_of


def sheet(banker, night, path):
    return text_of(banker.get(f"/bank/{banker.host(night)}{path}"))


def test_every_house_rule_can_change_between_rounds_and_is_told(banker, night):
    code = banker.host(night.round("Ann"))
    rules = {"stake": "2", "staking": "spread", "dealer_double": "yes", "per_card": "1"}
    banker.send(code, "/settings", **rules)
    board = text_of(banker.get(f"/bank/{code}"))
    for words in ("stake is now 2", "shared out", "now stakes double", "now costs 1 chip"):
        assert words in board


def test_in_mid_hand_the_rounds_can_change_and_stopping_the_last_ends_the_game(banker):
    night = CardGame(rounds=1).bets(Ann="AH", Bob="AH", Cai="AH").deal()
    assert "Number of rounds" in sheet(banker, night, "/settings")
    assert "That ends the game." in sheet(banker, night, "/finish")
    assert "Stopping it now ends the game" in sheet(banker, night, "/players/1/leave")


def test_someone_sitting_out_is_not_offered_the_deal(banker, night):
    night.move("sit_out", "Bob")
    offered = ["Deal next" in sheet(banker, night, f"/players/{player}") for player in (2, 3)]
    assert offered == [False, True]


def test_a_sheet_says_what_else_would_change_as_it_is_filled_in(banker, night):
    code = banker.host(night.round("Ann"))
    assert (
        text_of(banker.send(code, "/players/2/seat?preview", after="3")) == "Cai would deal next."
    )
    assert text_of(banker.send(code, "/players/1/pay?preview", chips="1", to="2")) == ""
    assert banker.state(code)["version"] == 5


def test_a_sheet_that_opens_filled_in_says_it_at_once(banker):
    night = CardGame(starting_chips=4).round("Ann").move("pay", "Bob", to=1, chips=2)
    assert "Bob would deal next." in sheet(banker, night, "/players/2/top-up")


def test_a_tap_with_a_side_effect_is_recorded_at_once(banker):
    code = banker.host(CardGame(chip_value=10).round("Ann").move("leave", "Bob"))
    assert banker.send(code, "/settings", chip_value="20p").status_code == 303
    assert banker.state(code)["version"] == 7


def test_a_wrong_top_up_is_handed_back_from_the_players_sheet(banker, night):
    assert "Hand back" not in sheet(banker, night, "/players/2")
    code = banker.host(night.move("top_up", "Bob", chips=7).round("Ann").round("Ann"))
    assert "Hand back a loan" in text_of(banker.get(f"/bank/{code}/players/2"))
    assert value_of(banker.get(f"/bank/{code}/players/2/hand-back"), "chips") == "7"
    banker.send(code, "/players/2/hand-back", chips="7")
    bob = banker.state(code)["players"][1]
    assert (bob["chips"], bob["bought"]) == (6, 10)


def test_a_correction_says_that_dealers_and_a_leavers_debt_would_change(banker):
    code = banker.host(CardGame(chip_value=10).round("Cai").round("Cai").move("leave", "Ann"))
    preview = text_of(banker.send(code, "/rounds/1", **{"bet.1": ""}))
    assert "round 1 by Bob, round 2 by Cai" in preview
    assert "Ann has left and owes 40p for this game, but then owes 20p." in preview


def test_a_spread_bet_can_be_corrected(banker):
    code = banker.host(CardGame(staking="spread", stake=2).round("Ann", backing={"QD": 2}))
    form = {"bet.2.QD": "0", "bet.2.AH": "3"}
    previewed = value_of(banker.send(code, "/rounds/1", **form), "previewed")
    banker.send(code, "/rounds/1", previewed=previewed, **form)
    assert banker.state(code)["horses"] == {"AH": 3, "KC": 0, "QD": 4, "JS": 0}


def test_a_refused_correction_says_what_the_slip_was_worth_and_pays_nothing(banker):
    night = CardGame("Ann", "Bob", "Cai", "Dev", starting_chips=2).round("Ann", QD="Bob")
    code = banker.host(night.round("Ann", QD="Ann"))
    refused = banker.send(code, "/rounds/1", winner="3", **{"played.QD": ""})
    assert "Ann down 4 Bob down 4 Cai up 4" in text_of(refused)
    assert "Queen of diamonds up 4" in text_of(refused)
    dialog = refused.text.partition("<dialog")[2]
    assert f"/bank/{code}/players/1/pay" in dialog and "tap_action" not in dialog


def test_a_count_says_that_it_hands_the_bets_back(banker, night):
    assert "The bets are handed back" in sheet(banker, night.bets(Ann="QD").count(), "")


def test_the_board_names_what_redo_would_do_and_charges_no_ante_for_sitting_out(banker, night):
    board = sheet(banker, night.move("sit_out", "Ann").bets(Bob="QD").move("undo"), "")
    assert "Redo Bob’s bet" in board and "Ante only" not in board


def test_a_payment_is_refused_in_the_tables_own_figures(banker, night):
    code = banker.host(night)
    for chips in ("0", "11", "9" * 15):
        refused = banker.send(code, "/players/1/pay", chips=chips, to="2")
        assert refused.status_code == 422 and "1,000,000" not in text_of(refused)


def test_the_results_lead_the_banker_back_to_the_games(banker, night):
    assert 'href="/">Games' in banker.get(f"/watch/{banker.host(night)}/results").text


def test_someone_who_has_left_comes_back_through_add_a_player(banker, night):
    assert "Cai comes back" in sheet(banker, night.move("leave", "Cai"), "/join")
    full = sheet(banker, CardGame(*"ABCDEFGH"), "/join")
    assert "start a second table" in full and "Join the game" not in full


def test_a_missed_horse_is_shown_with_what_it_held_in_that_round(banker, night):
    night.round("Ann").round("Bob", QD="Cai")
    assert "Queen of diamonds , which held 3" in sheet(banker, night, "/rounds/1/missed")


def test_a_refused_correction_leads_to_pay_with_the_sum_filled_in(banker, night):
    code = banker.host(
        night.round("Ann").move("pay", "Ann", to=3, chips=11).move("pay", "Cai", to=1, chips=4)
    )
    refused = banker.send(code, "/rounds/1", winner="2")
    payment = {name: value_of(refused, name, after="/players/1/pay") for name in ("chips", "to")}
    pay = banker.get(f"/bank/{code}/players/1/pay?{urlencode(payment)}")
    assert value_of(pay, "chips") == "3" and re.search(r'name="to" value="2"\s+checked', pay.text)


def refusal_of_a_wrong_winner(banker, then):
    """Ann was given the 3 chips that Bob won, and has given away all that she had."""
    night = then(CardGame().round("Ann").move("pay", "Ann", to=3, chips=11))
    return banker.send(banker.host(night), "/rounds/1", winner="2")


def test_a_player_who_owes_more_than_they_have_is_lent_the_rest(banker):
    refused = refusal_of_a_wrong_winner(banker, lambda it: it.move("pay", "Cai", to=1, chips=1))
    assert "Ann has only 1 to pay with. Lend enough" in text_of(refused)
    assert value_of(refused, "chips", after="/players/1/top-up") == "2"
    [code] = banker.codes()
    assert value_of(banker.get(f"/bank/{code}/players/1/top-up?chips=2"), "chips") == "2"


@pytest.mark.parametrize(
    ("then", "advice"),
    [
        (lambda it: it, "nothing to pay with. Lend enough, and then pay from the board. Lend"),
        (lambda it: it.move("leave", "Bob"), "Bob has left the game. Bring them back"),
        (lambda it: it.move("end"), "nothing to pay with. Settle what is left between"),
    ],
)
def test_a_slip_that_cannot_be_paid_as_things_stand_gets_advice_that_works(banker, then, advice):
    assert advice in text_of(refusal_of_a_wrong_winner(banker, then))


def test_a_payment_to_nobody_asks_where_it_goes(banker, night):
    refused = banker.send(banker.host(night), "/players/1/pay", chips="1")
    assert "Choose where the chips go" in text_of(refused)


def test_a_correction_uses_todays_names(banker, night):
    night.move("sit_out", "Bob").round("Ann").move("rename", "Bob", name="Rob")
    code = banker.host(night)
    assert "Rob was not dealt" in text_of(banker.send(code, "/rounds/1", winner="2"))
    missed = banker.send(code, "/rounds/1/missed", horse="QD", player="2")
    assert "Rob was not dealt" in text_of(missed)


def test_a_loan_that_has_been_spent_leads_to_the_count(banker, night):
    night.move("top_up", "Bob", chips=10)
    assert "Fix the chip counts" not in sheet(banker, night, "/players/2/hand-back")
    spent = sheet(banker, night.move("pay", "Bob", to=1, chips=17), "/players/2/hand-back")
    assert "Bob has 3 chips left" in spent and "Fix the chip counts" in spent


def test_somebody_who_never_played_is_not_shown_as_a_player(banker):
    night = CardGame(rounds=2).move("sit_out", "Cai").round("Ann")
    assert "They stay in the results" in sheet(banker, night, "/players/2/leave")
    assert "Cai has not played a round" in sheet(banker, night, "/players/3/leave")
    code = banker.host(night.move("end"))
    assert set(re.findall(r'aria-label="(\w+) gets', banker.get(f"/bank/{code}").text)) == {
        "Ann",
        "Bob",
    }
    assert rows_of(banker.get(f"/watch/{code}"))[-1] == ["", "Cai Did not play", "", "10"]
