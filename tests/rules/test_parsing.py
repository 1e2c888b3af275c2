import pytest

from companion.rules.errors import Malformed
from companion.rules.moves import parse_move
from companion.rules.setup import parse_new_setup, parse_setup

THREE = ["Ann", "Bob", "Cai"]


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  Dev ", "Dev"),
        ("Mary   Jo", "Mary Jo"),
        ("Mary\u00a0Jo", "Mary Jo"),
        ("Zoe\u0308", "Zoë"),
    ],
)
def test_names_are_tidied(typed, kept):
    assert parse_setup({"players": [*THREE, typed]}).players[-1] == kept


@pytest.mark.parametrize(
    ("setup", "field", "words"),
    [
        ({"players": ["Ann", "Bob"]}, "players", "3 to 8"),
        ({"players": [*THREE, "ann"]}, "players.3", "Two players"),
        ({"players": [*THREE, " ANN"], "rounds": 0}, "players.3", "Two players"),
        ({"players": [*THREE, "x" * 25]}, "players.3", "24 characters"),
        ({"players": [*THREE, "a\x00b"]}, "players.3", "control"),
        ({"players": [*THREE, "a\u202eb"]}, "players.3", "control"),
        ({"players": [*THREE, "\u200b"]}, "players.3", "empty"),
        ({"title": "x" * 61}, "title", "60 characters"),
        ({"rounds": "3"}, "rounds", "1 to 5,000"),
        ({"rounds": 5001}, "rounds", "1 to 5,000"),
        ({"ante": 3.5}, "ante", "whole number"),
        ({"stake": True}, "stake", "whole number"),
        ({"dealer_double": 1}, "dealer_double", "true or false"),
        ({"first_dealer": 4}, "first_dealer", "one of the players"),
        ({"horses": ["AH", "KH", "QD", "JS"]}, "horses", "different suits"),
        ({"horses": ["AH", "AC", "QD", "JS"]}, "horses", "all of one"),
        ({"colour": "red"}, "colour", "not known"),
    ],
)
def test_a_bad_setup_names_the_field_and_what_is_allowed(setup, field, words):
    with pytest.raises(Malformed) as refusal:
        parse_new_setup({"players": THREE, **setup})
    assert words in refusal.value.problems[field]


@pytest.mark.parametrize(
    ("move", "words"),
    [
        ([], "JSON object"),
        ({"type": "cheat"}, "must be one of"),
        ({"type": "sit_out"}, "'player' is missing"),
        ({"type": "deal", "player": 1}, "not known"),
        ({"type": "bets", "bets": []}, "1 to 8"),
        ({"type": "pay", "player": 1, "to": "bank", "chips": 1}, "another player"),
        ({"type": "went_out", "player": 1, "cards_left": {"2": 19}}, "1 to 18"),
        ({"type": "change"}, "something to change"),
    ],
)
def test_a_malformed_move_says_what_is_wrong(move, words):
    with pytest.raises(Malformed, match=words):
        parse_move(move)
