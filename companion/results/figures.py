"""The statistics of a whole game, from which the results page and every export are made."""

from collections import Counter
from typing import NamedTuple

from companion.rules import moves, settle
from companion.rules.log import GameLog
from companion.rules.standings import Standing, standings
from companion.rules.table import Table


class PlayerFigures(NamedTuple):
    standing: Standing
    rounds_won: int
    horses_won: int
    owed: int | None
    """The pence due to them, or None unless the game is finished and was for money."""


class Stage(NamedTuple):
    """The table at the start of the game, or at the end of a round."""

    table: Table
    counted: bool = False
    """Whether the banker typed in these chips, after rounds that were played without the app."""


class Results(NamedTuple):
    table: Table
    rows: list[PlayerFigures]
    """Each player's figures, best first."""
    stages: list[Stage]
    """The table at the start and after each round, oldest first."""
    changed_after_last_round: bool
    """Whether any chips moved after the last round, as they do in a face-up deal."""
    unknown_rounds: int
    """How many rounds were played without the app."""


def results_of(log: GameLog) -> Results:
    table = log.table
    steps = list(log.steps())[::-1]
    round_endings = [step for step in steps if step.ends_round]
    horse_wins = [step for step in steps if step.move.type == "horse" and step.transfers]
    rounds_won = Counter(step.move.player for step in steps if isinstance(step.move, moves.WentOut))
    horses_won = Counter(int(step.transfers[0].to) for step in horse_wins)
    owed = settle.owed(table)
    rows = [
        PlayerFigures(
            row, rounds_won[row.player.id], horses_won[row.player.id], owed.get(row.player.id)
        )
        for row in standings(table)
    ]

    stages = [Stage(log.opening)]
    stages += [Stage(step.after, counted=step.move.type == "count") for step in round_endings]
    last_chips = stages[-1].table.chips
    changed = any(table.chips[player.id] != last_chips.get(player.id) for player in table.players)

    return Results(
        table=table,
        rows=rows,
        stages=stages,
        changed_after_last_round=changed and table.phase == "finished",
        unknown_rounds=sum(step.move.rounds for step in steps if step.move.type == "count"),
    )
