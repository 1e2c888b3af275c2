"""The geometry of the chart of chips by round. The template draws it.

Distances across are percentages and distances down are pixels, so the chart stretches to any
width while its lettering stays the same size.
"""

import unicodedata
from itertools import accumulate, count
from typing import NamedTuple

from companion.reports.results import Results
from companion.reports.short_names import ShortName, short_names
from companion.reports.words import isolated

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


def chart_of(results: Results) -> Chart | None:
    rounds = len(results.by_round) - 1
    if not rounds:
        return None
    every = _round_step(rounds, _MOST_POINTS)
    columns = {number: results.by_round[number] for number in [*range(0, rounds, every), rounds]}
    if results.since_last_round:
        columns[rounds + max(every, rounds // 12)] = results.since_last_round
    width = max(columns)
    height = max(250, 25 * len(results.rows))
    players = [row.standing.player for row in results.rows]
    top = max(1, *(chips.get(p.id, 0) for chips in columns.values() for p in players))

    def x(number: int) -> float:
        return round(100 * number / width, 2)

    def y(chips: int) -> float:
        return round(height * (1 - chips / top), 1)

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

    step = _round_step(rounds, 5)
    across = [(x(number), f"{number:,}") for number in range(0, rounds + 1, step)]
    if results.since_last_round:
        across = [*(tick for tick in across if tick[0] < 86), (100, "End")]
    down = [(y(chips), _compact(chips)) for chips in range(0, top + 1, _round_step(top, 5))]
    return Chart(height, series, across, down, every)


def _round_step(span: int, most: int) -> int:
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


def _compact(chips: int) -> str:
    if chips >= 1_000_000:
        return f"{chips / 1_000_000:g}m"
    return f"{chips / 1000:g}k" if chips >= 1000 else str(chips)
