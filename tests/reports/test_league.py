from datetime import UTC, datetime

from companion.reports.league import league_of
from companion.storage.shapes import Listing, Summary
from tests.support.evening import Evening
from tests.support.visitor import text_of


def listing(year, title, *players, rounds=1):
    night = Evening(*players, title=title, rounds=rounds).round(players[0], QD=players[0])
    return Listing("ABCDEF", datetime(year, 6, 1, tzinfo=UTC), False, Summary.of(night.night))


NIGHTS = [
    listing(2025, "Pub", "ann", "Bob", "Cai"),
    listing(2026, "pub", "Bob", "Ann", "Cai", "Dev"),
    listing(2026, "Family", "Ann", "Bob", "Cai"),
    listing(2026, "Unfinished", "Cai", "Bob", "Ann", rounds=2),
]


def test_finished_nights_add_up_by_name_whatever_its_case():
    assert league_of(NIGHTS).members[:2] == [(1, "Ann", 3, 2, 6, 4), (2, "Bob", 3, 1, 2, 6)]


def test_a_league_for_one_year_or_one_title():
    assert league_of(NIGHTS, year=2025).members[0] == (1, "ann", 1, 1, 4, 4)
    pub = league_of(NIGHTS, title="PUB")
    assert (pub.nights, pub.members[0].name, pub.titles) == (2, "Bob", ["Family", "pub"])


def test_a_removed_game_leaves_the_list_and_the_league_until_it_is_brought_back(banker):
    code = banker.host(Evening(rounds=1).round("Ann"))
    banker.post(f"/games/{code}/remove")
    assert code not in banker.get("/").text and "Ann" not in text_of(banker.get("/league"))
    assert code in banker.get("/?removed=1").text and banker.state(code)["version"] == 5
    banker.post(f"/games/{code}/restore")
    assert code in banker.get("/").text and "Ann" in text_of(banker.get("/league"))


def test_a_game_ended_before_anything_happened_is_won_by_nobody(banker, night):
    banker.host(night.move("end"))
    assert "No finished games" in text_of(banker.get("/league"))
