"""One member's season: their records, and the geometry of their chart."""

from collections import Counter
from itertools import accumulate
from typing import NamedTuple

from companion.leagues.members import Member
from companion.leagues.types import Fixture
from companion.results.chart import compact, round_step
from companion.rules.cards import CARDS
from companion.storage.types import Result

_HEIGHT = 220
_MOST_BARS = 60


class Played(NamedTuple):
    fixture: Fixture
    result: Result


class Bar(NamedTuple):
    x: float
    y: float
    height: float
    up: bool


class Curve(NamedTuple):
    """Across is in percentages and down in pixels, as in a night's chart."""

    height: int
    points: str
    bars: list[Bar]
    """One a night, if there is room for them."""
    bar_width: float
    down: list[tuple[float, str]]
    level: float


class Season(NamedTuple):
    nights: list[Played]
    """Oldest first."""
    best: Played
    biggest_pot: Played | None
    favourites: list[str]
    """The horse most often backed, or those that tie for it."""
    backings: int
    curve: Curve


def season_of(member: Member, fixtures: list[Fixture]) -> Season | None:
    """Over these games, or None if the member has no night among them that counts."""
    wanted = set(fixtures)
    theirs = (each for each in member.appearances if each.fixture in wanted)
    nights = [Played(each.fixture, each.result) for each in theirs if each.result]
    if not nights:
        return None
    pot = max(nights, key=lambda night: night.result.biggest_pot)
    backed: Counter[str] = Counter()
    for night in nights:
        backed.update(night.result.backed)
    most = max(backed.values(), default=0)
    favourites = [horse for horse in CARDS if most and backed[horse] == most]
    return Season(
        nights,
        max(nights, key=lambda night: night.result.net),
        pot if pot.result.biggest_pot else None,
        favourites if len(favourites) < 4 else [],
        most,
        _curve([night.result.net for night in nights]),
    )


def _curve(nets: list[int]) -> Curve:
    totals = [0, *accumulate(nets)]
    barred = nets if len(nets) <= _MOST_BARS else []
    low, high = min(*totals, *barred), max(1, *totals, *barred)
    step = round_step(high - low, 5)
    low, high = low // step * step, -(-high // step) * step
    slot = 100 / len(nets)

    def y(chips: int) -> float:
        return round(_HEIGHT * (high - chips) / (high - low), 1)

    line = [f"{max(0, slot * (night - 0.5)):.2f},{y(total)}" for night, total in enumerate(totals)]
    width = min(0.6 * slot, 8)
    bars = [
        Bar(round(slot * (night + 0.5) - width / 2, 2), y(max(net, 0)), y(0) - y(abs(net)), net > 0)
        for night, net in enumerate(barred)
    ]
    down = [(y(chips), _label(chips)) for chips in range(low, high + 1, step)]
    return Curve(_HEIGHT, " ".join(line), bars, round(width, 2), down, y(0))


def _label(chips: int) -> str:
    return f"{'up' if chips > 0 else 'down'} {compact(abs(chips))}" if chips else "level"
