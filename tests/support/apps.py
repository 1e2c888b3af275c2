"""Apps that are quick to make: they copy a migrated database, and share what they compile."""

import sqlite3
import tempfile
from contextlib import closing
from functools import cache
from pathlib import Path
from unittest.mock import patch

from flask import Flask
from jinja2 import BytecodeCache
from werkzeug.routing import Rule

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
_URL_BUILDERS = {}


class CompiledOnceRule(Rule):
    """Werkzeug compiles two functions for each route, which is most of the time an app takes."""

    def _compile_builder(self, append_unknown=True):
        key = (self.rule, repr(self.defaults), append_unknown)
        if key not in _URL_BUILDERS:
            _URL_BUILDERS[key] = super()._compile_builder(append_unknown)
        return _URL_BUILDERS[key]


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
    with patch.object(Flask, "url_rule_class", CompiledOnceRule):
        app = create_app({"DATA_DIR": prepare(folder), **config})
    app.jinja_env.bytecode_cache = _TEMPLATES
    return app
