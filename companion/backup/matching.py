"""Working out which of the games being imported are here already, and the code that each gets."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date, datetime
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, select

from companion import codes
from companion.backup.contents import SavedGame
from companion.rules.setup import parse_setup
from companion.storage import rows
from companion.storage.dates import local
from companion.storage.models import GameRow
from companion.storage.types import Record


class Arrival(NamedTuple):
    """A game from the file, and how it stands with the games that were here before."""

    saved: SavedGame
    code: str
    """Its code in this database."""
    stored: Row[Any] | None = None
    """Its row in the table of games, if it was here already."""
    moves_here: int = 0
    parted_from: str | None = None
    """The code of a game here that started as this one did, but was played differently."""

    @property
    def is_new(self) -> bool:
        return self.stored is None

    @property
    def date(self) -> date:
        """Its date in this database."""
        record = self.saved.record
        return self.stored.date if self.stored else record.date or local(record.started).date()

    @property
    def gains_moves(self) -> bool:
        """Whether it was here already, and the file takes it further."""
        return not self.is_new and len(self.saved.record.moves) > self.moves_here


class _Match(NamedTuple):
    """A stored game that started at the same moment as a record, with the same setup."""

    record: Record
    stored: Row[Any]
    moves_here: int
    agrees: bool
    """Whether one log begins the other, which makes them the same game."""


def match_games(connection: Connection, saved_games: Sequence[SavedGame]) -> list[Arrival]:
    """Return an `Arrival` for each game, in order. This only reads from the database."""
    records = [saved.record for saved in saved_games]
    stored = connection.execute(select(GameRow)).all()
    matches = list(_find_matches(connection, records, stored))
    same = _same_games(matches)
    parted = {match.record.code: match.stored.code for match in matches if not match.agrees}
    codes_here = {row.code for row in stored}
    in_use = codes_here | {record.code for record in records}
    arrivals = []
    for saved in saved_games:
        code = saved.record.code
        if match := same.get(code):
            arrivals.append(Arrival(saved, match.stored.code, match.stored, match.moves_here))
        else:
            # A new game keeps its own code if that is free, so that links to it still work.
            code_here = _new_code(in_use) if code in codes_here else code
            in_use.add(code_here)
            arrivals.append(Arrival(saved, code_here, parted_from=parted.get(code)))
    return arrivals


def _find_matches(
    connection: Connection, records: Sequence[Record], stored: Sequence[Row[Any]]
) -> Iterator[_Match]:
    by_start: defaultdict[datetime, list[Record]] = defaultdict(list)
    for record in records:
        by_start[record.started].append(record)
    for row in stored:
        for record in by_start[row.started]:
            if record.setup == parse_setup(json.loads(row.setup)):
                ours = [move for _, move in rows.timed_moves(connection, row.id)]
                theirs = [move for _, move in record.moves]
                agrees = ours[: len(theirs)] == theirs[: len(ours)]
                yield _Match(record, row, len(ours), agrees)


def _same_games(matches: Sequence[_Match]) -> dict[str, _Match]:
    """Return the stored game that each record is, by the record's code.

    Two tables can start alike in the same second, so a stored game goes to one record at most.
    """
    chosen: dict[str, _Match] = {}
    taken = set()
    for match in sorted(matches, key=_distance):
        if match.agrees and match.record.code not in chosen and match.stored.id not in taken:
            chosen[match.record.code] = match
            taken.add(match.stored.id)
    return chosen


def _distance(match: _Match) -> tuple[bool, int]:
    """Return a sort key: the best match has the record's code, or else the nearest length."""
    return match.stored.code != match.record.code, abs(match.moves_here - len(match.record.moves))


def _new_code(in_use: set[str]) -> str:
    while True:
        code = codes.make(codes.CODE_LENGTH)
        if code not in in_use:
            return code
