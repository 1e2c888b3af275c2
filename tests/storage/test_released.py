"""What a release stored must open to the same figures for ever. Only ever add to `released/`."""

import json
import shutil
from pathlib import Path
from typing import get_args

import pytest

from companion import create_app
from companion.reports.record import read_record
from companion.rules.moves import Move
from companion.web.services import Services
from tests.support.visitor import Visitor

RELEASES = sorted(Path(__file__).with_name("released").iterdir())


def check_figures(visitor, release, code):
    frozen = json.loads((release / "figures.json").read_bytes())[code]
    state = visitor.state(code)
    assert {name: state[name] for name in frozen["state"]} == frozen["state"]
    csv = visitor.get(f"/watch/{code}/standings.csv").data.decode("utf-8-sig")
    assert csv.splitlines() == frozen["csv"]


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_a_released_database_opens_whole(tmp_path, release):
    shutil.copy(release / "newmarket.db", tmp_path)
    banker = Visitor(create_app({"DATA_DIR": tmp_path})).sign_in()
    finished, removed, successor = codes = json.loads((release / "figures.json").read_bytes())
    for code in codes:
        check_figures(banker, release, code)
    listed = banker.get("/").text
    assert (finished in listed, removed in listed) == (True, False)
    assert successor in banker.get(f"/watch/{finished}").text


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_a_released_record_opens_whole(app, player, release):
    code, _ = Services.of(app).games.adopt(read_record((release / "record.json").read_bytes()))
    check_figures(player, release, code)


def test_the_latest_frozen_record_has_every_kind_of_move():
    record = read_record((RELEASES[-1] / "record.json").read_bytes())
    assert {type(move) for _, move in record.moves} == set(get_args(Move))
