"""Where the lines and labels go in the chart of chips by round. A template draws it.

An x is a percentage of the chart's width and a y is in pixels from its top, so that the chart
stretches to any width while its lettering stays the same size.
"""

import math
import unicodedata
from itertools import accumulate, pairwise
from typing import NamedTuple

from companion.game.silks import Silks
from companion.results.figures import Results
from companion.rules.standings import anyone_topped_up
from companion.rules.table import Table
from companion.wording.results import unknown_rounds_note
from companion.wording.short_names import ShortName, short_names
from companion.wording.words import isolated, signed

_MOST_POINTS = 60
_MOST_TICKS = 5
_LABEL_HEIGHT = 19
# The room beside a line, which its last figure and the name share.
_LABEL_LETTERS = 12
_FEWEST_LETTERS = 5


class Series(NamedTuple):
    """One player's line."""

    silks: int
    label: str
    figure: str
    """The value at the end of the line, which is written beside the name."""
    points: str
    """The line's points, as an SVG polyline takes them: "x,y x,y"."""
    end_y: float
    label_y: float


class Tick(NamedTuple):
    position: float
    label: str


class Gap(NamedTuple):
    """A stretch of the chart with no data, as its rounds were played without the app."""

    x: float
    width: float


class Chart(NamedTuple):
    height: int
    series: list[Series]
    """The players' lines, in the order of the standings."""
    x_ticks: list[Tick]
    y_ticks: list[Tick]
    gaps: list[Gap]
    caption: str
    note: str


class _Scale(NamedTuple):
    last_round: int
    lowest: int
    highest: int
    height: int

    def x(self, rounds: int) -> float:
        return round(100 * rounds / self.last_round, 2)

    def y(self, chips: int) -> float:
        return round(self.height * (self.highest - chips) / (self.highest - self.lowest), 1)


def chart_of(results: Results, silks: Silks) -> Chart | None:
    """Return the chart, or None before the first round has been played."""
    if not results.table.rounds_played:
        return None
    # A long game is drawn from every second, fifth or tenth round, and so on.
    every = round_step(len(results.stages) - 1, _MOST_POINTS)
    # After a loan, plain chips would make the borrowed ones look like winnings.
    is_net = anyone_topped_up(results.table)
    columns = _columns(results, every, is_net)
    figures = [chips for column in columns.values() for chips in column.values()]
    scale = _Scale(
        last_round=max(columns),
        lowest=min(0, *figures),
        highest=max(1, *figures),
        height=max(250, 25 * len(results.rows)),
    )
    what = "Chips up or down" if is_net else "Chips"
    return Chart(
        height=scale.height,
        series=_series(results, silks, columns, scale, is_net),
        x_ticks=_x_ticks(results, scale),
        y_ticks=_y_ticks(scale),
        gaps=_gaps(results, scale),
        caption=f"{what} after every {every} rounds" if every > 1 else f"{what} after each round",
        note=unknown_rounds_note(results.unknown_rounds),
    )


def _columns(results: Results, every: int, is_net: bool) -> dict[int, dict[int, int]]:
    """Return the chips to plot, keyed by the number of rounds played and then by player id."""

    def figures(table: Table) -> dict[int, int]:
        return {
            player.id: table.chips[player.id] - (player.bought if is_net else 0)
            for player in table.players
        }

    stages = [*results.stages[::every], results.stages[-1]]
    columns = {stage.table.rounds_played: figures(stage.table) for stage in stages}
    if results.changed_after_last_round:
        # The final chips get a column of their own, far enough from the last round to label both.
        rounds = results.table.rounds_played
        columns[rounds + math.ceil(rounds / 5)] = figures(results.table)
    return columns


