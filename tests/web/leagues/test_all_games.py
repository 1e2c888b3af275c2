"""The banker's league of every game, whatever named leagues there are."""

from datetime import UTC, datetime

import pytest

from tests.support.card_game import CardGame
from tests.support.club import Club, swept, table_in
from tests.support.visitor import text_of


@pytest.fixture
def games(banker):
    pub, family = Club(banker, "Pub"), Club(banker, "Family")
    pub.play(swept("ann", "Bob", "Cai", title="Pub"), datetime(2025, 6, 1, tzinfo=UTC))
    pub.play(swept("Bob", "Ann", "Cai", "Dev", title="pub"), datetime(2026, 6, 1, tzinfo=UTC))
    family.play(swept("Ann", "Bob", "Cai", title="Family"), datetime(2026, 7, 1, tzinfo=UTC))
    family.play(CardGame("Cai", "Bob", "Ann", title="Unfinished").round("Cai"))


def test_finished_games_add_up_by_name_whatever_its_case(banker, games):
    assert table_in(banker.get("/league"))[:2] == ["1 Ann 3 2 up 6", "2 Bob 3 1 up 2"]


def test_a_league_for_one_year_or_one_title(banker, games):
    assert table_in(banker.get("/league?year=2025"))[0] == "1 ann 1 1 up 4"
    pub = banker.get("/league?title=PUB")
    assert table_in(pub)[0] == "1 Bob 2 1 up 4"
    assert "All games Family pub Show" in text_of(pub).replace("Familypub", "Family pub")
    assert banker.get("/league.csv?title=family").data.decode("utf-8-sig").splitlines()[:2] == [
        "Place,Player,Games played,Games won,Net chips,Best game,Money",
        "1,Ann,1,1,4,4,",
    ]


def dealt():
    return CardGame().bets(Ann="AH", Bob="AH", Cai="AH").deal()


@pytest.mark.parametrize(
    "false_start",
    [
        CardGame(),
        dealt().move("abandon"),
        dealt().horse("Ann", "AH").move("abandon"),
        dealt().went_out("Ann").move("undo").move("abandon"),
        dealt().went_out("Ann").correct(1, None),
        CardGame().move("pay", "Ann", to=2, chips=3),
        CardGame().count(Ann=13, Bob=7),
    ],
)
def test_a_false_start_counts_for_nobody(banker, false_start):
    banker.host(false_start.move("end"))
    assert "No results here yet" in text_of(banker.get("/league"))


def test_a_count_that_stands_for_a_round_makes_a_game(banker):
    banker.host(CardGame().count(rounds=2, Ann=13, Bob=7).move("end"))
    assert table_in(banker.get("/league"))[0] == "1 Ann 1 1 up 3"


def test_spellings_of_one_name_are_one_member_unless_they_sat_together(banker, club):
    club.play(swept("O'Dea", "I\u015f\u0131k", "Ann", "Ann\u200b"))
    banker.host(swept("O’Dea", "I\u015eIK", "Ann"))
    rows = banker.get("/league.csv").data.decode("utf-8-sig").splitlines()[1:]
    assert [row.split(",")[1:3] for row in rows] == [
        *(["O’Dea", "2"], ["Ann\u200b 2", "1"], ["Ann", "2"], ["I\u015f\u0131k", "2"])
    ]


def test_a_tie_is_in_alphabetical_order(banker):
    banker.host(swept("Wen", "Zoe", "Émile", "adam"))
    rows = [row.split()[:2] for row in table_in(banker.get("/league"))]
    assert rows == [["1", "Wen"], ["2", "adam"], ["2", "Émile"], ["2", "Zoe"]]
