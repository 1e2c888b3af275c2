"""Setting a game up with no script: the regulars, the league, and names that look alike."""

import re

import pytest

from tests.support.card_game import CardGame
from tests.support.club import swept
from tests.support.forms import fields_of
from tests.support.visitor import text_of, value_of


def boxes(reply):
    return {f"player_{box}": value_of(reply, f"player_{box}") for box in range(1, 9)}


def test_each_button_fills_the_next_box_once_and_starts_nothing(banker):
    fields = {}
    for name in ("John", "Ann", "ANN", "John B"):
        fields = boxes(banker.post("/new/redraw", regular=name, **fields))
    assert list(fields.values())[:4] == ["John", "Ann", "John B", ""]
    assert banker.codes() == []


def test_play_again_keeps_the_league_and_counts_for_the_names_typed(club, banker):
    game = club.play(swept("John", "Ann", "Cai"))
    form = banker.get(f"/new?again={game}")
    club.sweep(banker.post("/new", **fields_of(form) | {"player_1": "John B"}))
    assert dict(club.played) == {"John": 1, "John B": 1, "Ann": 2, "Cai": 2}


def test_without_a_league_the_regulars_are_recent_players(banker, club):
    banker.host(CardGame("Zed", "Yuri", "Xena"))
    assert "Xena Yuri Zed" in text_of(banker.get("/new"))
    assert "Xena" not in text_of(banker.get(f"/new?league={club.code}"))


def test_a_name_that_is_new_to_the_league_is_noted_and_blocks_nothing(club, banker):
    club.play(swept("Ann", "Bob", "Cai"))
    page = banker.post("/new/redraw", league=club.code, player_1="Ann", player_3="Zed")
    assert re.findall(r'id="player_(\d)-hint">(.*?)<', page.text) == [("3", "New to the league")]
    assert club.set_up("Ann", "Bob", "Zed").status_code == 303


def test_a_big_league_folds_away_those_who_have_not_played_lately(club, banker):
    for table in "ABC":
        club.play(swept(*(f"{table}{seat}" for seat in range(8))))
    assert "C6 C7 12 more A0 A1" in text_of(banker.get(f"/new?league={club.code}"))


def test_a_form_sent_twice_is_one_game_in_the_league(club):
    replies = [club.set_up("Ann", "Bob", "Cai", token="once") for _ in range(2)]
    assert replies[0].location == replies[1].location and len(club.state["games"]) == 1


def test_a_league_removed_since_the_form_was_opened_loses_nothing_typed(club, banker):
    club.post("/remove")
    refused = club.set_up("Ann", "Bob", "Cai")
    assert "has been removed" in text_of(refused) and value_of(refused, "player_3") == "Cai"
    assert banker.codes() == []


UNTELLABLE = [
    ("Ann\u200b", "(same name|already a player called)"),
    ("\u3164", "can be seen"),
    ("\u2800", "can be seen"),
]


@pytest.mark.parametrize(("name", "why"), UNTELLABLE)
def test_every_form_refuses_a_name_that_cannot_be_told_apart(club, banker, night, name, why):
    assert re.search(f'id="player_2-problem">[^<]*{why}', club.set_up("Ann", name, "Cai").text)
    code = banker.host(night)
    for sheet in ("/join", "/players/2/rename"):
        assert re.search(f'id="name-problem">[^<]*{why}', banker.send(code, sheet, name=name).text)
    assert banker.send(code, "/players/1/rename", name="ANN").status_code == 303
    assert [*banker.chips(code)] == ["ANN", "Bob", "Cai"]


def test_a_log_with_such_names_still_opens(banker, club):
    names = ["Ann", "Ann\u200b", "\u3164", "O'Dea"]
    code = club.play(CardGame(*names).move("join", name="O’Dea"))
    assert [*banker.chips(code)] == [*names, "O’Dea"]
    assert banker.get(f"/watch/{code}").status_code == 200


def test_a_league_is_set_up_as_it_last_played(club, banker):
    club.play(swept("Ann", "Bob", "Cai", starting_chips=25, title="Table 2"))
    page = banker.get(f"/new?league={club.code}")
    assert [value_of(page, name) for name in ("starting_chips", "title")] == ["25", ""]
