"""Finding which of a file's games are in the database already, by start time and setup."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, select

from companion.backup.contents import GameReader, SavedGame
from companion.storage.errors import GameDamaged
from companion.storage.models import GameRow
from companion.storage.record import Record


class Match(NamedTuple):
    """A record from a file, and a stored game that has the same start time and setup."""

    record: Record
    id: int
    code: str
    removed: bool
    moves_here: int
    agrees: bool
    """Whether the two logs have the same moves, as far as the shorter one goes."""
    damaged: bool = False
    """Whether the stored game is damaged. If so, it is treated as having no moves."""

    @property
    def same_code(self) -> bool:
        return self.code == self.record.code

    @property
    def adds_moves(self) -> bool:
        """Whether the record has moves that the stored game lacks."""
        return self.damaged or not self.agrees or len(self.record.moves) > self.moves_here


def match_games(connection: Connection, games: Sequence[SavedGame]) -> dict[str, Match]:
    """Map the code of each game in a file to the stored game that matches it, if there is one.

    Two different games can have the same setup and start time, so each stored game is matched only
    once. It is reserved for the file's game with the same code, if there is one. A game that is
    removed in the file may match it too, since that may be a second version which an import added.
    """
    possible = sorted(_possible_matches(connection, games), key=_preference)
    spoken_for = {match.id for match in possible if match.same_code}
    removed_there = {details.code for _, details in games if details.removed_at}
    chosen: dict[str, Match] = {}
    taken = set()
    for match in possible:
        code = match.record.code
        is_free = match.id not in taken and (match.id not in spoken_for or code in removed_there)
        if code not in chosen and (match.same_code or is_free):
            chosen[code] = match
            taken.add(match.id)
    return chosen


def _possible_matches(connection: Connection, games: Sequence[SavedGame]) -> Iterator[Match]:
    by_start: defaultdict[datetime, list[Record]] = defaultdict(list)
    for record, _ in games:
        by_start[record.started].append(record)
    reader = GameReader(connection)
    for row in connection.execute(
        select(GameRow.id, GameRow.code, GameRow.started, GameRow.removed_at)
    ).all():
        if not (records := by_start[row.started]):
            continue
        here = (row.id, row.code, bool(row.removed_at))
        try:
            ours = reader.read(row.id).record
        except GameDamaged:
            # Its setup may be the damaged part, so it is known by its start and its code.
            for record in records:
                if record.code == row.code:
                    yield Match(record, *here, moves_here=0, agrees=True, damaged=True)
        else:
            for record in records:
                if record.setup == ours.setup:
                    yield Match(record, *here, len(ours.moves), record.agrees_with(ours))


def _preference(match: Match) -> tuple[bool, bool, int]:
    """Return a sort key: logs that agree first, then equal codes, then the closest in length."""
    return not match.agrees, not match.same_code, abs(match.moves_here - len(match.record.moves))
