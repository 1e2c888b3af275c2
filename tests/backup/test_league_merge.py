"""What a backup does to the leagues of another laptop, and what import says about it."""

import io
import json
from zipfile import ZipFile

import pytest

from companion.backup import league_merge
from companion.backup.imports import import_file
from companion.leagues.members import id_of
from companion.rules.errors import Refusal
from companion.web.services import Services
from tests.support.club import Club, swept


def backup_of(club):
    return club.banker.get("/backup.zip").data


def restore(backup, banker):
    """Import it, and return what import says."""
    return import_file(Services.of(banker.app).games, backup).news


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


def test_a_league_arrives_with_its_aliases(club, games, elsewhere):
    club.merge("Bob", "Bobby")
    club.reassign(games[0], "John", "John B")
    assert "1 league" in carry(club, elsewhere)
    assert Club(elsewhere, code=club.code).state == club.state
    assert "here already" in carry(club, elsewhere)


def test_a_game_that_is_added_brings_its_own_aliases(club, copy):
    club.reassign(club.play(swept("John", "Ann", "Cai")), "John", "John B")
    assert "alias" not in carry(club, copy.banker)
    assert copy.state == club.state and ("John B", 1) in copy.played


def test_each_difference_is_named_and_left_alone(club, games, copy):
    copy.post("/manage", name="Renamed")
    copy.banker.post(f"/games/{games[0]}/league", league="")
    copy.banker.post(f"/games/{games[1]}/league", league=Club(copy.banker, "Pub").code)
    copy.rename("Cai", "Kai")
    club.reassign(games[2], "John", "John B")
    before = copy.state
    news = carry(club, copy.banker)
    assert copy.state == before
    for sentence in (
        "Renamed is called Friday club in the backup",
        "has 1 game that you took out of it here",
        "has 1 game that another league has here",
        "has an alias (John is John B in one game), not added here",
        "keeps an alias (Cai is Kai), not in the backup",
    ):
        assert sentence in news
    assert "Friday club keeps 2 games that the backup has outside it" in carry(copy, club.banker)


def test_a_game_that_came_as_a_record_is_put_in_its_league(club, copy):
    game = club.play(swept("John", "Ann", "Cai"))
    club.reassign(game, "John", "John B")
    restore(club.banker.get(f"/watch/{game}/record.json").data, copy.banker)
    assert "Put 1 game from here in Friday club." in carry(club, copy.banker)
    assert copy.state == club.state


def test_a_league_whose_name_another_has_here_is_numbered(club, games, elsewhere):
    Club(elsewhere, "FRIDAY CLUB")
    assert "the backup’s is now Friday club 2" in carry(club, elsewhere)
    assert Club(elsewhere, code=club.code).state["name"] == "Friday club 2"


def as_version_1(club, ties):
    """A backup of the club as the last release would have written it, with these ties."""
    file = io.BytesIO()
    with ZipFile(io.BytesIO(backup_of(club))) as today, ZipFile(file, "w") as released:
        listed = json.loads(today.read("backup.json"))
        games = {game: ties.get(game, {}) for game in club.state["games"]}
        league = {"code": club.code, "name": "Friday club", "games": games, "mergers": []}
        released.writestr("backup.json", json.dumps(listed | {"version": 1, "leagues": [league]}))
        for name in set(today.namelist()) - {"backup.json"}:
            released.writestr(name, today.read(name))
    return file.getvalue()


def test_a_released_backups_namesakes_are_matched_through_the_games_shared(club, games, copy):
    copy.reassign(games[0], "John", "John the vet")
    vets, bakers = (club.play(swept("Ann", "John", "Cai")) for _ in range(2))
    vet = {2: {"name": "John", "member": id_of("John"), "split_to": "0" * 10}}
    backup = as_version_1(club, {games[0]: vet, vets: vet})
    assert "other members" not in restore(backup, copy.banker)
    assert {("John the vet", 2), ("John", 3)} < set(copy.played)
    assert bakers in copy.page(copy.member("John")).text
    assert "count for other members" in restore(as_version_1(club, {}), copy.banker)


