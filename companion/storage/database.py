"""Opening the database: check it, copy it aside if it is old, and bring it up to date."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from alembic import command
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from filelock import FileLock
from flask import Flask
from flask_migrate import Migrate
from sqlalchemy import URL, Engine, event, inspect

from companion.storage.errors import StorageError, damaged, in_words
from companion.storage.models import db

FILE_NAME = "newmarket.db"
MIGRATIONS = Path(__file__).with_name("migrations")


def connect(app: Flask, file: Path) -> Engine:
    app.config["SQLALCHEMY_DATABASE_URI"] = URL.create("sqlite", database=str(file))
    # A writer waits this long for another, such as the import of a very long game.
    app.config["SQLALCHEMY_ENGINE_OPTIONS"] = {"connect_args": {"timeout": 15}}
    db.init_app(app)
    with app.app_context():
        event.listen(db.engine, "connect", _set_pragmas)
        return db.engine


def open_database(app: Flask, folder: Path) -> Engine:
    engine = connect(app, folder / FILE_NAME)
    migrate = Migrate(app, db, directory=str(MIGRATIONS))
    # The lock is for a command that starts at the same moment as the server.
    with app.app_context(), in_words(folder), FileLock(folder / "migration.lock"):
        config = migrate.get_config()
        known = [script.revision for script in ScriptDirectory.from_config(config).walk_revisions()]
        revision = _checked_revision(engine, folder)
        if revision and revision not in known:
            raise StorageError(
                f"The database in {folder} comes from a newer Newmarket Companion and has been "
                "left as it is: upgrade the app to open it."
            )
        with engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode=WAL")
        if revision != known[0]:
            if revision:
                _copy_aside(folder, revision)
            command.upgrade(config, "head")
    return engine


def _set_pragmas(connection: sqlite3.Connection, _: object) -> None:
    connection.execute("PRAGMA synchronous=FULL")
    connection.execute("PRAGMA foreign_keys=ON")


def _checked_revision(engine: Engine, folder: Path) -> str | None:
    with engine.connect() as connection:
        if connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
            raise damaged(folder)
        revision = MigrationContext.configure(connection).get_current_revision()
        if revision is None and inspect(connection).get_table_names():
            raise damaged(folder)
        return revision


def _copy_aside(folder: Path, revision: str) -> None:
    """Use SQLite's own backup, as a copy of the file would miss what is still in the WAL."""
    copy = folder / f"newmarket-v{revision}-{datetime.now(UTC):%Y%m%d-%H%M%S}.backup.db"
    with (
        closing(sqlite3.connect(folder / FILE_NAME)) as source,
        closing(sqlite3.connect(copy)) as target,
    ):
        source.backup(target)
