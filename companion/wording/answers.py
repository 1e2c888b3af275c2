"""Why a tap did not count, in words."""

from typing import assert_never

from companion.rules.log import GameLog
from companion.rules.table import Hand
from companion.taps.judge import Verdict
from companion.wording.commentary import tell_entry
from companion.wording.labels import label


def answer(log: GameLog, hand: Hand, verdict: Verdict) -> str | None:
    """What to say to the screen that tapped in this hand. None where the game says it all."""
    as_shown = log.table._replace(phase=hand.phase)
    words = str(label(as_shown, verdict.action)) if verdict.action else "that"
    it, opening = f"‘{words}’", f"‘{words[0].upper()}{words[1:]}’"
    match verdict.outcome:
        case "recorded" | "nothing new":
            return None
        case "entered elsewhere":
            return f"Already entered on another screen: {words}."
        case "wrong hand":
            return f"{_what_changed(hand, log.table.hand)}, so {it} was not recorded."
        case "overtaken" if verdict.rival:
            rival = tell_entry(log, verdict.rival)
            return f"{opening} was not recorded, as another screen got in first. {rival}"
        case "overtaken":
            return f"The game has gone back to an older copy, so {it} was not recorded."
        case "no slip":
            return "Nothing was undone, as the tap before Undo had recorded nothing."
        case "refused":
            return f"{opening} was not recorded. " * bool(verdict.action) + str(verdict.refusal)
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