def test_a_namesake_from_a_released_backup_takes_no_name_that_is_in_use(club, games, copy):
    for winner in ("John 2", "John 3"):
        copy.play(swept(winner, "Ann", "Cai"))
    copy.rename("John 3", "Pete")
    stranger = club.play(swept("John", "Ann", "Cai"))
    regular = {2: {"name": "John", "member": id_of("John"), "split_to": "0" * 10}}
    restore(as_version_1(club, dict.fromkeys(games, regular)), copy.banker)
    assert {("John", 3), ("John 2", 1), ("Pete", 1), ("John 4", 1)} < set(copy.played)
    assert stranger in copy.page(copy.member("John 4")).text


@pytest.mark.parametrize("version", [1, 2])
def test_checking_stops_at_the_first_league_that_is_wrong(version):
    with pytest.raises(Refusal) as refused:
        league_merge.parse([{"code": "wrong"}] * 1000, version, [])
    assert len(refused.value.problems) < 10


SEASON = "Date,Ann,John\n2024-03-04,3,-3\n2024-03-11,-1,1\n"


def test_past_results_travel_with_their_aliases_and_are_added_once(club, copy):
    club.paste(SEASON)
    club.reassign(club.past_results()[0], "John", "John B")
    assert "Friday club gained 2 past results." in carry(club, copy.banker)
    assert "past result" not in carry(club, copy.banker) + carry(copy, club.banker)
    assert copy.state == club.state and ("John B", 1) in copy.played


def test_results_that_were_pasted_on_both_sides_count_once(club, copy):
    club.paste(SEASON)
    copy.paste(SEASON + "2024-03-18,2,-2")
    assert "gained 1 past result." in carry(copy, club.banker)
    assert "past result" not in carry(club, copy.banker)
    assert copy.state == club.state and ("Ann", 3) in club.played


def test_a_removed_result_stays_removed_and_both_sides_are_told(club, copy):
    club.paste(SEASON)
    carry(club, copy.banker)
    copy.post("/results/remove", code=copy.past_results()[0])
    assert "has 1 past result that you removed here" in carry(club, copy.banker)
    assert "keeps 1 past result that the backup has as removed" in carry(copy, club.banker)
    assert (dict(club.played)["Ann"], dict(copy.played)["Ann"]) == (2, 1)


def test_a_paste_that_was_removed_and_pasted_again_still_counts_once(club, copy):
    club.paste(SEASON)
    carry(club, copy.banker)
    for result in club.past_results():
        club.post("/results/remove", code=result)
    club.paste(SEASON)
    assert "past result" not in carry(club, copy.banker) + carry(copy, club.banker)
    assert copy.state == club.state and ("Ann", 2) in club.played


def test_a_result_of_a_game_that_was_played_here_is_not_added(club, copy):
    club.play(swept("Dee", "Ann", "Cai"))
    copy.paste(club.page("/games.csv").text)
    assert "past result" not in carry(copy, club.banker)
    assert copy.played == club.played


def test_other_settings_are_named_and_left_alone(club, copy):
    club.settings(season_starts=9, rank_by="chips")
    news = carry(club, copy.banker)
    assert "In the backup its season starts in September, and it is ranked by chips" in news
    assert "ranked by games won" in copy.page().text


def test_a_result_pasted_here_and_played_there_is_pointed_out_until_it_is_removed(club, copy):
    game = club.play(swept("Eve", "Fay", "Gus"))
    day = Services.of(club.banker.app).games.find(game).date
    copy.paste(f"Date,Eve,Fay,Gus\n{day},4,-2,-2")
    for _ in range(2):
        assert "that game counts twice" in carry(club, copy.banker)
    copy.post("/results/remove", code=copy.past_results()[0])
    assert "here already" in carry(club, copy.banker) and copy.state == club.state


def test_a_result_pasted_under_two_names_of_one_member_is_one_result(club, copy):
    club.rename("Cai", "Kai")
    club.paste("Date,Eve,Kai\n2024-07-04,7,-7")
    copy.paste("Date,Eve,Cai\n2024-07-04,7,-7")
    for here, there in ((copy, club), (club, copy)):
        assert "gained" not in carry(there, here.banker)
        assert dict(here.played)["Eve"] == 1
