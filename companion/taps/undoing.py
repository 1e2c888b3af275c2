"""The board's Undo and Redo, which are for the banker's own moves and not the players' bets."""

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
    """The lines of the banker's tap, in order."""
    bets_lost: list[int]
    """The players whose bets from their phones went with it."""


def to_undo(log: GameLog) -> Entry | None:
    """The first line of the banker's last tap."""
    return next((e for e in log.not_undone() if not (e.seat or e.continues)), None)


def to_redo(log: GameLog) -> Entry | None:
    """Nothing, if a phone's bet was undone too: only its player can make that again."""
    undone = log.undone
    while undone and not undone.entry.seat:
        undone = undone.rest
    return log.undone.entry if log.undone and not undone else None


def undo(log: GameLog, by: Origin) -> GameLog:
    """Undo down to the banker's last tap, then make again the phones' bets that can stand."""
    if (first := to_undo(log)) is None:
        raise Illegal("There is nothing to undo.")
    after, lifted = log, []
    while after.top and after.top is not first.under:
        lifted.append(after.top)
        after, by = after.after(moves.Undo(), by), by.continued
    if after.table.hand == log.table.hand:
        for entry in reversed(lifted):
            if entry.by and entry.by.seat:
                with suppress(Refusal):
                    move = _again(entry.move, log.table_before(entry), after.table)
                    after = after.after(move, entry.by.continued)
    return after


def _again(move: moves.Move, then: Table, now: Table) -> moves.Move:
    """A spread bet names every chip so far, but only those that it added are the phone's."""
    if move.type != "bet" or not move.stakes:
        return move
    was, has = (Counter(table.bets.get(move.player, {})) for table in (then, now))
    stakes = dict(has + Counter(move.stakes) - was)
    return parse(moves.Bet.model_validate, {"player": move.player, "stakes": stakes})


def redo(log: GameLog, by: Origin) -> GameLog:
    if to_redo(log) is None:
        raise Illegal("There is nothing to redo.")
    log = log.after(moves.Redo(), by)
    while log.undone and log.undone.entry.continues:
        log = log.after(moves.Redo(), by.continued)
    return log


def just_taken_back(log: GameLog) -> TakenBack | None:
    """What the latest tap undid, if it was an Undo of more than one line."""
    lines = log.latest_tap()
    if len(lines) < 2 or lines[-1].move.type != "undo":
        return None
    undone = [entry.target for entry in lines if entry.target]
    kept = {entry.seat for entry in lines}
    lost = {entry.seat for entry in undone if entry.seat and entry.seat not in kept}
    return TakenBack([entry for entry in undone if not entry.seat], sorted(lost))
