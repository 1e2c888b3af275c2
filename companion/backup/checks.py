"""Remembering which slow checks have been passed, so that none is done twice.

One check is that a game's log can be replayed. The other is that a backup holds nothing which the
database lacks. The database stores a digest of each thing that has passed, so anything that changes
is checked again.
"""

import hashlib
from collections.abc import Collection
from contextlib import suppress

from sqlalchemy import Connection, insert, select

from companion.storage.errors import StorageError
from companion.storage.games import Games
from companion.storage.models import CheckRow


def digest(checked: bytes) -> bytes:
    return hashlib.sha256(checked).digest()


def passed(connection: Connection) -> set[bytes]:
    """Return the digest of everything that has passed its check."""
    return set(connection.scalars(select(CheckRow.digest)))


def remember(games: Games, digests: Collection[bytes]) -> None:
    """Store the digests of things that have passed a check.

    A failure to write is ignored, since it only means that the checks are done again.
    """
    if digests:
        with suppress(StorageError), games.transaction() as connection:
            rows = [{"digest": each} for each in digests]
            connection.execute(insert(CheckRow).prefix_with("OR IGNORE"), rows)
