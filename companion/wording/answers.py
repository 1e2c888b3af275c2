"""Why a tap did not count, in words."""

from typing import assert_never

from companion.rules.log import GameLog
from companion.rules.table import Hand
from companion.taps.tap import Tap, Verdict
from companion.wording.commentary import tell_entry
from companion.wording.labels import label


def answer(log: GameLog, tap: Tap, verdict: Verdict) -> str | None:
    """Return the message for the screen that made this tap, or None if it needs none."""
    # A tap is named as its screen named it, which depends on the phase that it showed.
    words = str(label(log.table._replace(phase=tap.hand.phase), tap.action))
    not_recorded = f"‘{words[0].upper()}{words[1:]}’ was not recorded"
    match verdict.outcome:
        case "recorded" | "nothing new":
            return None
        case "entered elsewhere":
            return f"Already entered on another screen: {words}."
        case "wrong hand":
            return f"{_what_changed(tap.hand, log.table.hand)}, so ‘{words}’ was not recorded."
        case "overtaken":
            assert verdict.other_move, "a tap is overtaken by a move"
            what_happened = tell_entry(log, verdict.other_move)
            return f"{not_recorded}, as another screen got in first. {what_happened}"
        case "game went back":
            return f"The game has gone back to an older copy, so ‘{words}’ was not recorded."
        case "undo not needed":
            return "Nothing was undone, as the tap before Undo had recorded nothing."
        case "refused":
            return f"{not_recorded}. {verdict.refusal}"
        case _:
            assert_never(verdict.outcome)


def _what_changed(then: Hand, now: Hand) -> str:
    if then.phase == "finished":
        return "The game has been reopened"
    if now.round > then.round:
        return f"Round {then.round:,} is over"
    if now.phase == "finished":
        return "The game is over"
    if now == (then.round, "playing"):
        return f"Round {now.round:,} has been dealt"
    return f"The game has gone back to the {now.phase} in round {now.round:,}"
