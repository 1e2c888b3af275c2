"""A member's personal bests, and the coordinates for the chart of their games."""

import math
from itertools import accumulate
from typing import NamedTuple

from companion.evening.people import Member, Played
from companion.results.chart import compact, round_step

_CHART_HEIGHT = 220
_MOST_BARS = 60
_WIDEST_BAR = 8


class Bar(NamedTuple):
    x: float
    y: float
    height: float
    up: bool


class MemberChart(NamedTuple):
    """A chart of a member's games. Each x is a percentage of its width, and each y is in pixels."""

    height: int
    points: str
    """The running total, as the points of an SVG polyline."""
    bars: list[Bar]
    """A bar for each game's net chips. The list is empty if there are too many games to fit."""
    bar_width: float
    gridlines: list[tuple[float, str]]
    """The y and the label of each horizontal gridline."""
    zero: float


class MemberStats(NamedTuple):
    best: Played
    biggest_pot: Played | None
    chart: MemberChart


def stats_of(member: Member) -> MemberStats:
    """Return a member's best game, biggest pot and chart. They must have a game that counts."""
    games = member.played
    pot = max(games, key=lambda played: played.result.biggest_pot)
    return MemberStats(
        best=max(games, key=lambda played: played.result.net),
        biggest_pot=pot if pot.result.biggest_pot else None,
        chart=_chart([played.result.net for played in games]),
    )


def _chart(nets: list[int]) -> MemberChart:
    totals = list(accumulate(nets))
    with_bars = nets if len(nets) <= _MOST_BARS else []
    lowest, highest = min(0, *totals, *with_bars), max(1, *totals, *with_bars)
    step = round_step(highest - lowest, 5)
    bottom, top = math.floor(lowest / step) * step, math.ceil(highest / step) * step
    column_width = 100 / len(nets)
    bar_width = min(0.6 * column_width, _WIDEST_BAR)

    def x(game: int) -> float:
        return column_width * (game + 0.5)

    def y(chips: int) -> float:
        return round(_CHART_HEIGHT * (top - chips) / (top - bottom), 1)

    points = [f"0.00,{y(0)}"] + [f"{x(game):.2f},{y(total)}" for game, total in enumerate(totals)]
    bars = [
        Bar(
            x=round(x(game) - bar_width / 2, 2),
            y=y(max(net, 0)),
            height=round(y(0) - y(abs(net)), 1),
            up=net > 0,
        )
        for game, net in enumerate(with_bars)
    ]
    gridlines = [(y(chips), _label(chips)) for chips in range(bottom, top + 1, step)]
    return MemberChart(_CHART_HEIGHT, " ".join(points), bars, round(bar_width, 2), gridlines, y(0))


def _label(chips: int) -> str:
    return f"{'up' if chips > 0 else 'down'} {compact(abs(chips))}" if chips else "level"
