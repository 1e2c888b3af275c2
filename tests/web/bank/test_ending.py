import re
import sqlite3
from contextlib import closing

import pytest

from tests.support.card_game import CardGame
from tests.support.visitor import text_of


@pytest.fixture
def code(banker):
    return banker.host(CardGame(rounds=1, chip_value=10).round("Ann"))


def said(banker, code):
    watch = (f"/watch/{code}{page}" for page in ("?me=2", "/results", "/standings.txt"))
    return [text_of(banker.get(path)) for path in (*watch, f"/bank/{code}", "/")]


def test_nobody_wins_or_owes_until_the_last_question_is_answered(banker, code):
    before, payments = said(banker, code), banker.state(code)["payments"]
    assert not [
        page for page in before if "wins" in page or "Ann won" in page or "Settle up" in page
    ]
    phone, results, text, board, _ = before
    assert "Ann is ahead" in results and "Ann is ahead" in text
    assert "One last deal, for 3 chips!" in phone and "One last deal, for 3 chips!" in board
    assert not [page for page in before if re.search(r"\d+p\b|£", page)]
    banker.tap(code, {"type": "close"})
    for page in said(banker, code):
        assert "Ann wins" in page or "Ann won" in page
    assert banker.state(code)["payments"] == payments != []


def test_after_twelve_hours_the_screens_stop_waiting(banker, code, tmp_path):
    with closing(sqlite3.connect(tmp_path / "data" / "newmarket.db")) as connection, connection:
        connection.execute("UPDATE moves SET at = datetime(at, '-721 minutes')")
        connection.execute("UPDATE games SET summary = NULL")
    assert all("Ann wins" in page or "Ann won" in page for page in said(banker, code))
    assert not banker.state(code)["final"]


def test_correcting_an_old_night_does_not_start_the_wait_again(banker, code, tmp_path):
    with closing(sqlite3.connect(tmp_path / "data" / "newmarket.db")) as connection, connection:
        connection.execute("UPDATE moves SET at = datetime(at, '-30 days')")
    last = banker.state(code)["rounds_played"]
    banker.api(f"/{code}/moves", {"type": "correct", "round": last, "winner": 2, "horses": {}})
    assert "Bob wins" in text_of(banker.get(f"/watch/{code}/results"))


def test_playing_again_closes_the_game(banker, code):
    banker.post("/new", again=code, player_1="Ann", player_2="Bob", player_3="Cai")
    assert banker.state(code)["final"]


def test_elimination_ends_with_one_player_left(banker):
    night = CardGame(format="elimination", starting_chips=2).bets(Ann="AH", Bob="KC", Cai="KC")
    code = banker.host(night.deal().horse("Bob", "AH").went_out("Ann"))
    assert "Cai is out" in text_of(banker.get(f"/bank/{code}"))
    for move in ({"type": "same_again"}, {"type": "deal"}, {"type": "went_out", "player": 1}):
        banker.tap(code, move)
    banker.tap(code, {"type": "close"})
    assert "Ann wins" in text_of(banker.get(f"/watch/{code}"))
    assert banker.get(f"/watch/{code}/standings.csv").text.splitlines()[1:] == [
        "1,Ann,3,2,1,2,0,in",
        "2,Bob,0,2,-2,0,1,out",
        "3,Cai,0,2,-2,0,0,out",
    ]


def test_with_chips_on_the_horses_the_board_asks_one_question(banker, code):
    board = text_of(banker.get(f"/bank/{code}"))
    assert "One last deal, for 3 chips!" in board and "Leave them unclaimed" in board
    assert "Play again" not in board and "One more round" not in board


@pytest.mark.parametrize(
    ("night", "words"),
    [
        (CardGame(format="elimination", starting_chips=2).round("Ann"), "Ann wins"),
        (CardGame().move("end"), "No winner"),
    ],
)
def test_the_board_does_not_ask_when_there_is_nothing_to_decide(banker, night, words):
    board = text_of(banker.get(f"/bank/{banker.host(night)}"))
    assert words in board and "Game over" in board and "Play again" in board


def test_once_there_is_a_next_game_the_board_offers_it_in_place_of_play_again(banker, code):
    banker.tap(code, {"type": "close"})
    assert "Play again" in text_of(banker.get(f"/bank/{code}"))
    started = banker.post("/new", again=code, player_1="Ann", player_2="Bob", player_3="Cai")
    board = banker.get(f"/bank/{code}")
    assert f'href="{started.location}">Go to the next game' in board.text
    assert "Play again" not in text_of(board)


def test_ending_in_mid_hand_says_that_the_centre_goes_unclaimed(banker, night):
    code = banker.host(night.bets(Ann="AH", Bob="AH", Cai="AH").deal())
    assert "leaves the centre unclaimed" in text_of(banker.get(f"/bank/{code}/end"))
