from datetime import UTC, datetime
from itertools import pairwise
from random import Random

import pytest

from companion import demo
from companion.game.silks import Silks
from companion.results.chart import chart_of
from companion.results.figures import results_of
from companion.rules.log import GameLog
from companion.rules.setup import parse_setup
from tests.support.card_game import CardGame


def test_a_thousand_rounds_stay_readable():
    setup = parse_setup({"players": list("ABCDEFGH"), "rounds": 1000, "starting_chips": 500})
    record = demo.made_up(setup, datetime.now(UTC), Random(1))
    night = GameLog.begin(setup).replay(move for _, move in record.moves)
    chart = chart_of(results_of(night), Silks())
    assert max(len(series.points.split()) for series in chart.series) <= 62
    assert len(chart.x_ticks) <= 7


@pytest.mark.parametrize(
    ("rounds", "labels"), [(1, "0 1"), (7, "0 2 4 7"), (11, "0 5 11"), (13, "0 5 10 13")]
)
def test_the_last_round_is_on_the_axis_with_or_without_a_face_up_deal(rounds, labels):
    night = CardGame(rounds=rounds, starting_chips=50)
    for _ in range(rounds):
        night.round("Ann")
    assert [
        tick.label for tick in chart_of(results_of(night.log), Silks()).x_ticks
    ] == labels.split()
    ticks = chart_of(results_of(night.horse("Bob", "QD").log), Silks()).x_ticks
    assert [tick.label for tick in ticks] == [*labels.split(), "End"]
    assert ticks[-2].position < 85


def test_sixteen_labels_never_overlap_and_a_latecomers_line_starts_late():
    night = CardGame(*"ABCDEFGH").round("H")
    for leaver, newcomer in zip("ABCDEFGH", "IJKLMNOP", strict=True):
        night.move("leave", leaver).move("join", name=newcomer)
    chart = chart_of(results_of(night.round("I").round("J").log), Silks())
    heights = sorted(series.label_y for series in chart.series)
    assert len(heights) == 16 and heights[0] >= 0 and heights[-1] <= chart.height
    assert min(below - above for above, below in pairwise(heights)) > 16
    assert {series.label: len(series.points.split()) for series in chart.series}["P"] == 2


def test_names_that_begin_alike_are_told_apart():
    night = CardGame(
        "Grandma Josephine", "Grandma Margaret", "Christopher A", "Christopher B", "Jo"
    )
    labels = {
        series.label for series in chart_of(results_of(night.round("Jo").log), Silks()).series
    }
    assert labels == {"Gr…Josephi…", "Gr…Margar…", "Ch…A", "Ch…B", "Jo"}


def test_borrowed_chips_do_not_look_like_winnings(night):
    chart = chart_of(results_of(night.move("top_up", "Bob", chips=50).round("Ann").log), Silks())
    ends = {series.label: series.end_y for series in chart.series}
    assert chart.caption == "Chips up or down after each round"
    assert ends["Ann"] < ends["Bob"] == ends["Cai"] == chart.height


def test_lines_that_end_together_end_at_the_true_figure_though_their_labels_move_apart():
    evening = CardGame("Ann", "Bob", "Cai", "Dee", starting_chips=2).round("Ann", QD="Ann")
    chart = chart_of(results_of(evening.log), Silks())
    _, *on_nothing = chart.series
    for series in on_nothing:
        assert series.points.endswith(f" 100.0,{series.end_y}")
        assert (series.end_y, series.figure) == (chart.height, "0")
    assert len({series.label_y for series in on_nothing}) == 3
