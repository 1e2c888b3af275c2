"""What a sheet offers, and what it says beforehand."""

import re
from pathlib import Path
from urllib.parse import urlencode

import pytest

from tests.support.apps import app_in
from tests.support.evening import Evening
from tests.support.forms import fields_of
from tests.support.visitor import Visitor, text_of, value_of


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
    assert "That ends the game." in sheet(banker, night, "/finish")
    assert "Stopping it now ends the game" in sheet(banker, night, "/players/1/leave")


def test_someone_sitting_out_is_not_offered_the_deal(banker, night):
    night.move("sit_out", "Bob")
    offered = ["Deal next" in sheet(banker, night, f"/players/{player}") for player in (2, 3)]
    assert offered == [False, True]


def test_a_forfeit_does_not_change_the_price_of_the_dummy(banker, night):
    night.bets(Ann="AH", Bob="AH", Cai="AH").deal().move("pay", "Bob", to="centre", chips=5)
    offered = sheet(banker, night, "/players/3")
    assert "Buy the dummy: 1 to Ann Buy the dummy: 1 to the centre" in offered


def test_a_sheet_says_what_else_would_change_as_it_is_filled_in(banker, night):
    code = banker.host(night.round("Ann"))
    assert (
        text_of(banker.send(code, "/players/2/seat?preview", after="3")) == "Cai would deal next."
    )
    assert text_of(banker.send(code, "/players/1/pay?preview", chips="1", to="2")) == ""
    assert banker.state(code)["version"] == 5


def test_a_sheet_that_opens_filled_in_says_it_at_once(banker):
    night = Evening(starting_chips=4).round("Ann").move("pay", "Bob", to=1, chips=2)
    assert "Bob would deal next." in sheet(banker, night, "/players/2/top-up")


def test_a_tap_with_a_side_effect_is_recorded_at_once(banker):
    code = banker.host(Evening(chip_value=10).round("Ann").move("leave", "Bob"))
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


def test_a_refused_correction_says_what_the_slip_was_worth_and_pays_nothing(banker):
    night = Evening("Ann", "Bob", "Cai", "Dev", starting_chips=2).round("Ann", QD="Bob")
    code = banker.host(night.round("Ann", QD="Ann"))
    refused = banker.send(code, "/rounds/1", winner="3", **{"played.QD": ""})
    assert "Ann down 4 Bob down 4 Cai up 4" in text_of(refused)
    assert "Queen of diamonds up 4" in text_of(refused)
    dialog = refused.text.partition("<dialog")[2]
    assert f"/bank/{code}/players/1/pay" in dialog and "tap_action" not in dialog


def test_an_empty_box_in_a_count_is_none_and_the_next_dealer_is_asked_for(banker, night):
    code = banker.host(night)
    boxes = {"chips.1": "20", "chips.2": "", "chips.3": "10", "rounds": "2", "played.3": "yes"}
    assert "which is right" in banker.send(code, "/count/total", **boxes).text
    assert "Say who deals next" in text_of(banker.send(code, "/count", **boxes))
    banker.send(code, "/count", dealer="3", **boxes)
    assert (banker.chips(code)["Bob"], banker.state(code)["dealer"]) == (0, 3)


def count_up(banker, code, typed):
    """Open the sheet, type in some of its boxes, and send it with no script."""
    opened = fields_of(banker.get(f"/bank/{code}/count"))
    return banker.send(code, "/count", **(opened | typed))


@pytest.mark.parametrize(("answer", "rank"), [("no", 4), ("yes", 1)])
def test_a_count_asks_whether_somebody_with_unchanged_chips_played(banker, answer, rank):
    code = banker.host(Evening("Ann", "Bob", "Cai", "Eve").move("sit_out", "Eve"))
    typed = {"chips.1": "9", "chips.2": "8", "chips.3": "7", "horses.QD": "6", "rounds": "2"}
    asked = count_up(banker, code, typed)
    assert re.findall(r"Did (\w+) play", text_of(asked)) == ["Eve"]
    assert banker.state(code)["rounds_played"] == 0
    assert typed.items() <= fields_of(asked).items() and "played.4" not in fields_of(asked)
    count_up(banker, code, typed | {"played.4": answer, "dealer": "1"})
    state = banker.state(code)
    assert (state["rounds_played"], state["players"][3]["rank"]) == (2, rank)


def test_saying_that_somebody_played_outlasts_a_restart(banker):
    code = banker.host(Evening("Ann", "Bob", "Cai", "Eve").move("sit_out", "Eve").round("Ann"))
    count_up(banker, code, {"rounds": "1", "played.4": "yes", "dealer": "2"})
    restarted = Visitor(app_in(Path(banker.app.config["DATA_DIR"])))
    assert restarted.state(code)["players"][3]["rank"] == 2


def test_a_count_in_mid_hand_puts_what_was_borrowed_right_in_one_step(banker, night):
    night.move("top_up", "Ann", chips=10).bets(Ann="AH", Bob="AH", Cai="AH").deal()
    code = banker.host(night)
    opened = fields_of(banker.get(f"/bank/{code}/count"))
    assert [opened[f"bought.{player}"] for player in (1, 2, 3)] == ["10", "0", "0"]
    typed = {"chips.1": "8", "bought.1": "", "chips.2": "23", "bought.2": "15"}
    assert "makes 45, which is right" in banker.send(code, "/count/total", **opened | typed).text
    count_up(banker, code, typed)
    state = banker.state(code)
    assert (state["phase"], state["rounds_played"]) == ("playing", 0)
    assert [(p["chips"], p["bought"]) for p in state["players"]] == [(8, 10), (23, 25), (8, 10)]


def test_an_elimination_game_is_counted_with_nothing_borrowed(banker):
    code = banker.host(Evening(format="elimination"))
    assert "Is somebody out in the app" in text_of(count_up(banker, code, {"chips.1": "12"}))
    count_up(banker, code, {"chips.1": "12", "chips.2": "8"})
    assert banker.chips(code) == {"Ann": 12, "Bob": 8, "Cai": 10}


def test_a_count_that_is_out_keeps_what_was_typed(banker, night):
    code = banker.host(night)
    boxes = {f"chips.{player}": "9" for player in (1, 2, 3)} | {"centre": "0"}
    boxes |= {f"horses.{horse}": "0" for horse in ("AH", "KC", "QD", "JS")}
    refused = banker.send(code, "/count", **boxes)
    assert "3 too few. Count again" in text_of(refused) and value_of(refused, "chips.2") == "9"
    assert "Add any newcomer before the count" in text_of(refused)


def test_mending_a_slip_in_a_count_does_not_hide_what_overtook_it(banker, night):
    code = banker.host(night)
    boxes = {f"chips.{player}": "10" for player in (1, 2, 3)}
    boxes |= {f"horses.{horse}": "0" for horse in ("AH", "KC", "QD", "JS")}
    showing = banker.looking_at(code)["showing"]
    banker.api(f"/{code}/moves", {"type": "pay", "player": 1, "to": 2, "chips": 5})
    for centre, told in ("ten", "whole number"), ("0", "got in first. Ann pays 5"):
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


def test_someone_who_has_left_comes_back_through_add_a_player(banker, night):
    assert "Cai comes back" in sheet(banker, night.move("leave", "Cai"), "/join")
    full = sheet(banker, Evening(*"ABCDEFGH"), "/join")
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
