"""The board's Undo and Redo, which are for the banker's own moves and not the players' bets."""

from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from companion.rules import moves
from companion.rules.errors import Illegal, Refusal
from companion.rules.fields import parse
from companion.rules.log import Entry, Night, Origin
from companion.rules.table import Table


class TakenBack(NamedTuple):
    entries: list[Entry]
    """The lines of the banker's tap, in order."""
    bets_lost: list[int]
    """The players whose bets from their phones went with it."""


def to_undo(night: Night) -> Entry | None:
    """The first line of the banker's last tap."""
    return next((e for e in night.not_undone() if not (e.seat or e.continues)), None)


def to_redo(night: Night) -> Entry | None:
    """Nothing, if a phone's bet was undone too: only its player can make that again."""
    undone = night.undone
    while undone and not undone.entry.seat:
        undone = undone.rest
    return night.undone.entry if night.undone and not undone else None


def undo(night: Night, by: Origin) -> Night:
    """Undo down to the banker's last tap, then make again the phones' bets that can stand."""
    if (first := to_undo(night)) is None:
        raise Illegal("There is nothing to undo.")
    after, lifted = night, []
    while after.top and after.top is not first.under:
        lifted.append(after.top)
        after, by = after.after(moves.Undo(), by), by.continued
    if after.table.hand == night.table.hand:
        for entry in reversed(lifted):
            if entry.by and entry.by.seat:
                with suppress(Refusal):
                    move = _again(entry.move, night.table_before(entry), after.table)
                    after = after.after(move, entry.by.continued)
    return after


def _again(move: moves.Move, then: Table, now: Table) -> moves.Move:
    """A spread bet names every chip so far, but only those that it added are the phone's."""
    if move.type != "bet" or not move.stakes:
        return move
    was, has = (Counter(table.bets.get(move.player, {})) for table in (then, now))
    stakes = dict(has + Counter(move.stakes) - was)
    return parse(moves.Bet.model_validate, {"player": move.player, "stakes": stakes})


def redo(night: Night, by: Origin) -> Night:
    if to_redo(night) is None:
        raise Illegal("There is nothing to redo.")
    night = night.after(moves.Redo(), by)
    while night.undone and night.undone.entry.continues:
        night = night.after(moves.Redo(), by.continued)
    return night


def just_taken_back(night: Night) -> TakenBack | None:
    """What the latest tap undid, if it was an Undo of more than one line."""
    lines = night.latest_tap()
    if len(lines) < 2 or lines[-1].move.type != "undo":
        return None
    undone = [entry.target for entry in lines if entry.target]
    kept = {entry.seat for entry in lines}
    lost = {entry.seat for entry in undone if entry.seat and entry.seat not in kept}
    return TakenBack([entry for entry in undone if not entry.seat], sorted(lost))
