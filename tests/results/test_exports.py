import csv
import io
from urllib.parse import unquote

import openpyxl
import pytest

from tests.support import names
from tests.support.card_game import CardGame


def read_csv(reply):
    assert reply.data.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(reply.data.decode("utf-8-sig"))))


def read_xlsx(reply):
    return openpyxl.load_workbook(io.BytesIO(reply.data))


@pytest.fixture
def for_money(banker):
    night = CardGame(rounds=2, chip_value=10, title="Boxing Day").round("Ann", AH="Cai", QD="Ann")
    return f"/watch/{banker.host(night.round('Bob').horse('Cai', 'QD'))}"


def test_the_csv(player, for_money):
    assert read_csv(player.get(f"{for_money}/standings.csv")) == [
        ["Place", "Player", "Chips", "Bought", "Net", "Rounds won", "Horses won", "Status", "Owed"],
        ["1", "Ann", "12", "10", "2", "1", "1", "in", "0.20"],
        ["2", "Bob", "9", "10", "-1", "1", "0", "in", "-0.10"],
        ["2", "Cai", "9", "10", "-1", "0", "1", "in", "-0.10"],
    ]


def test_the_workbook(player, for_money):
    book = read_xlsx(player.get(f"{for_money}/standings.xlsx"))
    assert book.sheetnames == ["Standings", "Rounds", "Settle up"]
    assert [*book["Standings"].values][2] == (2, "Bob", 9, 10, -1, 1, 0, "in", -0.1)
    assert [*book["Rounds"].values][1:] == [(1, 14, 8, 8), (2, 12, 9, 6), ("End", 12, 9, 9)]
    assert [*book["Settle up"].values][1:] == [("Bob", "Ann", 0.1), ("Cai", "Ann", 0.1)]


def test_the_text(player, for_money):
    heading, *lines = player.get(f"{for_money}/standings.txt").text.splitlines()
    assert heading.startswith("Boxing Day, ") and heading.endswith("(2 rounds)")
    assert lines == [
        *("Ann wins with 12 chips.", ""),
        *("1. Ann: 12 (up 2)", "2. Bob: 9 (down 1)", "2. Cai: 9 (down 1)", ""),
        *("Settle up for game 1:", "Bob pays Ann 10p", "Cai pays Ann 10p"),
    ]


def test_once_anyone_has_topped_up_the_headline_gives_the_net(banker):
    night = CardGame().round("Ann", QD="Ann").move("top_up", "Bob", chips=50).move("end")
    assert "Ann wins, 4 up." in banker.get(f"/watch/{banker.host(night)}/standings.txt").text


def test_a_tie_has_two_winners_in_every_export_and_the_league(banker):
    game = f"/watch/{banker.host(CardGame(rounds=1).round('Ann', QD='Bob'))}"
    assert [row[0] for row in read_csv(banker.get(f"{game}/standings.csv"))[1:]] == ["1", "1", "3"]
    sheet = read_xlsx(banker.get(f"{game}/standings.xlsx"))["Standings"]
    assert [cell.value for cell in sheet["A"]][1:] == [1, 1, 3]
    assert "Ann and Bob win" in banker.get(f"{game}/standings.txt").text
    assert [row[3] for row in read_csv(banker.get("/league.csv"))[1:]] == ["1", "1", "0"]


@pytest.mark.parametrize("players", [names.UNUSUAL, names.LIKE_CODE])
def test_names_stay_text_in_every_export(banker, players):
    night = CardGame(*players, rounds=1, chip_value=1).round(players[0]).move("close")
    game = f"/watch/{banker.host(night)}"
    guarded = {f"'{name}" if name[0] in "=+-@" else name for name in players}
    for path in (f"{game}/standings.csv", "/league.csv"):
        assert {row[1] for row in read_csv(banker.get(path))[1:]} == guarded
    book = read_xlsx(banker.get(f"{game}/standings.xlsx"))
    assert [cell.value for cell in book["Standings"]["B"]][1:] == players
    cells = [cell for sheet in book for row in sheet.iter_rows() for cell in row]
    assert {(cell.data_type, cell.hyperlink) for cell in cells} == {("s", None), ("n", None)}
    assert all(name in banker.get(f"{game}/standings.txt").text for name in players)
    assert banker.get(f"{game}/record.json").json["setup"]["players"] == players


@pytest.mark.parametrize(
    ("title", "stem"),
    [('Noël / Boxing Day "25"', "Noël-Boxing-Day-25"), ("除夕", "除夕"), ("../", "Newmarket")],
)
def test_a_download_is_named_after_the_title_and_date(banker, title, stem):
    reply = banker.get(f"/watch/{banker.host(CardGame(title=title))}/standings.csv")
    header = reply.headers["Content-Disposition"]
    assert header.isascii()
    assert f"{stem}-20" in unquote(header) and header.endswith(".csv")
