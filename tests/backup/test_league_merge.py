import pytest

from companion import create_app
from companion.backup.league_merge import bring_in, read_out
from companion.leagues.types import LeagueRecord
from companion.storage.models import db
from companion.web.services import Services
from tests.support.club import Club, swept
from tests.support.visitor import Visitor


@pytest.fixture
def club(banker):
    return Club(banker)


@pytest.fixture
def elsewhere(tmp_path):
    return Visitor(create_app({"DATA_DIR": tmp_path / "elsewhere"})).sign_in()


def carry(club, to):
    """Copy the games, and then the league by way of JSON. Says whether the league was new."""
    games, theirs = Services.of(club.banker.app).games, Services.of(to.app).games
    adopted = {code: theirs.adopt(games.record(games.find(code))) for code in club.state["games"]}
    with club.banker.app.app_context(), db.engine.begin() as connection:
        [record] = read_out(connection)
    record = LeagueRecord.model_validate_json(record.model_dump_json())
    here = {code: there[0] for code, there in adopted.items()}
    with to.app.app_context(), db.engine.begin() as connection:
        return bring_in(connection, record, here, [each[0] for each in adopted.values() if each[1]])


def test_a_league_arrives_with_the_same_members_and_links(club, elsewhere):
    games = [club.play(swept(name, "John", "Cai")) for name in ("Bob", "Bobby")]
    club.join("Bob", "Bobby")
    club.split(games[0], "John")
    assert carry(club, elsewhere)
    assert elsewhere.get(f"/api{club.path}").json == club.state
    for member in (*club.ids("John"), *club.ids("Bobby")):
        assert elsewhere.get(f"{club.path}/members/{member}").status_code == 200


def test_a_league_that_is_here_gains_only_new_nights(club, elsewhere):
    taken_out = club.play(swept("Ann", "Bob", "Cai"))
    carry(club, elsewhere)
    elsewhere.post(f"/games/{taken_out}/league", league="")
    elsewhere.post(f"{club.path}/manage", name="Renamed")
    later = club.play(swept("Bob", "Ann", "Cai"))
    assert not carry(club, elsewhere)
    league = elsewhere.get(f"/api{club.path}").json
    assert (league["name"], league["games"]) == ("Renamed", [later])
