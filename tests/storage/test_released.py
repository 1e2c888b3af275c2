"""What a release stored must open to the same figures for ever. Only ever add to `released/`."""

import io
import json
import shutil
from pathlib import Path
from typing import get_args

import pytest

from companion import create_app
from companion.rules.moves import Move
from companion.storage.record import read_record
from companion.web.common.services import Services
from tests.support.club import Club
from tests.support.tonight import Tonight
from tests.support.visitor import Visitor, text_of

RELEASES = sorted(Path(__file__).with_name("released").iterdir())
SINCE_LEAGUES = RELEASES[1:]


def check_figures(visitor, release, code):
    frozen = json.loads((release / "figures.json").read_bytes())[code]
    state = visitor.state(code)
    assert {name: state[name] for name in frozen["state"]} == frozen["state"]
    csv = visitor.get(f"/watch/{code}/standings.csv").data.decode("utf-8-sig")
    # Gus never played, and release 3 still gave him a place.
    assert csv.splitlines() == [line.replace("5,Gus,", ",Gus,") for line in frozen["csv"]]


def check_everything(banker, release):
    finished, removed, successor = codes = json.loads((release / "figures.json").read_bytes())
    for code in codes:
        check_figures(banker, release, code)
    listed = banker.get("/").text
    assert (finished in listed, removed in listed) == (True, False)
    assert successor in banker.get(f"/watch/{finished}").text


def check_league(banker, release):
    """It has two names for one member and one name for two, and members' links must work."""
    frozen = json.loads((release / "league.json").read_bytes())
    path = f"/leagues/{frozen['league']['code']}"
    league = banker.get(f"/api{path}").json
    if release.name == "2":
        # Members may no longer share a name, so the later of this release's two Johns is numbered.
        [_, later] = [each for each in frozen["league"]["members"] if each["name"] == "John"]
        later["name"] = "John 2"
    assert {name: league[name] for name in frozen["league"]} == frozen["league"]
    for member in frozen["members"]:
        assert banker.get(f"{path}/members/{member}", follow_redirects=True).status_code == 200
    for file, lines in frozen.get("files", {}).items():
        found = banker.get(f"{path}/{file}").data.decode("utf-8-sig").splitlines()
        if release.name == "3" and file.startswith("standings.csv"):
            # That release had other headings, and no Money column at the end.
            found = [lines[0], *(line.rpartition(",")[0] for line in found[1:])]
        assert found == lines


def opened(release, folder):
    shutil.copy(release / "newmarket.db", folder)
    return Visitor(create_app({"DATA_DIR": folder})).sign_in()


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_a_released_database_opens_whole(tmp_path, release):
    check_everything(opened(release, tmp_path), release)


@pytest.mark.parametrize("release", SINCE_LEAGUES, ids=lambda folder: folder.name)
def test_a_released_database_keeps_its_league_and_its_phones_seats(tmp_path, release):
    banker = opened(release, tmp_path)
    check_league(banker, release)
    *_, under_way = json.loads((release / "figures.json").read_bytes())
    assert banker.get(f"/bank/{under_way}").text.count('on a phone"') == 1


@pytest.mark.parametrize("release", SINCE_LEAGUES, ids=lambda folder: folder.name)
def test_a_released_backup_opens_whole(banker, release):
    backup = io.BytesIO((release / "backup.zip").read_bytes())
    assert banker.post("/import", record=(backup, "backup.zip")).status_code == 303
    check_everything(banker, release)
    check_league(banker, release)


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_a_released_record_opens_whole(banker, player, release):
    record = io.BytesIO((release / "record.json").read_bytes())
    assert banker.post("/import", record=(record, "record.json")).status_code == 303
    [code] = banker.codes()
    check_figures(player, release, code)


def test_the_latest_frozen_record_has_every_kind_of_move():
    record = read_record((RELEASES[-1] / "record.json").read_bytes())
    assert {type(move) for _, move in record.moves} == set(get_args(Move))


@pytest.mark.parametrize("release", RELEASES[3:], ids=lambda folder: folder.name)
def test_what_was_removed_is_kept_in_a_released_database_and_its_backup(
    tmp_path, elsewhere, release
):
    elsewhere.post("/import", record=(io.BytesIO((release / "backup.zip").read_bytes()), "a.zip"))
    for banker in (opened(release, tmp_path), elsewhere):
        assert text_of(banker.get("/removed")).count("Bring back") == 3


@pytest.mark.parametrize("release", RELEASES[4:], ids=lambda folder: folder.name)
def test_an_evening_and_a_pasted_row_are_kept_in_a_released_database_and_its_backup(
    tmp_path, elsewhere, release
):
    """It has a mended name, a door payment, a ticked line and an undone one, and changed silks."""
    frozen = json.loads((release / "evening.json").read_bytes())
    elsewhere.post("/import", record=(io.BytesIO((release / "backup.zip").read_bytes()), "a.zip"))
    for banker in (opened(release, tmp_path), elsewhere):
        tonight = Tonight(banker, frozen["code"])
        assert tonight.lines == frozen["lines"]
        assert [list(row) for row in tonight.standings] == frozen["standings"]
        assert list(Services.of(banker.app).games.find(tonight.code).silks.sets) == frozen["silks"]
        club = Club(banker, code=frozen["league"])
        club.paste(frozen["sheet"] + "\n2024-03-11,1,-1")
        assert [(each["name"], each["net"]) for each in club.state["members"]] == [
            ("Ivy", 7),
            ("Joe", -7),
        ]
