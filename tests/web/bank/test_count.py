"""The “Fix the chip counts” sheet."""

import re
from pathlib import Path

import pytest

from tests.support.apps import app_in
from tests.support.card_game import CardGame
from tests.support.forms import fields_of
from tests.support.visitor import Visitor, text_of

WITH_EVE = ("Ann", "Bob", "Cai", "Eve")
THREE_PLAYED = {"played.1": "yes", "played.2": "yes", "played.3": "yes"}


def opened(banker, code):
    return fields_of(banker.get(f"/bank/{code}/count"))


def send(banker, code, fields, path=""):
    return banker.post(f"/bank/{code}/count{path}", **fields)


def count_up(banker, code, typed):
    """Open the sheet, type in some of its boxes, and send it with no script."""
    return send(banker, code, opened(banker, code) | typed)


def problems_in(reply):
    return re.findall(r'class="problem" id="(.*?)-problem"', reply.text)


def test_before_the_first_deal_the_rounds_must_be_given(banker, night):
    code, typed = banker.host(night), {"chips.1": "20", "chips.2": ""}
    assert problems_in(count_up(banker, code, typed)) == ["rounds"]
    count_up(banker, code, typed | {"rounds": "0"})
    assert banker.chips(code) == {"Ann": 20, "Cai": 10, "Bob": 0}


def test_everyone_who_has_not_played_is_asked_at_once_whatever_their_chips(banker):
    code = banker.host(CardGame(*WITH_EVE))
    typed = {"rounds": "3", "chips.1": "20", "chips.4": "0", "played.2": "yes"}
    asked = count_up(banker, code, typed)
    assert problems_in(asked) == ["played.1", "played.3", "played.4", "dealer"]
    assert typed.items() <= fields_of(asked).items()
    send(banker, code, fields_of(asked) | {"all_played": "on", "dealer": "3"})
    state = banker.state(code)
    assert (state["rounds_played"], state["dealer"], banker.chips(code)["Eve"]) == (3, 3, 0)


@pytest.mark.parametrize("loan", [0, 10])
def test_somebody_who_did_not_play_stays_level_comes_last_and_cannot_deal(banker, loan):
    night = CardGame(*WITH_EVE)
    code = banker.host(night.move("top_up", "Eve", chips=loan) if loan else night)
    typed = {"rounds": "3", "chips.1": "4", "horses.QD": "6", "chips.4": "0", "bought.4": "0"}
    typed |= THREE_PLAYED | {"played.4": "no"}
    assert problems_in(count_up(banker, code, typed | {"dealer": "4"})) == ["dealer"]
    count_up(banker, code, typed | {"dealer": "1"})
    eve = banker.state(code)["players"][3]
    assert (eve["chips"], eve["bought"], eve["rank"]) == (10, 10, 4)


def test_no_answer_is_lost_while_the_rounds_are_retyped(banker):
    code = banker.host(CardGame(*WITH_EVE))
    typed = {"rounds": "", "played.4": "no", "chips.4": "7", "dealer": "2"}
    redrawn = send(banker, code, opened(banker, code) | typed, "/boxes")
    assert typed.items() <= fields_of(redrawn).items()


def test_saying_that_somebody_played_outlasts_a_restart(banker):
    code = banker.host(CardGame(*WITH_EVE).move("sit_out", "Eve").round("Ann"))
    count_up(banker, code, {"rounds": "1", "played.4": "yes", "dealer": "2"})
    restarted = Visitor(app_in(Path(banker.app.config["DATA_DIR"])))
    assert restarted.state(code)["players"][3]["rank"] == 2


def test_a_count_in_mid_hand_puts_what_was_borrowed_right_in_one_step(banker, night):
    night.move("top_up", "Ann", chips=10).bets(Ann="AH", Bob="AH", Cai="AH").deal()
    code = banker.host(night)
    boxes = opened(banker, code)
    assert [boxes[f"bought.{player}"] for player in (1, 2, 3)] == ["10", "0", "0"]
    boxes |= {"chips.1": "8", "bought.1": "", "chips.2": "23", "bought.2": "15"}
    assert "makes 45, which is right" in send(banker, code, boxes, "/boxes").text
    send(banker, code, boxes)
    state = banker.state(code)
    assert (state["phase"], state["rounds_played"]) == ("playing", 0)
    assert [(p["chips"], p["bought"]) for p in state["players"]] == [(8, 10), (23, 25), (8, 10)]


def test_a_count_that_is_out_keeps_what_was_typed_and_says_what_to_enter_first(banker):
    code = banker.host(CardGame(format="elimination"))
    refused = count_up(banker, code, {"rounds": "0", "chips.1": "12"})
    for words in ("2 too many", "Is somebody out in the app", "Add any newcomer before"):
        assert words in text_of(refused)
    send(banker, code, fields_of(refused) | {"chips.2": "8"})
    assert banker.chips(code) == {"Ann": 12, "Bob": 8, "Cai": 10}


def test_a_loan_from_another_screen_outlasts_a_count_that_is_sent_twice(banker, night):
    code = banker.host(night.round("Ann"))
    boxes = opened(banker, code) | {"chips.1": "10", "chips.3": "9"}
    banker.api(f"/{code}/moves", {"type": "top_up", "player": 2, "chips": 10})
    slip = send(banker, code, boxes | {"centre": "none"})
    assert "whole number" in text_of(slip)
    overtaken = send(banker, code, fields_of(slip) | {"centre": "0"})
    assert "got in first. Bob borrows 10" in text_of(overtaken)
    send(banker, code, fields_of(overtaken))
    assert banker.chips(code) == {"Ann": 10, "Bob": 18, "Cai": 9}


def test_a_count_says_what_it_settles_and_one_that_changes_nothing_is_not_recorded(banker, night):
    code = banker.host(night.round("Ann").bets(Bob="KC"))
    assert "can then no longer be corrected" in text_of(banker.get(f"/bank/{code}/count"))
    assert count_up(banker, code, {}).status_code == 303
    assert banker.state(code)["version"] == night.log.version


@pytest.mark.parametrize("dealt", [False, True])
@pytest.mark.parametrize("rounds", [3, 5])
def test_a_count_to_the_end_or_past_it_keeps_its_dealer_and_is_one_step(banker, dealt, rounds):
    night = CardGame(rounds=4).round("Ann").bets(Ann="AH", Bob="AH", Cai="AH")
    code = banker.host(night.deal() if dealt else night)
    boxes = opened(banker, code) | {"rounds": str(rounds), "dealer": "1"}
    said = text_of(send(banker, code, boxes, "?preview"))
    assert ("would last 6 rounds, and not 4" in said) == (rounds == 5)
    send(banker, code, boxes)
    assert banker.state(code)["phase"] == "finished"
    assert banker.state(code)["rounds_played"] == 1 + rounds
    banker.tap(code, {"type": "change", "rounds": rounds + 2})
    assert banker.state(code)["dealer"] == 1
    for _ in ("one more round", "the count"):
        banker.tap(code, {"type": "undo"})
    assert banker.state(code)["rounds_played"] == 1
