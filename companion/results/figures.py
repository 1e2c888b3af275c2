"""The figures of a whole night, which the results page and every export are drawn from."""

from collections import Counter
from typing import NamedTuple

from companion.rules import moves, settle
from companion.rules.log import GameLog
from companion.rules.standings import Standing, leaders, standings
from companion.rules.steps import Step
from companion.rules.table import Table
from companion.wording.words import counted, listed, money, who


class Row(NamedTuple):
    standing: Standing
    rounds_won: int
    horses_won: int
    owed: int | None
    """In pence, when settling up applies."""


class Headline(NamedTuple):
    names: str
    rest: str

    def __str__(self) -> str:
        return self.names + self.rest


class Stage(NamedTuple):
    """The table at a moment whose chips are known. Rounds played without the app have none."""

    table: Table
    counted: bool = False


class Results(NamedTuple):
    table: Table
    rows: list[Row]
    stages: list[Stage]
    """At the start, after each round, and after each count that stands for some."""
    moved_since: bool
    """Whether a face-up deal or a payment has changed a finished game's chips since the last."""
    highlights: list[tuple[str, str]]


def anyone_topped_up(table: Table) -> bool:
    return any(player.bought != table.terms.starting_chips for player in table.players)


def headline(table: Table, decided: bool) -> Headline:
    """Who wins; or until that is decided, who is ahead."""
    first = leaders(table)
    alone = len(first) == 1
    verbs = ("win", "wins") if decided else ("are ahead", "is ahead")
    if anyone_topped_up(table):
        net = first[0].net
        score = f", {abs(net):,} {'up' if net > 0 else 'down'}" if net else ", level"
    elif first[0].player.away and table.terms.format == "elimination":
        score = ""
    else:
        score = f" with {counted(first[0].chips, 'chip')}{'' if alone else ' each'}"
    return Headline(listed(row.player.name for row in first), f" {verbs[alone]}{score}")


def payment_lines(table: Table) -> list[tuple[settle.Payment, str, str]]:
    return [
        (
            payment,
            f"{who(table, payment.payer)} pays {who(table, payment.payee)}",
            money(payment.pence, table.terms.currency),
        )
        for payment in settle.payments(table)
    ]


def results_of(log: GameLog) -> Results:
    table = log.table
    steps = [*log.steps()][::-1]
    endings = [step for step in steps if step.ends_round]
    pots = [step for step in steps if step.move.type == "horse" and step.transfers]
    rounds_won = Counter(s.move.player for s in endings if isinstance(s.move, moves.WentOut))
    horses_won = Counter(int(step.transfers[0].to) for step in pots)
    owed = settle.owed(table)
    rows = [
        Row(row, rounds_won[row.player.id], horses_won[row.player.id], owed.get(row.player.id))
        for row in standings(table)
    ]

    stages = [Stage(log.opening), *(Stage(s.after, s.move.type == "count") for s in endings)]
    changed = any(table.chips[p.id] != stages[-1].table.chips.get(p.id) for p in table.players)
    highlights = [
        ("Biggest pot", _biggest_pot(table, [*pots, *endings])),
        ("Most rounds won", _most(table, rounds_won)),
        ("Most horses won", _most(table, horses_won)),
    ]
    return Results(
        table,
        rows,
        stages,
        changed and table.phase == "finished",
        [(heading, words) for heading, words in highlights if words],
    )


def _biggest_pot(table: Table, steps: list[Step]) -> str:
    won = [(t, step) for step in steps for t in step.transfers if t.why in ("horse", "centre")]
    if not won:
        return ""
    pot, step = max(won, key=lambda pair: pair[0].chips)
    when = "the face-up deal" if step.before.phase == "finished" else f"round {step.round:,}"
    return f"{who(table, pot.to)} took {pot.chips:,} from {who(table, pot.source)} in {when}"


def _most(table: Table, tally: Counter[int]) -> str:
    if not tally:
        return ""
    most = max(tally.values())
    names = [player.name for player in table.players if tally[player.id] == most]
    if len(names) == len(table.players):
        return ""
    return f"{listed(names)}, with {most:,}{' each' * (len(names) > 1)}"
