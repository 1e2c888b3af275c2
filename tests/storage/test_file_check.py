"""The database is deleted or replaced under the running app. No tap is acknowledged and lost."""

import io
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from companion import create_app
from companion.backup.archive import read_backup
from companion.storage.models import db
from tests.support.visitor import Visitor

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows will not delete an open file")

OTHER = Path(__file__).with_name("released") / "1" / "newmarket.db"
SIT_OUT = {"type": "sit_out", "player": 1}


def put_another_in_its_place(file):
    Path(shutil.copy(OTHER, file.with_name("other"))).replace(file)


def put_back_a_copy_of_the_folder(file):
    aside = file.parent.rename(file.parent.with_name("aside"))
    shutil.copytree(aside, file.parent)


MISHAPS = {
    "deleted": Path.unlink,
    "replaced": put_another_in_its_place,
    "its WAL deleted": lambda file: file.with_name("newmarket.db-wal").unlink(),
    "its folder replaced": put_back_a_copy_of_the_folder,
}


@pytest.fixture
def file(app, tmp_path):
    return tmp_path / "data" / "newmarket.db"


@pytest.mark.parametrize("mishap", MISHAPS)
def test_every_later_change_is_refused_in_words(banker, night, file, mishap):
    code = banker.host(night)
    MISHAPS[mishap](file)
    for reply in (
        banker.api(f"/{code}/moves", SIT_OUT),
        banker.api("", {"players": ["A", "B", "C"]}),
    ):
        assert (reply.status_code, "deleted or replaced" in reply.json["error"]) == (503, True)


def test_a_backup_still_saves_the_games_of_a_deleted_database(banker, elsewhere, night, file):
    code = banker.host(night.round("Ann"))
    file.unlink()
    assert "deleted or replaced" in banker.api(f"/{code}/moves", SIT_OUT).json["error"]
    elsewhere.post("/import", record=(io.BytesIO(banker.get("/backup.zip").data), "backup.zip"))
    assert elsewhere.state(code)["version"] == 5


def test_the_banker_can_download_a_backup_after_the_whole_folder_is_deleted(banker, night, file):
    code = banker.host(night)
    shutil.rmtree(file.parent)
    assert "deleted or replaced" in banker.api(f"/{code}/moves", SIT_OUT).json["error"]
    assert banker.get("/hosting").status_code == 200
    assert read_backup(banker.get("/backup.zip").data).games[0].record.code == code
    assert not file.parent.exists()


def test_after_a_restart_the_old_file_and_the_new_are_each_whole(app, banker, night, file):
    code = banker.host(night.round("Ann"))
    moved = file.rename(file.with_name("moved.db"))
    shutil.copy(OTHER, file)
    with app.app_context():
        db.engine.dispose()
    with closing(sqlite3.connect(moved)) as old:
        assert old.execute("SELECT count(*) FROM moves").fetchone() == (5,)
    listed = Visitor(create_app({"DATA_DIR": file.parent})).sign_in().get("/").text
    assert ("Boxing Day" in listed, code in listed) == (True, False)


def test_play_goes_on_after_another_program_touches_or_checkpoints_the_file(banker, night, file):
    code = banker.host(night)
    os.utime(file, (1, 1))
    assert banker.api(f"/{code}/moves", SIT_OUT).status_code == 200
    with closing(sqlite3.connect(file)) as shell:
        shell.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    assert banker.api(f"/{code}/moves", {"type": "undo"}).status_code == 200
