"""Checks on whether an action duplicates or conflicts with moves that its screen had not seen."""

from typing import assert_never

from companion.rules import moves
from companion.rules.errors import Illegal, Stale
from companion.rules.log import Entry, GameLog
from companion.taps.actions import Action
from companion.taps.tap import Tap

_BETTING = {"bet", "bets", "add_chip", "same_again", "sit_out", "clear_bet", "deal", "end"}
_PLAYING = {"horse", "went_out", "abandon", "close"}
_COUNTING = {"count", "count_up"}
_REWRITING = {"undo", "redo", "correct", "missed_horse"}
_NOT_MOVES = {"free_seat", "let_phones_bet", "no_change", "invalid_form"}


def belongs_to_a_hand(action: Action) -> bool:
    """Return whether the action makes sense only in the round and phase that its screen showed."""
    return action.type in _BETTING | _PLAYING | _COUNTING


def changes_the_log(action: Action) -> bool:
    return action.type not in _NOT_MOVES


def already_records(log: GameLog, entry: Entry, tap: Tap) -> bool:
    """Return whether this entry records what the tap asks for, and is still in force."""
    if not _is_the_move_for(entry.move, tap.action):
        return False
    if belongs_to_a_hand(tap.action) and log.table_before(entry).hand != tap.hand:
        return False
    return _still_stands(log, entry)


def conflicts_with(other: Entry, action: Action) -> bool:
    """Return whether an entry from another screen makes it unsafe to record this action."""
    if not changes_the_log(action):
        return False
    # For an undo or a redo, what matters is the move that it took back or put back.
    affected_move = other.target.move if other.target else other.move
    if affected_move.type == "count":
        return True
    if action.type in _COUNTING | _REWRITING and not other.from_a_phone:
        # The banker chose this by looking at the whole game, so any other banker's move spoils it.
        return True
    if other.move.type == "join":
        # Ids count from 1, and one is used again after its join is undone. A screen that has not
        # seen this join can only mean the player who had the id before.
        newcomer_id = len(other.steps[-1].after.players)
        return newcomer_id in _player_ids(action)
    if _is_a_side_effect_of_undo(other):
        return False
    if affected_move.type == "top_up" and (action.type == "sit_out" or action.type == "lend"):
        # A loan changes "Lend" into "Sits out" on the board, so the finger may have meant either.
        return affected_move.player == action.player
    return bool(_conflict_keys(action) & _conflict_keys(affected_move))


def check_owns_the_bet(log: GameLog, player: int, device: str | None) -> None:
    """Raise `Illegal` if another device began this player's spread bet.

    This stops two screens from entering the same chips and doubling the bet. A bet from "Same
    again" or the API belongs to no device until a chip is added to it.
    """
    if log.table.phase != "betting" or player not in log.table.bets:
        return
    last_change = next(e for e in log.not_undone() if _bet_of(player) in _conflict_keys(e.move))
    owner = last_change.by.device if last_change.by and last_change.move.type == "bet" else None
    if owner not in (None, device):
        name = log.table.player(player).name
        raise Illegal(f"{name}’s bet was begun on another screen. Clear it to start again.")


def check_fresh(log: GameLog, move: moves.Move, seen: int | None) -> None:
    """Raise `Stale` if a move sent to the API is a duplicate or is out of date.

    `seen` is the version of the game that the sender last saw, and None skips the check. An API
    client has no screen id, so the rule is simpler than for taps.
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
        case "lend":
            return move.type == "top_up" and move.player == action.player
        case "missed_horse" if move.type == "correct":
            return move.round == action.round and move.horses.get(action.horse) == action.player
        case _:
            return move == action


def _is_a_side_effect_of_undo(entry: Entry) -> bool:
    """Return whether this entry undoes or remakes a phone's bet as part of a banker's Undo."""
    if entry.target:
        return entry.target.from_a_phone
    return entry.continues and entry.from_a_phone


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
        if could_replace_it and _conflict_keys(step.move) & _conflict_keys(entry.move):
            return False
    return False


def _player_ids(action: Action) -> set[int]:
    """Return the id of every player whom the action names."""
    fields = dict(action)
    named = [fields.get(name) for name in ("player", "to", "after", "dealer")]
    named += [bet.player for bet in fields.get("bets") or ()]
    return {player for player in named if isinstance(player, int)}


def _bet_of(player: int) -> str:
    return f"bet of {player}"


def _conflict_keys(action: Action) -> set[str]:
    """Return keys for what the action changes, such as "bet of 2" or "seats".

    Two actions conflict if they share a key.
    """
    match action.type:
        case "bet" | "add_chip" | "sit_out" | "clear_bet":
            return {_bet_of(action.player)}
        case "bets":
            return {_bet_of(bet.player) for bet in action.bets}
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
        case "same_again" | "deal" | "horse" | "went_out" | "abandon" | "close":
            return set()
        case "pay" | "top_up" | "lend" | "hand_back" | "join" | "count" | "count_up":
            return set()
        case "undo" | "redo" | "correct" | "missed_horse":
            return set()
        case "free_seat" | "let_phones_bet" | "no_change" | "invalid_form":
            return set()
        case _:
            assert_never(action)
