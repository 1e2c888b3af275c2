"""Taps while something else has the database: another program, or an import."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Event

import pytest

from companion.backup.importing import import_file
from companion.storage import database, rows
from companion.storage.errors import DatabaseLocked
from companion.storage.locking import Turns
from companion.web.common.services import Services
from tests.support.apps import app_in
from tests.support.card_game import CardGame
from tests.support.visitor import Visitor, text_of

SIT_OUT = {"type": "sit_out", "player": 1}


@pytest.fixture
def app(tmp_path, monkeypatch):
    monkeypatch.setattr(database, "BUSY_SECONDS", 0.02)
    return app_in(tmp_path / "data")


def test_a_tap_is_told_that_another_program_has_the_database(banker, night, tmp_path):
    code = banker.host(night)
    with closing(sqlite3.connect(tmp_path / "data" / "newmarket.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        refused = banker.tap(code, SIT_OUT)
        assert refused.status_code == 503
        assert "Another program is holding the database" in text_of(refused)
        assert "is busy" in banker.api("", {"players": ["A", "B", "C"]}).json["error"]
    assert banker.tap(code, SIT_OUT).status_code == 303
    assert banker.state(code)["version"] == 1


def test_taps_queued_behind_one_that_gives_up_do_not_each_wait_in_turn(tmp_path, monkeypatch):
    turns, attempts, clock = Turns(tmp_path), [], iter(range(100))
    all_queued = Event()

    def now():
        if (tick := next(clock)) == 8:
            all_queued.set()
        return tick

    def write():
        assert all_queued.wait(10)
        attempts.append("write")
        raise DatabaseLocked

    monkeypatch.setattr("companion.storage.locking.monotonic", now)
    with ThreadPoolExecutor(9) as phones:
        taps = [phones.submit(turns.take, write) for _ in range(9)]
    assert {type(tap.exception()) for tap in taps} == {DatabaseLocked}
    assert len(attempts) == 2
    assert turns.take(lambda: "recorded") == "recorded"


def test_a_tap_waits_for_an_import_in_another_process_and_then_counts(
    banker, elsewhere, night, tmp_path, monkeypatch
):
    code = banker.host(night)
    elsewhere.host(CardGame("Dev", "Eve", "Fay").round("Dev"))
    backup, insert_moves, taps = elsewhere.get("/backup.zip").data, rows.insert_moves, []

    def slowly(*arguments):
        taps.append(tablet.submit(banker.api, f"/{code}/moves", SIT_OUT))
        with pytest.raises(TimeoutError):
            taps[0].result(timeout=0.3)
        return insert_moves(*arguments)

    monkeypatch.setattr(rows, "insert_moves", slowly)
    command = Visitor(app_in(tmp_path / "data"))
    with ThreadPoolExecutor(1) as tablet:
        import_file(Services.of(command.app).games, backup)
    assert (taps[0].result().status_code, len(banker.codes())) == (200, 2)
