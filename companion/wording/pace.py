"""How fast the table is playing."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import islice, pairwise
from statistics import median

from companion.rules.log import GameLog
from companion.rules.table import Table
from companion.wording.words import counted

_DEALS_TIMED = 6


def recent_deals(log: GameLog) -> list[int]:
    """Return the move numbers of the last few deals, newest first.

    Deals from before the banker last fixed the chip counts are left out.
    """
    deals = (step for step in log.steps() if step.move.type == "deal")
    return [step.seq for step in islice(deals, _DEALS_TIMED) if step.round > log.table.counted_to]


def forecast(table: Table, deal_times: Sequence[datetime], now: datetime) -> str:
    """Say how long a round takes and when the game should end, given the times of recent deals.

    It uses the median gap between deals, so that a break for tea does not count.
    """
    if len(deal_times) < 2:
        return ""
    gaps = [(later - earlier).total_seconds() for earlier, later in pairwise(sorted(deal_times))]
    seconds_a_round = median(gaps)
    minutes = round(seconds_a_round / 60)
    rate = f"About {counted(minutes, 'minute')}" if minutes else "Under a minute"

    rounds_left: float = table.terms.rounds - table.rounds_played
    if table.phase == "playing":
        rounds_left -= 0.5
    time_left = timedelta(seconds=seconds_a_round * rounds_left)
    when = "on another day" if time_left.days else f"near {now.astimezone() + time_left:%H:%M}"
    return f"{rate} a round, so all {table.terms.rounds:,} would end {when}."
