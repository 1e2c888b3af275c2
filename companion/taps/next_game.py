"""What "Start game" comes to when the same table may have started its next game already."""

from typing import Literal

from companion.rules.log import GameLog
from companion.rules.names import name_key
from companion.rules.setup import Setup

Outcome = Literal["start", "open", "replace", "under way"]

_BETS = {"bet", "bets", "sit_out", "clear_bet"}


def judge_start(setup: Setup, earlier: GameLog, same_league: bool) -> Outcome:
    """Decide what to do about an earlier game, which this form or another screen has started.

    - "start": that game is over, or is another table's, so start a new one.
    - "open": it is this very game, so go to it.
    - "replace": nothing has been dealt in it, so this game takes its place.
    - "under way": it is too late to replace it, so ask the banker which game they want.
    """
    if earlier.table.phase == "finished":
        return "start"
    if setup == earlier.setup and same_league:
        return "open"
    if not _keeps_most_players(setup, earlier.setup):
        return "start"
    only_bets = all(step.move.type in _BETS for step in earlier.steps())
    return "replace" if only_bets else "under way"


def _keeps_most_players(setup: Setup, earlier: Setup) -> bool:
    names = {name_key(name) for name in setup.players}
    kept = [name for name in earlier.players if name_key(name) in names]
    return len(kept) > len(earlier.players) / 2
