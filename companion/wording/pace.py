"""How fast the table is playing."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import islice, pairwise
from statistics import median

from companion.rules.log import GameLog
from companion.rules.table import Table
from companion.wording.words import counted


def recent_deals(log: GameLog) -> list[int]:
    """Where in the log the last few deals are, back as far as any spell without the app."""
    deals = (step for step in log.steps() if step.move.type == "deal")
    return [step.seq for step in islice(deals, 6) if step.round > log.table.counted_to]


def pace(table: Table, deals: Sequence[datetime], now: datetime) -> str:
    """From the times of those deals. The median keeps a break for tea out of it."""
    if len(deals) < 2:
        return ""
    seconds = median(
        (later - earlier).total_seconds() for earlier, later in pairwise(sorted(deals))
    )
    minutes = round(seconds / 60)
    rate = f"About {counted(minutes, 'minute')}" if minutes else "Under a minute"
    left = table.terms.rounds - table.rounds_played - (table.phase == "playing") / 2
    to_go = timedelta(seconds=seconds * left)
    when = f" near {now.astimezone() + to_go:%H:%M}" if not to_go.days else " on another day"
    return f"{rate} a round; round {table.terms.rounds:,} ends{when}."
