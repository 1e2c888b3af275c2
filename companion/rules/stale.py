"""The API's rule for a move from a program that is behind. The screens' rule is in `taps`."""

from companion.rules import moves
from companion.rules.errors import Stale
from companion.rules.log import GameLog

# None of these starts or ends a hand, so a move chosen before them still means what it meant.
_HARMLESS = frozenset({"bet", "bets", "sit_out", "horse"})
_MOVED_ON = "The game had moved on, so that was not recorded. Look, and try again."


def check_fresh(log: GameLog, move: moves.Move, seen: int | None) -> None:
    """Refuse a move whose sender, looking at version `seen`, would have been misled."""
    if seen is None or seen == log.version:
        return
    if not 0 <= seen < log.version:
        raise Stale(_MOVED_ON)
    since = [entry.move for entry in log.since(seen)]
    if move in since:
        raise Stale("That has been recorded already.")
    if isinstance(move, moves.Undo | moves.Redo) or any(m.type not in _HARMLESS for m in since):
        raise Stale(_MOVED_ON)
