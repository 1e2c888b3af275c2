"""Which taps count when they arrive late, twice, or from a screen that is behind."""

from itertools import islice

from companion.rules import moves
from companion.rules.errors import Repeat, Stale
from companion.rules.night import Night
from companion.rules.table import Table

# None of these starts or ends a hand, so a tap made before them still means what it meant.
_HARMLESS = frozenset({"bet", "bets", "sit_out", "horse"})
_TURNING = frozenset({"deal", "went_out", "abandon", "end", "undo", "redo"})


def check_fresh(night: Night, move: moves.Move | None, seen: int | None) -> None:
    """Refuse a move whose sender, looking at version `seen`, would have been misled."""
    if seen is None or seen == night.version:
        return
    if not 0 <= seen < night.version:
        raise Stale
    since = [entry.move for entry in islice(night.log(), night.version - seen)]
    if move in since:
        raise Repeat
    if isinstance(move, moves.Undo | moves.Redo) or any(m.type not in _HARMLESS for m in since):
        raise Stale(same_hand=not any(m.type in _TURNING for m in since))


def already_chosen(table: Table, move: moves.Move) -> bool:
    """Whether this is a bet or a sit-out that the player has made already."""
    if table.phase != "betting":
        return False
    if isinstance(move, moves.Bet):
        return (move.player, move.horse) in table.bets.items()
    return isinstance(move, moves.SitOut) and move.player in table.sitting_out
