"""Payments, a game's own aliases and silks are backed up and imported like everything else."""

import io
import json
import shutil
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest

from companion import create_app
from companion.evening import alias_rows
from companion.evening.aliases import Alias
from companion.web.common.services import Services
from tests.support.tonight import Tonight, won_by
from tests.support.visitor import Visitor, text_of

RELEASE_4 = Path(__file__).parents[1] / "storage" / "released" / "4"


def bring_in(banker, backup):
    reply = banker.post("/import", record=(io.BytesIO(backup), "backup.zip"))
    return text_of(banker.get(reply.location) if reply.location else reply)


def copy(source, target):
    return bring_in(target, source.get("/backup.zip").data)


def with_manifest(backup, change):
    changed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(backup)) as old, zipfile.ZipFile(changed, "w") as new:
        for name in old.namelist():
            content = old.read(name)
            if name == "backup.json":
                manifest = json.loads(content)
                change(manifest)
                content = json.dumps(manifest)
            new.writestr(name, content)
    return changed.getvalue()


@pytest.fixture
def first(banker):
    return Tonight(banker, banker.host(won_by("Ann", "Ann", "Gran", "Jhon", "Cai")))


def test_an_evening_imported_elsewhere_is_the_same_evening(first, banker, elsewhere):
    copy(banker, elsewhere)
    second = first.press("Paid: Gran").play_again("Ann", "", "John", "Cai", same="yes").round("Cai")
    second.press("Paid").press("Undo: John")
    assert "Added 1 game and 1 payment." in copy(banker, elsewhere)
    there = Tonight(elsewhere, second.code)
    assert there.lines == second.lines and there.standings == second.standings
    assert Services.of(elsewhere.app).games.find(second.code).silks.sets[:3] == (1, 3, 4)
    assert "Nothing was added." in copy(banker, elsewhere)


def test_a_payment_that_is_undone_on_either_side_is_undone(first, banker, elsewhere):
    copy(first.press("Everyone has paid").banker, elsewhere)
    there = Tonight(elsewhere, first.code).press("Undo: Cai")
    assert "Undid 1 payment" in copy(first.press("Undo: Gran").banker, elsewhere)
    copy(elsewhere, banker)
    assert first.left == there.left == ["Gran pays Ann 20p", "Cai pays Ann 20p"]


def test_an_old_backup_does_not_revive_an_alias_that_was_taken_back(first, banker):
    second = first.play_again("Ann", "Gran", "John", "Cai", same="yes")
    old = banker.get("/backup.zip").data
    second.take_back()
    bring_in(banker, old)
    assert "Jhon pays Ann 20p" in first.lines


@pytest.mark.parametrize(
    ("field", "value", "cause"),
    [("pence", 0, "A payment must be"), ("currency", "¥", "currency"), ("payer", {}, "missing")],
)
def test_a_backup_with_a_bad_payment_is_refused_whole(first, elsewhere, field, value, cause):
    backup = first.press("Paid").banker.get("/backup.zip").data
    spoilt = with_manifest(backup, lambda m: m["games"][0]["payments"][0].update({field: value}))
    assert cause in bring_in(elsewhere, spoilt) and elsewhere.codes() == []


def test_an_upgrade_keeps_a_games_aliases_from_its_league_or_else_from_its_last(tmp_path):
    shutil.copy(RELEASE_4 / "newmarket.db", tmp_path)
    with closing(sqlite3.connect(tmp_path / "newmarket.db")) as database, database:
        [(inside, league)] = database.execute(
            "SELECT code, league_id FROM games JOIN league_games ON game_id = id LIMIT 1"
        )
        [(outside,)] = database.execute("SELECT code FROM games WHERE code != ? LIMIT 1", [inside])
        database.execute(
            "DELETE FROM league_games WHERE game_id = (SELECT id FROM games WHERE code = ?)",
            [outside],
        )
        database.execute("DELETE FROM league_aliases")
        database.execute("INSERT INTO leagues (id, code, name) VALUES (99, '0123456789', 'Other')")
        database.executemany(
            "INSERT INTO league_aliases (league_id, name, member, game) VALUES (?, 'Al', ?, ?)",
            [(each, f"Al {each}", game) for each in (league, 99) for game in (inside, outside)],
        )
    banker = Visitor(create_app({"DATA_DIR": tmp_path}))
    with Services.of(banker.app).games.transaction() as connection:
        kept = alias_rows.read(connection)
    assert kept == [Alias("Al", f"Al {league}", inside), Alias("Al", "Al 99", outside)]
