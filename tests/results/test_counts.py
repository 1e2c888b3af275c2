"""A spell without the app is shown for what it was, with no rounds made up."""

import io
from datetime import UTC, datetime, timedelta

import openpyxl
import pytest

from companion.game.silks import Silks
from companion.results.chart import chart_of
from companion.results.figures import results_of
from companion.results.spreadsheets import workbook
from companion.wording.history import History
from companion.wording.pace import forecast
from tests.support.card_game import CardGame


@pytest.fixture
def counted(night):
    return night.round("Ann").count(3, Ann=9, Bob=10).round("Cai").log


def test_the_history(counted):
    history = History(counted)
    chapters = [history.chapter(number) for number in history.round_numbers]
    assert [(each.round, each.closing.rounds_played) for each in chapters] == [
        (5, 5),
        (2, 4),
        (1, 1),
    ]
    assert chapters[1].items[0].details == ["Ann: 9, down 2", "Bob: 10, up 2"]


def test_the_chart(counted):
    chart = chart_of(results_of(counted), Silks())
    across = [float(point.split(",")[0]) for point in chart.series[0].points.split()]
    assert (across, chart.gaps) == ([0, 20, 80, 100], [(20, 60)])


def test_the_workbook(counted):
    book = openpyxl.load_workbook(io.BytesIO(workbook(results_of(counted), decided=False)))
    assert [row[0] for row in book["Rounds"].values] == ["Round", 1, "Counted after 4", 5]


def test_the_pace_leaves_out_a_break_for_tea(night):
    start = datetime(2026, 12, 26, 20).astimezone().astimezone(UTC)
    deals = [start + timedelta(minutes=minutes) for minutes in (0, 4, 30, 34)]
    assert (
        forecast(night.table, deals, deals[-1])
        == "About 4 minutes a round, so all 10 would end near 21:14."
    )


def test_a_no_show_has_no_place_in_the_workbook_in_mid_game():
    night = CardGame("Ann", "Bob", "Cai", "Eve").count(2, absent=["Eve"], Ann=9, Bob=8, Cai=7, QD=6)
    book = openpyxl.load_workbook(io.BytesIO(workbook(results_of(night.log), decided=False)))
    places = [row[:2] for row in book["Standings"].values][1:]
    assert places == [(1, "Ann"), (2, "Bob"), (3, "Cai"), (None, "Eve")]
