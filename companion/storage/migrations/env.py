"""Alembic runs this to migrate the database that it is handed."""

from alembic import context

from companion.storage.models import db

with context.config.attributes["engine"].begin() as connection:
    # Python's sqlite3 opens no transaction for a CREATE, and half a migration must never be kept.
    connection.exec_driver_sql("BEGIN IMMEDIATE")
    context.configure(connection=connection, target_metadata=db.metadata, render_as_batch=True)
    context.run_migrations()
