"""What a sheet offers, and what it says beforehand."""

import json

from tests.support.evening import Evening
from tests.support.visitor import text_of, value_of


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
    night = Evening(rounds=1).bets(Ann="AH", Bob="AH", Cai="AH").deal()
    assert "Number of rounds" in sheet(banker, night, "/settings")
    assert "Stop this hand That ends the game." in sheet(banker, night, "/menu")
    assert "Stopping it now ends the game" in sheet(banker, night, "/players/1/leave")


def test_someone_sitting_out_is_not_offered_the_deal(banker, night):
    night.move("sit_out", "Bob")
    offered = ["Deal next" in sheet(banker, night, f"/players/{player}") for player in (2, 3)]
    assert offered == [False, True]


def test_the_dummy_costs_what_it_last_did(banker, night):
    night.bets(Ann="AH", Bob="AH", Cai="AH").deal().move("pay", "Bob", to=1, chips=2)
    offered = sheet(banker, night.move("pay", "Bob", to=3, chips=5), "/players/3")
    assert "Buy the dummy: 2 to Ann Buy the dummy: 2 to the centre" in offered


def test_a_move_of_seat_says_that_it_moves_the_deal(banker, night):
    assert "Cai would deal next" in sheet(banker, night.round("Ann"), "/players/2/seat")


def test_a_new_chip_value_warns_of_a_leavers_debt(banker):
    night = Evening(chip_value=10).round("Ann").move("leave", "Bob")
    assert "Bob has left, and owes 20p. A new value" in sheet(banker, night, "/settings")


def test_a_correction_says_that_dealers_and_a_leavers_debt_would_change(banker):
    code = banker.host(Evening(chip_value=10).round("Cai").round("Cai").move("leave", "Ann"))
    preview = text_of(banker.send(code, "/rounds/1", **{"bet.1": ""}))
    assert "round 1 by Bob, round 2 by Cai" in preview
    assert "Ann has left and owes 40p, but then owes 20p." in preview


def test_a_spread_bet_can_be_corrected(banker):
    code = banker.host(Evening(staking="spread", stake=2).round("Ann", backing={"QD": 2}))
    form = {"bet.2.QD": "0", "bet.2.AH": "3"}
    previewed = value_of(banker.send(code, "/rounds/1", **form), "previewed")
    banker.send(code, "/rounds/1", previewed=previewed, **form)
    assert banker.state(code)["horses"] == {"AH": 3, "KC": 0, "QD": 4, "JS": 0}


def test_a_refused_correction_offers_every_possible_payment_at_one_tap(banker):
    night = Evening("Ann", "Bob", "Cai", "Dev", starting_chips=2).round("Ann", QD="Bob")
    code = banker.host(night.round("Ann"))
    refused = banker.send(code, "/rounds/1", winner="3", **{"played.QD": "4"})
    assert "Left owing: 2 from Bob to Dev." in text_of(refused)
    payments = value_of(refused, "tap_action", after="<dialog")
    for _ in range(2):
        banker.tap(code, json.loads(payments), showing=value_of(refused, "showing"))
    assert banker.chips(code) == {"Ann": 0, "Bob": 0, "Cai": 4, "Dev": 2}


def test_a_count_that_is_out_keeps_what_was_typed(banker, night):
    code = banker.host(night)
    boxes = {f"chips.{player}": "9" for player in (1, 2, 3)} | {"centre": "0"}
    boxes |= {f"horses.{horse}": "0" for horse in ("AH", "KC", "QD", "JS")}
    refused = banker.send(code, "/count", **boxes)
    assert "3 too few. Count again" in text_of(refused) and value_of(refused, "chips.2") == "9"


def test_mending_a_slip_in_a_count_does_not_hide_what_overtook_it(banker, night):
    code = banker.host(night)
    boxes = {f"chips.{player}": "10" for player in (1, 2, 3)}
    boxes |= {f"horses.{horse}": "0" for horse in ("AH", "KC", "QD", "JS")}
    showing = banker.looking_at(code)["showing"]
    banker.api(f"/{code}/moves", {"type": "pay", "player": 1, "to": 2, "chips": 5})
    for centre, told in ("", "whole number"), ("0", "got in first. Ann pays 5"):
        reply = banker.send(code, "/count", showing=showing, centre=centre, **boxes)
        assert told in text_of(reply) and banker.chips(code)["Ann"] == 5
        showing = value_of(reply, "showing", after="<dialog")
    banker.send(code, "/count", showing=showing, centre="0", **boxes)
    assert banker.chips(code)["Ann"] == 10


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
