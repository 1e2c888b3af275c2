"""Working out when a finished game is decided, meaning that its result can no longer change.

Until then it has no winner, and nobody has a debt.
"""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta

from companion.rules.log import GameLog
from companion.rules.table import Table

FACE_UP_DEAL_WAIT = timedelta(hours=12)
"""How long a finished game waits for its face-up deal. After that, whoever is ahead has won."""

_ALWAYS = datetime.min.replace(tzinfo=UTC)

TimeOfMove = Callable[[int], datetime]
"""A function that is given a move's number in the log, and returns when it was made."""


def needs_face_up_deal(table: Table) -> bool:
    """Return whether the game is finished, but a face-up deal could still change its result."""
    has_a_last_survivor = table.terms.format == "elimination" and len(table.present) <= 1
    return table.phase == "finished" and not table.final and not has_a_last_survivor


def decided_from(log: GameLog, time_of: TimeOfMove) -> datetime | None:
    """Return the moment from which the game is decided, or None if it is not finished."""
    if log.table.phase != "finished":
        return None
    if not needs_face_up_deal(log.table):
        return _ALWAYS
    finishing = next(e for e in log.not_undone() if log.table_before(e).phase != "finished")
    return time_of(finishing.seq) + FACE_UP_DEAL_WAIT


def is_decided(moment: datetime | None, now: datetime) -> bool:
    """Return whether a game is decided by now, given the moment that `decided_from` returned."""
    return moment is not None and moment <= now
