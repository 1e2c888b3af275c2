"""Opening the database: check it, copy it aside if it is old, and bring it up to date."""

import atexit
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from filelock import FileLock
from flask import Flask
from sqlalchemy import URL, Engine, event, exc, insert, inspect, select

from companion.storage.dates import local, now
from companion.storage.errors import DatabaseDamaged, StorageError, as_storage_error, move_patiently
from companion.storage.file_check import CheckedConnection, FileCheck
from companion.storage.keys import Keys
from companion.storage.locking import BUSY_SECONDS
from companion.storage.models import MoveRow, db

FILE_NAME = "newmarket.db"
MIGRATIONS = Path(__file__).with_name("migrations")
# After a large import, SQLite cuts its write-ahead log (WAL) back to this size.
_WAL_BYTES = 8 * 1024 * 1024
# This is the first version with RETURNING and DROP COLUMN.
_OLDEST_SQLITE = (3, 35)
# The releases before this revision left the banker's key in browsers' histories and in logs.
_KEY_KEPT_SECRET_SINCE = 8


def open_database(app: Flask, folder: Path) -> Engine:
    """Return the engine of this folder's database, which is created or migrated if need be.

    The app's setting `KEY_REPLACED` then says whether an upgrade replaced the banker's key.
    """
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
        revision, known = _checked_revision(engine, folder), revisions()
        if revision and revision not in known:
            raise StorageError(
                f"The database in {folder} comes from a newer Newmarket Companion and has been "
                "left as it is: upgrade the app to open it."
            )
        with engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode=WAL")
        app.config["KEY_REPLACED"] = bool(revision and int(revision) < _KEY_KEPT_SECRET_SINCE)
        if app.config["KEY_REPLACED"]:
            Keys(folder).new_banker_key()
        if revision != known[-1]:
            if revision:
                _copy_aside(folder, revision)
            upgrade(engine)
        # This also makes SQLite create the WAL, which the file check expects.
        _check_tables(engine, folder)
        check.start()
    # Closing the last connection checkpoints the WAL, so that the one file holds everything.
    atexit.register(engine.dispose)
    return engine


def set_aside(folder: Path) -> Path:
    """Move a damaged database and its WAL into a new folder beside it, and return that folder."""
    aside = folder / f"damaged-{local(now()):%Y-%m-%d-%H%M%S}"
    with as_storage_error(folder):
        aside.mkdir()
        try:
            for file in sorted(folder.glob(f"{FILE_NAME}*")):
                move_patiently(file, aside / file.name)
        finally:
            if not any(aside.iterdir()):
                aside.rmdir()
    return aside


def is_empty(file: Path) -> bool:
    """Return whether a file is missing or has nothing in it."""
    return not file.exists() or not file.stat().st_size


def revisions() -> list[str]:
    """Return the schema revisions, oldest first, read from the migrations' file names."""
    files = (MIGRATIONS / "versions").glob("v*_*.py")
    return sorted((file.name[1:].partition("_")[0] for file in files), key=int)


def upgrade(engine: Engine, revision: str = "head") -> None:
    """Migrate a database to this revision, or to the latest."""
    # Importing Alembic takes a sixth of the start-up time, and most starts have no use for it.
    from alembic import command, config

    settings = config.Config(attributes={"engine": engine})
    settings.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(settings, revision)


def _set_pragmas(connection: sqlite3.Connection, _: object) -> None:
    connection.execute("PRAGMA synchronous=FULL")
    # On macOS a plain fsync leaves the data in the drive's own cache.
    connection.execute("PRAGMA fullfsync=ON")
    connection.execute("PRAGMA foreign_keys=ON")
    connection.execute(f"PRAGMA journal_size_limit={_WAL_BYTES}")


def _checked_revision(engine: Engine, folder: Path) -> str | None:
    """Return the database's revision, or None if it is new. Damage raises `DatabaseDamaged`."""
    # SQLite would delete a WAL that has lost its database, though it may hold the latest games.
    if is_empty(folder / FILE_NAME) and not is_empty(folder / f"{FILE_NAME}-wal"):
        raise DatabaseDamaged(folder)
    with _any_failure_is_damage(engine, folder), engine.connect() as connection:
        # The quicker quick_check does not compare the indexes with their tables.
        if connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar() != "ok":
            raise DatabaseDamaged(folder)
        tables = inspect(connection).get_table_names()
        if not tables:
            return None
        if not {"alembic_version", "moves"} & {*tables}:
            raise StorageError(
                f"{folder / FILE_NAME} belongs to some other program: "
                "choose another folder with --data-dir."
            )
        return str(connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar())


def _check_tables(engine: Engine, folder: Path) -> None:
    """Raise `DatabaseDamaged` if a table does not match its model, or cannot be read.

    SQLite's own check misses a changed byte in a row or a column's name. The moves' rows are left
    for the backups to check, since damage there affects only one game.
    """
    with _any_failure_is_damage(engine, folder), engine.connect() as connection:
        for table in db.metadata.tables.values():
            # Planning an insert looks up every column and foreign key, and writes nothing.
            copy = insert(table).from_select(table.columns.keys(), select(table))
            connection.exec_driver_sql(f"EXPLAIN {copy}").all()
            if table is not MoveRow.__table__:
                connection.execute(select(table)).all()


@contextmanager
def _any_failure_is_damage(engine: Engine, folder: Path) -> Iterator[None]:
    """Turn an error in the block into `DatabaseDamaged`, unless the disk or a lock caused it."""
    try:
        with as_storage_error(folder):
            yield
    except (DatabaseDamaged, exc.DatabaseError, ValueError, TypeError) as error:
        engine.dispose()  # Windows will not move a file that is open.
        raise DatabaseDamaged(folder) from error


def _copy_aside(folder: Path, revision: str) -> None:
    """Keep a copy of the database. SQLite makes it, since copying the file would miss the WAL."""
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
        move_patiently(draft, copy)
    finally:
        draft.unlink(missing_ok=True)
