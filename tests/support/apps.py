"""Apps that are quick to make: each copies a migrated database and shares compiled templates."""

import sqlite3
import tempfile
from contextlib import closing
from functools import cache
from pathlib import Path

from jinja2 import BytecodeCache

from companion import create_app
from companion.storage.database import FILE_NAME


class CompiledTemplates(BytecodeCache):
    def __init__(self):
        self.code = {}

    def load_bytecode(self, bucket):
        bucket.code = self.code.get(bucket.key)

    def dump_bytecode(self, bucket):
        self.code[bucket.key] = bucket.code


_TEMPLATES = CompiledTemplates()


@cache
def _empty_database():
    with tempfile.TemporaryDirectory() as folder:
        create_app({"DATA_DIR": folder})
        with closing(sqlite3.connect(Path(folder, FILE_NAME))) as database:
            return database.serialize()


def prepare(folder):
    """Put an empty, migrated database in this data folder, unless the folder is there already."""
    if not folder.exists():
        folder.mkdir(mode=0o700, parents=True)
        (folder / FILE_NAME).write_bytes(_empty_database())
    return folder


def app_in(folder, **config):
    app = create_app({"DATA_DIR": prepare(folder), **config})
    app.jinja_env.bytecode_cache = _TEMPLATES
    return app
