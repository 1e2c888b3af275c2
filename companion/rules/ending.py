"""Between the last round and the result: the one question, about the chips left on the horses."""

from datetime import timedelta

from companion.rules.log import GameLog

PATIENCE = timedelta(hours=12)
"""How long the screens wait for the answer, so that an old night keeps its winner."""


def undecided_since(log: GameLog) -> int | None:
    """The move that finished the game, if somebody could still take chips in a face-up deal."""
    table = log.table
    if table.phase != "finished" or table.final or not table.present:
        return None
    return next(e.seq for e in log.not_undone() if log.table_before(e).phase != "finished")
