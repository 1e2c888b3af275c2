"""Working out which of the games being imported are here already, and the code that each gets."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, select

from companion import codes
from companion.rules.setup import parse_setup
from companion.storage import rows
from companion.storage.models import GameRow
from companion.storage.types import Record


class Match(NamedTuple):
    """A stored game that started at the same moment as a record, with the same setup."""

    record: Record
    id: int
    code: str
    moves: int
    """How many moves the stored game has."""
    agrees: bool
    """Whether one log begins the other, which makes them the same game."""


def find_matches(connection: Connection, records: Sequence[Record]) -> Iterator[Match]:
    by_start: defaultdict[datetime, list[Record]] = defaultdict(list)
    for record in records:
        by_start[record.started].append(record)
    stored = select(GameRow.id, GameRow.code, GameRow.started, GameRow.setup)
    for game_id, code, started, setup in connection.execute(stored).all():
        for record in by_start[started]:
            if record.setup == parse_setup(json.loads(setup)):
                ours = [move for _, move in rows.timed_moves(connection, game_id)]
                theirs = [move for _, move in record.moves]
                agrees = ours[: len(theirs)] == theirs[: len(ours)]
                yield Match(record, game_id, code, len(ours), agrees)


def same_games(matches: Sequence[Match]) -> dict[str, Match]:
    """Return the stored game that each record is, by the record's code.

    Two tables can start alike in the same second, so a stored game goes to one record at most.
    """
    chosen: dict[str, Match] = {}
    taken = set()
    for match in sorted(matches, key=_distance):
        if match.agrees and match.record.code not in chosen and match.id not in taken:
            chosen[match.record.code] = match
            taken.add(match.id)
    return chosen


def _distance(match: Match) -> tuple[bool, int]:
    """The best match has the record's code, and failing that the nearest number of moves."""
    return match.code != match.record.code, abs(match.moves - len(match.record.moves))


def choose_codes(
    connection: Connection, records: Sequence[Record], same: dict[str, Match]
) -> dict[str, str]:
    """Return each record's code in this database.

    A new game keeps its own code if that is free, so that links to it still work.
    """
    stored = set(connection.scalars(select(GameRow.code)))
    in_use = stored | {record.code for record in records}
    chosen = {}
    for record in records:
        code = record.code
        if code in same:
            code = same[code].code
        elif code in stored:
            while code in in_use:
                code = codes.make(codes.CODE_LENGTH)
            in_use.add(code)
        chosen[record.code] = code
    return chosen
