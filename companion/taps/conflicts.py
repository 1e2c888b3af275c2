"""How an action relates to the moves that its screen had not yet seen."""

from typing import assert_never

from companion.rules import moves
from companion.rules.errors import Stale
from companion.rules.log import Entry, GameLog
from companion.taps.actions import Action
from companion.taps.tap import Tap

# These mean something only in the round and phase that were on the screen.
_OF_ONE_HAND = {
    *("bet", "bets", "add_chip", "same_again", "sit_out", "clear_bet", "deal"),
    *("horse", "went_out", "abandon", "end", "close", "count", "count_up"),
}
# The banker chose these by looking at the whole game, so any other banker's move overtakes them.
_OF_THE_WHOLE_GAME = {"undo", "redo", "correct", "missed_horse", "count", "count_up"}
_NOT_MOVES = {"free_seat", "let_phones_bet", "no_change", "invalid_form"}


def belongs_to_a_hand(action: Action) -> bool:
    return action.type in _OF_ONE_HAND


def changes_the_log(action: Action) -> bool:
    return action.type not in _NOT_MOVES


def says_the_same(log: GameLog, entry: Entry, tap: Tap) -> bool:
    """Return whether this entry records what the tap asks for, and is still in force."""
    if not _is_the_move_for(entry.move, tap.action):
        return False
    if belongs_to_a_hand(tap.action) and log.table_before(entry).hand != tap.hand:
        return False
    return _still_stands(log, entry)


def overtakes(rival: Entry, action: Action) -> bool:
    """Return whether another screen's move makes it unsafe to record this action."""
    if not changes_the_log(action):
        return False
    move = rival.target.move if rival.target else rival.move
    if move.type == "count":
        return True
    if action.type in _OF_THE_WHOLE_GAME and rival.seat is None:
        return True
    if rival.move.type == "join":
        # Undoing a join frees its id, so the screen must have meant whoever had that id before.
        newcomer = len(rival.steps[-1].after.players)
        return newcomer in _players_named(action)
    if _only_makes_way_for_an_undo(rival):
        return False
    return bool(_overwrites(action) & _overwrites(move))


def check_fresh(log: GameLog, move: moves.Move, seen: int | None) -> None:
    """Raise `Stale` for a move sent to the API by a program that has missed something.

    A program has no screen id, so this rule is simpler than the one for taps.
    """
    if seen is None or seen == log.version:
        return
    moved_on = Stale("The game had moved on, so that was not recorded. Look, and try again.")
    if not 0 <= seen < log.version:
        raise moved_on
    missed = [entry.move for entry in log.since(seen)]
    if move in missed:
        raise Stale("That has been recorded already.")
    # None of these starts or ends a hand, so a move chosen before them still means what it meant.
    harmless = ("bet", "bets", "sit_out", "horse")
    if move.type in ("undo", "redo") or any(other.type not in harmless for other in missed):
        raise moved_on


def _is_the_move_for(move: moves.Move, action: Action) -> bool:
    match action.type:
        case "count_up":
            return move == action.count
        case "missed_horse" if move.type == "correct":
            return move.round == action.round and move.horses.get(action.horse) == action.player
        case _:
            return move == action


def _only_makes_way_for_an_undo(entry: Entry) -> bool:
    """Return whether this entry lifts a phone's bet for the banker's Undo, or puts it back."""
    if entry.target:
        return entry.target.seat is not None
    return entry.continues and entry.seat is not None


def _still_stands(log: GameLog, entry: Entry) -> bool:
    """Return whether this move has been neither undone, corrected, nor replaced by a later one."""
    if entry.move.type == "correct":
        return log.last_in_force is entry
    its_round = log.table_before(entry).round
    for step in log.steps():
        if step.seq == entry.seq:
            return True
        if step.round < its_round:
            return False
        could_replace_it = step.round == its_round or not belongs_to_a_hand(entry.move)
        if could_replace_it and _overwrites(step.move) & _overwrites(entry.move):
            return False
    return False


def _players_named(action: Action) -> set[object]:
    parts = [action, *(getattr(action, "bets", None) or ())]
    fields = ("player", "to", "after", "dealer")
    return {getattr(part, field, None) for part in parts for field in fields}


def _overwrites(action: Action) -> set[str]:
    """Return a name for each choice that this action replaces, such as one player's bet."""
    match action.type:
        case "bet" | "add_chip" | "sit_out" | "clear_bet":
            return {f"bet of {action.player}"}
        case "bets":
            return {f"bet of {bet.player}" for bet in action.bets}
        case "rename":
            return {f"name of {action.player}"}
        case "leave" | "come_back":
            return {f"presence of {action.player}"}
        case "change":
            return set(action.changed)
        case "sit_after":
            return {"seats"}
        case "end":
            return {"rounds"}
        case "same_again" | "deal" | "horse" | "went_out" | "abandon" | "close" | "count":
            return set()
        case "pay" | "top_up" | "hand_back" | "join":
            return set()
        case "undo" | "redo" | "correct" | "missed_horse" | "count_up":
            return set()
        case "free_seat" | "let_phones_bet" | "no_change" | "invalid_form":
            return set()
        case _:
            assert_never(action)
