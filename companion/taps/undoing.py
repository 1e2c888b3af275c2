"""The board's Undo and Redo, which are for the banker's own taps and not for the phones' bets.

The log can only undo its last move. To reach the banker's last tap, `undo` first undoes the
phones' bets that were made after it, and afterwards makes those bets again.
"""

from collections import Counter
from contextlib import suppress
from typing import Literal, NamedTuple

from companion.rules import betting, moves
from companion.rules.errors import Illegal, Refusal
from companion.rules.fields import parse
from companion.rules.log import Entry, GameLog, Origin
from companion.rules.table import Table


class LostBet(NamedTuple):
    """A bet from a phone that the banker has taken back."""

    round: int
    player: int
    cause: Literal["Undo", "correction"]


def to_undo(log: GameLog) -> Entry | None:
    """Return the first entry of the banker's last tap, which Undo would take back."""
    for entry in log.not_undone():
        if not entry.from_a_phone and not entry.continues:
            return entry
    return None


def to_redo(log: GameLog) -> Entry | None:
    """Return the entry that Redo would put back, or None.

    Redo is unavailable if a phone's bet is among the undone entries, because only the player may
    make that bet again.
    """
    undone = list(log.redoable())
    if not undone or any(entry.from_a_phone for entry in undone):
        return None
    return undone[0]


def undo(log: GameLog, by: Origin) -> GameLog:
    """Undo the banker's last tap, but keep bets made from phones since then, where still legal."""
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
        if entry.by and entry.from_a_phone:
            with suppress(Refusal):
                bet = _bet_to_repeat(entry.move, log.table_before(entry), after.table)
                after = after.after(bet, entry.by.continued)
    return after


def _bet_to_repeat(move: moves.Move, then: Table, now: Table) -> moves.Move:
    """Return the move that remakes a phone's bet after an Undo.

    `then` is the table before the original bet, and `now` is the table after the Undo. A spread bet
    may include chips that the banker placed, so only the chips that the phone added are put back.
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


def just_taken_back(log: GameLog) -> list[Entry]:
    """Return the banker's entries that the latest tap undid, oldest first.

    The list is empty unless that tap was an Undo.
    """
    undone = [e.target for e in log.latest_tap() if e.target and e.move.type == "undo"]
    return [entry for entry in undone if not entry.from_a_phone]


def bets_lost(log: GameLog) -> list[LostBet]:
    """Return the phones' bets that an Undo or a correction has taken back, in order of round.

    A bet stays in the list until it is restored, the player chooses again on their phone, or its
    round is over.
    """
    table = log.table
    if table.phase == "finished":
        return []
    lost, corrected, settled = [], set(), set()
    for entry in log.entries():
        made = entry.target or entry
        before = log.table_before(made)
        if before.round < table.round - 1:
            break
        if entry.move.type == "correct":
            corrected |= _bets_dropped(before, entry.steps[-1].after)
        key = (before.round, made.seat or 0)
        if not made.seat or key in settled:
            continue
        # Entries come newest first, so this is the last that happened to that phone's bet.
        settled.add(key)
        if made.move.type == "clear_bet" or _same_choice(made.steps[-1].after, table, made.seat):
            continue
        if entry.move.type == "undo":
            lost.append(LostBet(*key, "Undo"))
        elif key in corrected:
            lost.append(LostBet(*key, "correction"))
    present = {player.id for player in table.present}
    return sorted(bet for bet in lost if bet.round >= table.round and bet.player in present)


def _bets_dropped(before: Table, after: Table) -> set[tuple[int, int]]:
    """Return (round, player id) for each bet that is in `before` but not in `after`."""
    return {(before.round, player) for player in before.bets if player not in after.bets}


def _same_choice(then: Table, now: Table, player: int) -> bool:
    """Return whether the player has the same bet on both tables, or sits out on both.

    It is False if the tables are in different rounds.
    """
    has_chosen = then.round == now.round and betting.has_chosen(now, player)
    return has_chosen and then.bets.get(player) == now.bets.get(player)
