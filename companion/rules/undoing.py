"""The board's Undo and Redo, which are for the banker's own moves and not the players' bets."""

from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

from companion.rules import moves
from companion.rules.errors import Illegal
from companion.rules.night import Entry, Night, Origin


class TakenBack(NamedTuple):
    entry: Entry
    """The banker's move."""
    bets_lost: list[int]
    """The players whose bets from their phones went with it."""


def to_undo(night: Night) -> Entry | None:
    return next((entry for entry in night.not_undone() if not entry.seat), None)


def to_redo(night: Night) -> Entry | None:
    """Nothing, if a phone's bet was undone too: only its player can make that again."""
    undone = night.undone
    while undone and not undone.entry.seat:
        undone = undone.rest
    return night.undone.entry if night.undone and not undone else None


def undo(night: Night, by: Origin) -> Night:
    """Undo down to the banker's last move, then make again the phones' bets that can stand."""
    if to_undo(night) is None:
        raise Illegal("There is nothing to undo.")
    from_phones = [*takewhile(lambda entry: entry.seat, night.not_undone())]
    after = night.after(moves.Undo(), by)
    for _ in from_phones:
        after = after.after(moves.Undo(), by._replace(number=None))
    if after.table.hand == night.table.hand:
        for entry in reversed(from_phones):
            with suppress(Illegal):
                after = after.after(entry.move, entry.by and entry.by._replace(number=None))
    return after


def redo(night: Night, by: Origin) -> Night:
    if to_redo(night) is None:
        raise Illegal("There is nothing to redo.")
    return night.after(moves.Redo(), by)


def just_taken_back(night: Night) -> TakenBack | None:
    """What the latest tap undid, if it was an Undo that reached past phones' bets."""
    lines = night.latest_tap()
    if len(lines) < 2 or lines[-1].move.type != "undo":
        return None
    bankers, *phones = (entry.target for entry in lines if entry.target)
    kept = {entry.seat for entry in lines}
    return TakenBack(bankers, sorted({e.seat for e in phones if e.seat and e.seat not in kept}))
