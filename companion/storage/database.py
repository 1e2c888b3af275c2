"""Opening the database: check it, copy it aside if it is old, and bring it up to date."""

import atexit
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from filelock import FileLock
from flask import Flask
from sqlalchemy import URL, Engine, event, inspect

from companion.storage.dates import local, now
from companion.storage.errors import DatabaseDamaged, StorageError, as_storage_error
from companion.storage.file_check import CheckedConnection, FileCheck
from companion.storage.locking import BUSY_SECONDS
from companion.storage.models import db

FILE_NAME = "newmarket.db"
MIGRATIONS = Path(__file__).with_name("migrations")
# After a large import, SQLite cuts its write-ahead log (WAL) back to this size.
_WAL_BYTES = 8 * 1024 * 1024
# This is the first version with RETURNING and DROP COLUMN.
_OLDEST_SQLITE = (3, 35)


def open_database(app: Flask, folder: Path) -> Engine:
    """Return the engine of this folder's database, which is created or migrated if need be."""
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise StorageError(
            f"The app needs SQLite 3.35 or later, and this Python has {sqlite3.sqlite_version}: "
            "use a newer Python."
        )
    check = FileCheck(folder / FILE_NAME)
    app.config["SQLALCHEMY_DATABASE_URI"] = URL.create("sqlite", database=str(folder / FILE_NAME))
    connecting = {"timeout": BUSY_SECONDS, "factory": partial(CheckedConnection, check)}
    app.config["SQLALCHEMY_ENGINE_OPTIONS"] = {"connect_args": connecting}
    db.init_app(app)
    # The lock is for a command that starts at the same moment as the server.
    with app.app_context(), as_storage_error(folder), FileLock(folder / "migration.lock"):
        engine = db.engine
        event.listen(engine, "connect", _set_pragmas)
        revision, known = _checked_revision(engine, folder), _revisions()
        if revision and revision not in known:
            raise StorageError(
                f"The database in {folder} comes from a newer Newmarket Companion and has been "
                "left as it is: upgrade the app to open it."
            )
        with engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode=WAL")
        if revision != known[-1]:
            if revision:
                _copy_aside(folder, revision)
            _upgrade(engine)
        with engine.connect() as connection:
            # The check expects a WAL, which SQLite creates at the first read.
            connection.exec_driver_sql("PRAGMA schema_version")
        check.start()
    # Closing the last connection checkpoints the WAL, so that the one file holds everything.
    atexit.register(engine.dispose)
    return engine


def set_aside(folder: Path) -> Path:
    """Move a damaged database and its WAL into a new folder beside it, and return that folder."""
    aside = folder / f"damaged-{local(now()):%Y-%m-%d-%H%M%S}"
    with as_storage_error(folder):
        aside.mkdir()
        for file in folder.glob(f"{FILE_NAME}*"):
            file.rename(aside / file.name)
    return aside


def _revisions() -> list[str]:
    """Return the known revisions, oldest first. Revision 7 is in ``v7_what_it_does.py``."""
    files = (MIGRATIONS / "versions").glob("v*_*.py")
    return sorted((file.name[1:].partition("_")[0] for file in files), key=int)


def _upgrade(engine: Engine) -> None:
    # Importing Alembic takes a sixth of the start-up time, and most starts have no use for it.
    from alembic import command, config

    settings = config.Config(attributes={"engine": engine})
    settings.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(settings, "head")


def _set_pragmas(connection: sqlite3.Connection, _: object) -> None:
    connection.execute("PRAGMA synchronous=FULL")
    # On macOS a plain fsync leaves the data in the drive's own cache.
    connection.execute("PRAGMA fullfsync=ON")
    connection.execute("PRAGMA foreign_keys=ON")
    connection.execute(f"PRAGMA journal_size_limit={_WAL_BYTES}")


def _checked_revision(engine: Engine, folder: Path) -> str | None:
    """Return the database's revision, or None if it is new. A damaged database raises."""
    with engine.connect() as connection:
        # Detached, it is really closed afterwards, so that a damaged file can be moved.
        connection.detach()
        if connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
            raise DatabaseDamaged(folder)
        tables = inspect(connection).get_table_names()
        if not tables:
            return None
        if "alembic_version" not in tables:
            raise StorageError(
                f"{folder / FILE_NAME} belongs to some other program: "
                "choose another folder with --data-dir."
            )
        return str(connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar())


def _copy_aside(folder: Path, revision: str) -> None:
    """Copy the database through SQLite, since a copy of the file would miss what is in the WAL."""
    copy = folder / f"newmarket-v{revision}-{datetime.now(UTC):%Y%m%d-%H%M%S}.backup.db"
    # It gets its name only once it is whole. A draft that a crash leaves is deleted next time.
    draft = folder / "upgrade.tmp"
    draft.unlink(missing_ok=True)
    try:
        with (
            closing(sqlite3.connect(folder / FILE_NAME)) as source,
            closing(sqlite3.connect(draft)) as target,
        ):
            source.backup(target)
        draft.replace(copy)
    finally:
        draft.unlink(missing_ok=True)
