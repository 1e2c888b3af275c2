import shutil
import sqlite3
from contextlib import closing
from functools import partial
from threading import Thread

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy.exc import OperationalError

from companion import create_app
from companion.game.game import Game
from companion.rules.log import GameLog
from companion.rules.moves import Bet
from companion.storage import database
from companion.storage.cache import GameCache
from companion.storage.models import db
from companion.web.common.services import Services
from tests.support.card_game import CardGame
from tests.support.visitor import Visitor, text_of

LATEST = str(len([*database.MIGRATIONS.glob("versions/v*.py")]))


def sql(file, statement):
    with closing(sqlite3.connect(file)) as connection, connection:
        return connection.execute(statement).fetchall()


@pytest.fixture
def folder(app, tmp_path):
    return tmp_path / "data"


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    def add_migration(*statements):
        copy = shutil.copytree(database.MIGRATIONS, tmp_path / "migrations")
        body = "; ".join(f"op.execute({statement!r})" for statement in statements)
        (copy / "versions" / "v999_later.py").write_text(
            f"from alembic import op\nrevision, down_revision = '999', '{LATEST}'\n"
            f"def upgrade(): {body}\n"
        )
        monkeypatch.setattr(database, "MIGRATIONS", copy)

    return add_migration


def test_the_migrations_build_what_the_models_describe(app):
    with app.app_context(), db.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), db.metadata) == []


def test_a_commit_waits_for_the_disk_itself_on_a_mac_too(app):
    with app.app_context(), db.engine.connect() as connection:
        assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == 2
        assert connection.exec_driver_sql("PRAGMA fullfsync").scalar() == 1


def test_the_database_is_copied_aside_before_a_migration(banker, night, folder, next_release):
    code = banker.host(night.round("Ann"))
    next_release("ALTER TABLE games ADD COLUMN venue TEXT")
    for _ in range(2):
        assert Visitor(create_app({"DATA_DIR": folder})).chips(code)["Ann"] == 11
    [copy] = folder.glob("*.backup.db")
    assert sql(copy, "SELECT count(*), version_num FROM moves, alembic_version") == [(5, LATEST)]


def test_an_interrupted_upgrade_leaves_no_half_written_copy(folder, next_release, monkeypatch):
    class Interrupted(sqlite3.Connection):
        def backup(self, target):
            target.execute("CREATE TABLE half (id INTEGER)")
            named_meanwhile.extend(folder.glob("*.backup.db"))
            raise KeyboardInterrupt

    named_meanwhile, connect = [], sqlite3.connect
    next_release("CREATE TABLE later (id INTEGER)")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(sqlite3, "connect", partial(connect, factory=Interrupted))
        create_app({"DATA_DIR": folder})
    assert (named_meanwhile, [*folder.glob("*.backup.db")]) == ([], [])
    (folder / "upgrade.tmp").write_text("left by a power cut")
    create_app({"DATA_DIR": folder})
    assert (len([*folder.glob("*.backup.db")]), [*folder.glob("*.tmp")]) == (1, [])


def test_a_migration_that_fails_leaves_nothing_half_done(folder, next_release):
    next_release("CREATE TABLE half (id INTEGER)", "NONSENSE")
    with pytest.raises(OperationalError, match="NONSENSE"):
        create_app({"DATA_DIR": folder})
    assert sql(folder / "newmarket.db", "SELECT * FROM sqlite_master WHERE name = 'half'") == []


def test_a_missing_summary_is_rebuilt_from_the_log(banker, folder):
    banker.host(CardGame(rounds=1).round("Ann").move("close"))
    stored = sql(folder / "newmarket.db", "SELECT summary FROM games")
    sql(folder / "newmarket.db", "UPDATE games SET summary = NULL")
    assert "Ann won" in text_of(banker.get("/"))
    assert sql(folder / "newmarket.db", "SELECT summary FROM games") == stored


def test_a_log_that_makes_no_sense_is_named_as_damage(banker, night, folder):
    code = banker.host(night.round("Ann"))
    sql(folder / "newmarket.db", """UPDATE moves SET move = '{"type": "deal"}' WHERE seq = 2""")
    reply = Visitor(create_app({"DATA_DIR": folder})).get(f"/api/games/{code}")
    assert reply.status_code == 503 and f"Game {code} is damaged" in reply.json["error"]


def test_the_loser_of_a_race_catches_up_and_plays_on(app, banker, night, folder):
    games, elsewhere = (Services.of(each).games for each in (app, create_app({"DATA_DIR": folder})))
    code = banker.host(night)

    def bet(player):
        return lambda game: (game.with_log(game.log.after(Bet(player=player, horse="AH"))), None)

    def bet_just_too_late(game):
        if not game.table.bets:
            elsewhere.update(code, bet(1))
        return bet(2)(game)

    after, _ = games.update(code, bet_just_too_late)
    assert list(after.table.bets) == [1, 2]


def test_the_cache_is_bounded_and_never_goes_back(night):
    older, newer = night.log, night.round("Ann").log
    cache = GameCache(most_tables=2 * newer.size, fewest_games=1)
    for code, state in (("A", newer), ("A", older), ("B", newer)):
        cache.keep(Game(1, code, None, state))
    assert cache.get("A").log is newer
    cache.keep(Game(1, "C", None, newer))
    assert [bool(cache.get(code)) for code in "ABC"] == [True, False, True]


def test_games_too_long_for_the_cache_do_not_push_one_another_out(night):
    cache = GameCache(most_tables=1)
    for code in "AB":
        cache.keep(Game(1, code, None, night.round("Ann").log))
    assert [bool(cache.get(code)) for code in "AB"] == [True, True]


def test_a_game_that_is_slow_to_open_holds_no_other_up(banker, folder, monkeypatch):
    long, short = (banker.host(CardGame(title=title)) for title in ("Long", "Short"))
    games = Services.of(create_app({"DATA_DIR": folder})).games
    replay, found = GameLog.replay, []

    def open_the_other_meanwhile(night, *log):
        if night.setup.title == "Long":
            other = Thread(target=lambda: found.append(games.find(short).code))
            other.start()
            other.join(10)
            assert found == [short]
        return replay(night, *log)

    monkeypatch.setattr(GameLog, "replay", open_the_other_meanwhile)
    assert (games.find(long).code, found) == (long, [short])


def test_an_sqlite_that_is_too_old_gets_a_sentence(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(database.StorageError, match=r"needs SQLite 3\.35"):
        create_app({"DATA_DIR": tmp_path})
