"""What a backup does to the leagues of another laptop, and what import says about it."""

import io
import json
from zipfile import ZipFile

import pytest

from companion.backup.importing import import_file
from companion.web.common.services import Services
from tests.support.card_game import CardGame
from tests.support.club import Club, swept
from tests.support.visitor import text_of

SEASON = "Date,Ann,John\n2024-03-04,3,-3\n2024-03-11,-1,1\n"


def backup_of(club):
    return club.banker.get("/backup.zip").data


def restore(backup, banker):
    """Import it, and return what import says."""
    return str(import_file(Services.of(banker.app).games, backup))


def carry(club, banker):
    return restore(backup_of(club), banker)


@pytest.fixture
def games(club):
    return [club.play(swept(name, "John", "Cai")) for name in ("Bob", "Bobby", "Bob")]


@pytest.fixture
def copy(club, games, elsewhere):
    """The same league on the other laptop."""
    carry(club, elsewhere)
    return Club(elsewhere, code=club.code)


def test_a_league_arrives_whole_under_its_own_name(club, games, elsewhere):
    Club(elsewhere, "Friday club")
    club.merge("Bob", "Bobby")
    club.reassign(games[0], "John", "John B")
    club.settings(season_starts=9, rank_by="chips")
    club.paste(SEASON)
    assert carry(club, elsewhere) == "Added 3 games, 1 league and 2 past results."
    assert Club(elsewhere, code=club.code).state == club.state


def test_a_new_league_takes_those_of_its_games_that_are_in_no_other(club, games, elsewhere):
    for game in games[:2]:
        restore(club.banker.get(f"/watch/{game}/record.json").data, elsewhere)
    pub = Club(elsewhere, "Pub")
    pub.post("/games", game=games[0])
    assert f"Not put in the file’s league: 9 January 2026 ({games[0]})." in carry(club, elsewhere)
    assert pub.state["games"] == games[:1]
    assert Club(elsewhere, code=club.code).state["games"] == games[1:]


def test_a_league_that_is_here_gains_new_games_and_results_with_their_aliases(club, copy):
    club.reassign(club.play(swept("John", "Ann", "Cai")), "John", "John B")
    club.paste(SEASON)
    club.reassign(club.past_results()[0], "John", "John B")
    assert carry(club, copy.banker).startswith("Added 1 game and 2 past results.")
    assert copy.state == club.state and ("John B", 2) in copy.played


def test_nothing_that_was_changed_here_is_changed_back(club, games, copy):
    club.paste(SEASON)
    carry(club, copy.banker)
    copy.post("/manage", name="Renamed", rank_by="chips")
    copy.banker.post(f"/games/{games[0]}/league", league="")
    copy.banker.post(f"/games/{games[1]}/remove")
    copy.post("/results/remove", code=copy.past_results()[0])
    copy.rename("Cai", "Kai")
    club.reassign(games[2], "John", "John B")
    before = copy.state
    assert carry(club, copy.banker) == (
        "Nothing was added. Found 3 games here already. “Removed” has 1 of those games. "
        f"Not put in the file’s league: 9 January 2026 ({games[0]}). "
        "The leagues that were here keep their names, settings and aliases."
    )
    assert copy.state == before


def test_a_removed_league_travels_as_removed_and_comes_back_whole(club, games, elsewhere):
    club.paste(SEASON)
    whole = club.state
    club.post("/remove")
    assert "“Removed” has the league “Friday club”." in carry(club, elsewhere)
    copy = Club(elsewhere, code=club.code)
    assert copy.page().status_code == 404
    copy.post("/restore")
    assert copy.state == whole


def test_a_game_that_is_here_but_outside_the_files_league_is_named(club, copy):
    game = club.banker.host(swept("Ann", "John", "Cai", title="Late"))
    carry(club, copy.banker)
    club.post("/games", game=game)
    assert f"Not put in the file’s league: Late ({game})." in carry(club, copy.banker)


def test_a_game_played_on_in_two_ways_counts_once_on_each_laptop(club, copy):
    game = club.play(CardGame("Dev", "Eve", "Fay", rounds=1))
    carry(club, copy.banker)
    club.sweep(game, winner=1)
    copy.sweep(game, winner=2)
    for here, there in ((club, copy), (copy, club)):
        before = here.state
        assert "the file’s version is under “Removed”" in carry(there, here.banker)
        assert here.state == before and ("Dev", 1) in here.played
    assert "Won by Eve" in text_of(club.banker.get("/removed"))
    for here, there in ((club, copy), (copy, club)):
        assert carry(there, here.banker).startswith("Nothing was added.")


def test_a_result_that_two_laptops_have_in_different_forms_counts_once(club, copy):
    club.play(swept("Dee", "Ann", "Cai"))
    copy.paste(club.page("/games.csv").text)
    for each in (club, copy):
        each.paste(SEASON)
    once = club.played
    carry(club, copy.banker)
    carry(copy, club.banker)
    assert club.played == copy.played == once


def test_new_games_from_a_version_1_backup_stay_outside_a_league_that_is_here(club, copy):
    game = club.play(swept("Ann", "John", "Cai", title="Late"))
    file = io.BytesIO()
    with ZipFile(io.BytesIO(backup_of(club))) as today, ZipFile(file, "w") as released:
        listed = json.loads(today.read("backup.json"))
        ties = {code: {} for code in club.state["games"]}
        league = {"code": club.code, "name": "Friday club", "games": ties, "mergers": []}
        released.writestr("backup.json", json.dumps(listed | {"version": 1, "leagues": [league]}))
        for name in set(today.namelist()) - {"backup.json"}:
            released.writestr(name, today.read(name))
    before = copy.state
    assert f"Not put in the file’s league: Late ({game})." in restore(file.getvalue(), copy.banker)
    assert copy.state == before and game in copy.banker.codes()