def _series(
    results: Results, silks: Silks, columns: dict[int, dict[int, int]], scale: _Scale, is_net: bool
) -> list[Series]:
    last_column = columns[scale.last_round]
    players = [row.standing.player for row in results.rows]
    names = short_names(tuple(player.name for player in players))
    # Somebody who has joined since the last round has no line yet.
    players = [player for player in players if player.id in last_column]
    label_ys = _spread_out([scale.y(last_column[player.id]) for player in players], scale.height)
    series = []
    for player, label_y in zip(players, label_ys, strict=True):
        last = last_column[player.id]
        figure = signed(last) if is_net else f"{last:,}"
        label = _label(names[player.name], room=max(_FEWEST_LETTERS, _LABEL_LETTERS - len(figure)))
        points = " ".join(
            f"{scale.x(rounds)},{scale.y(column[player.id])}"
            for rounds, column in columns.items()
            if player.id in column
        )
        series.append(Series(silks.of(player.id), label, figure, points, scale.y(last), label_y))
    return series


def _x_ticks(results: Results, scale: _Scale) -> list[Tick]:
    rounds = results.table.rounds_played
    step = round_step(rounds, _MOST_TICKS)
    # The last round is always numbered, in place of any number that would run into it.
    numbers = [*range(0, rounds - step // 2, step), rounds]
    ticks = [Tick(scale.x(number), f"{number:,}") for number in numbers]
    if results.changed_after_last_round:
        ticks.append(Tick(100, "End"))
    return ticks


def _y_ticks(scale: _Scale) -> list[Tick]:
    step = round_step(scale.highest - scale.lowest, _MOST_TICKS)
    first = math.ceil(scale.lowest / step) * step
    return [Tick(scale.y(chips), compact(chips)) for chips in range(first, scale.highest + 1, step)]


def _gaps(results: Results, scale: _Scale) -> list[Gap]:
    gaps = []
    for before, after in pairwise(results.stages):
        if after.counted:
            start, end = before.table.rounds_played, after.table.rounds_played
            gaps.append(Gap(scale.x(start), scale.x(end - start)))
    return gaps


def round_step(span: int, most: int) -> int:
    """Return the smallest of 1, 2, 5, 10, 20, 50… that covers the span in `most` steps or fewer."""
    power_of_ten = 1
    while True:
        for step in (power_of_ten, 2 * power_of_ten, 5 * power_of_ten):
            if step * most >= span:
                return step
        power_of_ten *= 10


def compact(chips: int) -> str:
    """Write a number briefly enough for an axis: 1,500 is "1.5k"."""
    if chips < 0:
        return "−" + compact(-chips)
    if chips >= 1_000_000:
        return f"{chips / 1_000_000:g}m"
    return f"{chips / 1000:g}k" if chips >= 1000 else str(chips)


def _spread_out(wanted: list[float], height: int) -> list[float]:
    """Return a y for each label, near the one wanted, so that none overlaps or leaves the chart."""
    top_first = sorted(range(len(wanted)), key=lambda label: wanted[label])
    placed = list(wanted)
    for above, below in pairwise(top_first):
        placed[below] = max(placed[below], placed[above] + _LABEL_HEIGHT)
    for labels_below, label in enumerate(reversed(top_first)):
        placed[label] = min(placed[label], height - labels_below * _LABEL_HEIGHT)
    return [round(y, 1) for y in placed]


def _label(name: ShortName, room: int) -> str:
    """Shorten a name to fit beside its line on the chart.

    If it starts in the same way as another player's name, that shared start is shortened first.
    """
    label = name.shared + name.own
    if name.shared and _letters_that_fit(label, room) < len(label):
        label = f"{name.shared[:2]}…{name.own}"
    fit = _letters_that_fit(label, room)
    if fit < len(label):
        label = label[: fit - 1].rstrip() + "…"
    return isolated(label)


def _letters_that_fit(text: str, room: int) -> int:
    widths = [1.7 if _is_wide(letter) else 1 for letter in text]
    return len([total for total in accumulate(widths) if total <= room])


def _is_wide(letter: str) -> bool:
    return letter in "MW" or unicodedata.east_asian_width(letter) in ("W", "F")
