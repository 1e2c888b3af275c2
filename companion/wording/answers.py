"""Why a tap did not count, in words."""

from typing import assert_never

from companion.rules.cards import CARDS
from companion.rules.log import GameLog
from companion.rules.table import Hand, Table
from companion.taps.tap import Tap, Verdict
from companion.wording.commentary import tell_entry
from companion.wording.labels import label
from companion.wording.words import listed


def answer(log: GameLog, tap: Tap, verdict: Verdict) -> str | None:
    """Return the message for the screen that made this tap, or None if it needs none.

    A message names its round, so that it stays true however late it is read.
    """
    words = name_of(log, tap)
    when = (
        "after the last round" if tap.hand.phase == "finished" else f"in round {tap.hand.round:,}"
    )
    not_recorded = f"{when.capitalize()}, ‘{words}’ was not recorded"
    match verdict.outcome:
        case "recorded" | "nothing new":
            return None
        case "entered elsewhere":
            return f"Already entered on another screen: {words}, {when}."
        case "wrong hand":
            return f"{_what_changed(tap.hand, log.table.hand)}, so ‘{words}’ was not recorded."
        case "overtaken" if tap.action.type == "add_chip":
            bet = _bet_as_it_stands(log.table, tap.action.player)
            return f"{not_recorded}, as another screen got in first. {bet}"
        case "overtaken":
            assert verdict.other_move, "a tap is overtaken by a move"
            what_happened = tell_entry(log, verdict.other_move)
            return f"{not_recorded}, as another screen got in first. {what_happened}"
        case "game went back":
            return f"{not_recorded}, as the game has gone back to an older copy."
        case "undo not needed":
            return f"Nothing was undone {when}, as the tap before Undo had recorded nothing."
        case "refused":
            return f"{not_recorded}. {verdict.refusal}"
        case _:
            assert_never(verdict.outcome)


def name_of(log: GameLog, tap: Tap) -> str:
    """Return a short label for a tap, such as "Ann's bet".

    It is worded for the phase that the tap's screen was showing.
    """
    return str(label(log.table._replace(phase=tap.hand.phase), tap.action))


def _bet_as_it_stands(table: Table, player: int) -> str:
    stakes = table.bets.get(player, {})
    chips = [f"{count:,} on the {CARDS[horse]}" for horse, count in stakes.items()]
    return f"The bet stands at {listed(chips)}." if chips else "No chip is down."


def _what_changed(then: Hand, now: Hand) -> str:
    if then.phase == "finished":
        return "The game has been reopened"
    if now.round > then.round:
        return f"Round {then.round:,} is over"
    if now.phase == "finished":
        return f"The game ended in round {then.round:,}"
    if now == (then.round, "playing"):
        return f"Round {now.round:,} has been dealt"
    return f"The game has gone back to the {now.phase} in round {now.round:,}"
