import json
import shutil
from pathlib import Path

from companion import create_app
from tests.support.club import Club
from tests.support.visitor import Visitor

FIRST_RELEASE = Path(__file__).parents[1] / "storage" / "released" / "1"


def test_the_first_releases_nights_can_join_a_league_that_outlasts_a_restart(tmp_path):
    shutil.copy(FIRST_RELEASE / "newmarket.db", tmp_path)
    frozen = json.loads((FIRST_RELEASE / "figures.json").read_bytes())
    finished, removed, _ = frozen
    club = Club(Visitor(create_app({"DATA_DIR": tmp_path})))
    for game in (finished, removed):
        club.api("PUT", f"/{club.code}/games/{game}")

    league = Visitor(create_app({"DATA_DIR": tmp_path})).get(f"/api{club.path}").json
    assert league["games"] == [finished]
    assert {each["name"]: (each["net"], each["won"]) for each in league["members"]} == {
        each["name"]: (each["chips"] - each["bought"], each["rank"] == 1)
        for each in frozen[finished]["state"]["players"]
    }
