"""The board's Undo and Redo, which are for the banker's own taps and not for the phones' bets.

The log can only undo its last move. To reach the banker's last tap, `undo` first undoes the
phones' bets that were made after it, and afterwards makes those bets again.
"""

from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from companion.rules import moves
from companion.rules.errors import Illegal, Refusal
from companion.rules.fields import parse
from companion.rules.log import Entry, GameLog, Origin
from companion.rules.table import Table


class TakenBack(NamedTuple):
    entries: list[Entry]
    """The entries of the banker's tap, in order."""
    bets_lost: list[int]
    """The players whose bets from their phones went with it."""


def to_undo(log: GameLog) -> Entry | None:
    """Return the first entry of the banker's last tap, which Undo would take back."""
    for entry in log.not_undone():
        if entry.seat is None and not entry.continues:
            return entry
    return None


def to_redo(log: GameLog) -> Entry | None:
    """Return the entry that Redo would put back.

    There is none if a phone's bet was undone too, since only its player may make that again.
    """
    undone = list(log.redoable())
    if not undone or any(entry.seat for entry in undone):
        return None
    return undone[0]


def undo(log: GameLog, by: Origin) -> GameLog:
    """Undo the banker's last tap, keeping the phones' later bets where they can still stand."""
    first = to_undo(log)
    if first is None:
        raise Illegal("There is nothing to undo.")
    after = log
    undone: list[Entry] = []
    for entry in log.not_undone():
        after = after.after(moves.Undo(), by.continued if undone else by)
        undone.append(entry)
        if entry is first:
            break
    if after.table.hand != log.table.hand:
        return after
    for entry in reversed(undone):
        if entry.by and entry.seat:
            with suppress(Refusal):
                bet = _bet_to_repeat(entry.move, log.table_before(entry), after.table)
                after = after.after(bet, entry.by.continued)
    return after


def _bet_to_repeat(move: moves.Move, then: Table, now: Table) -> moves.Move:
    """Return the move that makes a phone's bet again, on the table as it is after the Undo.

    A spread bet lists all of a player's chips so far, and the banker may have placed some of
    those. Only the chips that the phone added are put back.
    """
    if move.type != "bet" or not move.stakes:
        return move
    added = Counter(move.stakes) - Counter(then.bets.get(move.player, {}))
    stakes = Counter(now.bets.get(move.player, {})) + added
    return parse(moves.Bet.model_validate, {"player": move.player, "stakes": dict(stakes)})


def redo(log: GameLog, by: Origin) -> GameLog:
    """Put back every entry of the tap that was last undone."""
    if to_redo(log) is None:
        raise Illegal("There is nothing to redo.")
    log = log.after(moves.Redo(), by)
    while log.redo_stack and log.redo_stack.entry.continues:
        log = log.after(moves.Redo(), by.continued)
    return log


def just_taken_back(log: GameLog) -> TakenBack | None:
    """Return what the latest tap undid, if it was an Undo that took several entries."""
    entries = log.latest_tap()
    if len(entries) < 2 or entries[-1].move.type != "undo":
        return None
    undone = [entry.target for entry in entries if entry.target]
    made_again = {entry.seat for entry in entries}
    lost = {entry.seat for entry in undone if entry.seat and entry.seat not in made_again}
    return TakenBack([entry for entry in undone if not entry.seat], sorted(lost))
