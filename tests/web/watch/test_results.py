import json
import re

from tests.support.card_game import CardGame
from tests.support.visitor import text_of


def picture_of(reply):
    return json.loads(re.search(r"picture='(.*?)'", reply.text)[1])


def test_the_results_give_each_place_figure_and_award(banker, player):
    code = banker.host(CardGame(rounds=1).round("Ann", QD="Ann"))
    page = text_of(player.get(f"/watch/{code}/results"))
    assert "1st Ann 14 chips Up 4 · won 1 round Biggest pot 3 from the Queen, in round 1" in page


def test_the_picture_has_the_podium_the_awards_and_who_pays_whom(banker, player):
    evening = CardGame(rounds=1, chip_value=10, horses=["TH", "KC", "QD", "JS"])
    code = banker.host(evening.round("Ann", QD="Ann"))
    picture = picture_of(player.get(f"/watch/{code}/results"))
    assert picture["horses"][0]["rank"] == "10"
    assert all(entrant["on_podium"] and entrant["award"] for entrant in picture["entrants"])
    assert picture["panels"][0]["lines"] == [["Bob pays Ann", "20p"], ["Cai pays Ann", "20p"]]


def test_after_a_top_up_the_picture_ranks_by_chips_up_or_down(banker, player):
    evening = CardGame().round("Ann", QD="Ann").move("top_up", "Cai", chips=50)
    picture = picture_of(player.get(f"/watch/{banker.host(evening)}/results"))
    assert [(each["score"], each["detail"]) for each in picture["entrants"]] == [
        ("Up 4", "14 chips"),
        ("Down 2", "8 chips"),
        ("Down 2", "58 chips, borrowed 50"),
    ]
    assert not any(entrant["on_podium"] for entrant in picture["entrants"])


def test_after_a_count_the_chart_and_the_text_say_that_some_rounds_are_unknown(banker):
    code = banker.host(CardGame(rounds=4).round("Ann", QD="Bob").count(3))
    note = "3 rounds were played without the app, so who won what in them is unknown."
    assert note in text_of(banker.get(f"/watch/{code}/results"))
    assert note in banker.get(f"/watch/{code}/standings.txt").text
    assert note in text_of(banker.get(f"/watch/{code}/race"))


def test_a_game_that_never_got_going_has_no_winner_on_any_screen_or_export(banker):
    code = banker.host(CardGame().move("end"))
    pages = [f"/watch/{code}{page}" for page in ("?me=1", "/race", "/results", "/standings.txt")]
    for path in [f"/bank/{code}", *pages]:
        reply = banker.get(path)
        assert "No winner" in text_of(reply), path
        assert not re.search(r"\bwins?\b|\b1st\b|\b1\. ", text_of(reply)), path
    _, *rows = banker.get(f"/watch/{code}/standings.csv").text.splitlines()
    assert [row.split(",")[:2] for row in rows] == [["", "Ann"], ["", "Bob"], ["", "Cai"]]


def test_the_picture_lists_no_money_until_the_game_is_decided(banker):
    code = banker.host(CardGame(rounds=1, chip_value=10).round("Ann"))
    picture = picture_of(banker.get(f"/watch/{code}/results"))
    assert picture["headline"] == {"names": "Ann", "rest": "is ahead with 11 chips"}
    assert picture["panels"] == []


def test_the_picture_shows_how_unclaimed_chips_lead_to_the_payments(banker):
    code = banker.host(CardGame(rounds=1, chip_value=10).round("Ann").move("close"))
    shares, payments = picture_of(banker.get(f"/watch/{code}/results"))["panels"]
    assert shares["heading"] == "Sharing out 3 unclaimed chips, worth 30p"
    assert shares["lines"] == [
        ["Ann: 10p in chips + 10p share", "20p"],
        ["Bob: −20p in chips + 10p share", "−10p"],
        ["Cai: −20p in chips + 10p share", "−10p"],
    ]
    assert payments["lines"] == [["Bob pays Ann", "10p"], ["Cai pays Ann", "10p"]]


def test_each_row_has_that_players_money_for_the_game(banker):
    evening = CardGame(chip_value=10).round("Ann", QD="Ann").move("leave", "Cai").move("end")
    results = text_of(banker.get(f"/watch/{banker.host(evening)}/results"))
    for row in ("Ann 14 chips +40p", "Bob 8 chips −20p", "Cai Left 8 chips −20p"):
        assert row in results
