"""The cheer for whoever has just won a round."""

from typing import NamedTuple

from companion.rules.log import GameLog
from companion.wording.sentence import say
from companion.wording.words import counted, who


class Moment(NamedTuple):
    winner: int
    headline: str
    detail: str
    """What they took, and whether the last round is next. It may be empty."""


def moment(log: GameLog) -> Moment | None:
    """Return the cheer if the latest move was somebody going out."""
    if log.latest is None or log.latest.move.type != "went_out":
        return None
    winner, step, table = log.latest.move.player, log.latest.steps[-1], log.table
    which = "the last round" if table.phase == "finished" else f"round {step.round:,}"
    chips = sum(transfer.chips for transfer in step.transfers if transfer.to == winner)
    took = f"and takes {counted(chips, 'chip')}." if chips else ""
    to_come = "Last round next!" if table.phase == "betting" and table.is_last_round else ""
    headline = say("{} wins {}", who(table, winner), which)
    return Moment(winner, headline, f"{took} {to_come}".strip())
