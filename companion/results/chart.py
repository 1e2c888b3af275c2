"""The geometry of the chart of chips by round. The template draws it.

Distances across are percentages and distances down are pixels, so the chart stretches to any
width while its lettering stays the same size.
"""

import unicodedata
from itertools import accumulate, count, pairwise
from typing import NamedTuple

from companion.results.figures import Results, anyone_topped_up
from companion.rules.table import Table
from companion.wording.short_names import ShortName, short_names
from companion.wording.words import isolated

_MOST_POINTS = 60
_LABEL_HEIGHT = 17
_LABEL_LETTERS = 9


class Series(NamedTuple):
    label: str
    points: str
    end_y: float
    label_y: float
    winner: bool


class Chart(NamedTuple):
    height: int
    series: list[Series]
    """In the order of the standings."""
    across: list[tuple[float, str]]
    down: list[tuple[float, str]]
    every: int
    """A long game is drawn from every so-many rounds."""
    is_net: bool
    """Whether it plots how far each player is up or down, and not their chips."""
    gaps: list[tuple[float, float]]
    """Where each spell without the app begins, and its width."""


def chart_of(results: Results) -> Chart | None:
    rounds = results.table.rounds_played
    if not rounds:
        return None
    every = round_step(len(results.stages) - 1, _MOST_POINTS)
    tables = [stage.table for stage in (*results.stages[::every], results.stages[-1])]
    # Bought chips would look like winnings.
    is_net = anyone_topped_up(results.table)
    columns = {table.rounds_played: _figures(table, is_net) for table in tables}
    if results.moved_since:
        columns[rounds + max(1, rounds // 12)] = _figures(results.table, is_net)
    width = max(columns)
    height = max(250, 25 * len(results.rows))
    players = [row.standing.player for row in results.rows]
    figures = [chips for column in columns.values() for chips in column.values()]
    bottom, top = min(0, *figures), max(1, *figures)

    def x(number: int) -> float:
        return round(100 * number / width, 2)

    def y(chips: int) -> float:
        return round(height * (top - chips) / (top - bottom), 1)

    lines = {
        row: [(x(number), y(chips[p.id])) for number, chips in columns.items() if p.id in chips]
        for row, p in zip(results.rows, players, strict=True)
    }
    drawn = {row: points for row, points in lines.items() if points}
    names = short_names(tuple(player.name for player in players))
    label_ys = _spread([points[-1][1] for points in drawn.values()], height)
    series = [
        Series(
            _label(names[row.standing.player.name]),
            " ".join(f"{across},{down}" for across, down in points),
            points[-1][1],
            label_y,
            row.standing.place == 1,
        )
        for (row, points), label_y in zip(drawn.items(), label_ys, strict=True)
    ]

    step = round_step(rounds, 5)
    across = [(x(number), f"{number:,}") for number in range(0, rounds + 1, step)]
    if results.moved_since:
        across = [*(tick for tick in across if tick[0] < 86), (100, "End")]
    rise = round_step(top - bottom, 5)
    down = [(y(n), compact(n)) for n in range(-(-bottom // rise * rise), top + 1, rise)]
    gaps = [
        (x(before.table.rounds_played), x(after.table.rounds_played - before.table.rounds_played))
        for before, after in pairwise(results.stages)
        if after.counted
    ]
    return Chart(height, series, across, down, every, is_net, gaps)


def _figures(table: Table, is_net: bool) -> dict[int, int]:
    return {p.id: table.chips[p.id] - (p.bought if is_net else 0) for p in table.players}


def round_step(span: int, most: int) -> int:
    """The smallest of 1, 2, 5, 10, 20… that covers the span in `most` steps."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return int(next(step for step in steps if step * most >= span))


def _spread(wanted: list[float], height: int) -> list[float]:
    """Move the labels apart where lines end close together, keeping their order."""
    order = sorted(range(len(wanted)), key=wanted.__getitem__)
    pushed = accumulate((wanted[i] for i in order), lambda above, y: max(y, above + _LABEL_HEIGHT))
    placed = {
        i: min(y, height - _LABEL_HEIGHT * (len(order) - 1 - rank))
        for rank, (i, y) in enumerate(zip(order, pushed, strict=True))
    }
    return [round(placed[i], 1) for i in range(len(wanted))]


def _label(name: ShortName) -> str:
    whole = name.shared + name.own
    if name.shared and _shortened(whole) != whole:
        whole = f"{name.shared[:2]}…{name.own}"
    return isolated(_shortened(whole))


def _shortened(name: str) -> str:
    widths = accumulate(
        1.7 if unicodedata.east_asian_width(letter) in "WF" or letter in "MW" else 1
        for letter in name
    )
    fits = sum(width <= _LABEL_LETTERS for width in widths)
    return name if fits == len(name) else name[: fits - 1].rstrip() + "…"


def compact(chips: int) -> str:
    if chips < 0:
        return "−" + compact(-chips)
    if chips >= 1_000_000:
        return f"{chips / 1_000_000:g}m"
    return f"{chips / 1000:g}k" if chips >= 1000 else str(chips)
