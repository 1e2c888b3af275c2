import json
import re

from tests.support.evening import Evening
from tests.support.visitor import text_of


def picture_of(reply):
    return json.loads(re.search(r"picture='(.*?)'", reply.text)[1])


def test_the_results_give_each_place_figure_and_award(banker, player):
    code = banker.host(Evening(rounds=1).round("Ann", QD="Ann"))
    page = text_of(player.get(f"/watch/{code}/results"))
    assert "1st Ann 14 chips Up 4 · won 1 round Biggest pot 3 from the Queen, in round 1" in page


def test_the_picture_has_the_podium_the_awards_and_who_pays_whom(banker, player):
    evening = Evening(rounds=1, chip_value=10, horses=["TH", "KC", "QD", "JS"])
    code = banker.host(evening.round("Ann", QD="Ann"))
    picture = picture_of(player.get(f"/watch/{code}/results"))
    assert picture["horses"][0]["rank"] == "10"
    assert all(entrant["on_podium"] and entrant["award"] for entrant in picture["entrants"])
    assert picture["listings"][0]["lines"] == [["Bob pays Ann", "20p"], ["Cai pays Ann", "20p"]]


def test_after_a_top_up_the_picture_ranks_by_chips_up_or_down(banker, player):
    evening = Evening().round("Ann", QD="Ann").move("top_up", "Cai", chips=50)
    picture = picture_of(player.get(f"/watch/{banker.host(evening)}/results"))
    assert [(each["score"], each["detail"]) for each in picture["entrants"]] == [
        ("Up 4", "14 chips"),
        ("Down 2", "8 chips"),
        ("Down 2", "58 chips, bought 60"),
    ]
    assert not any(entrant["on_podium"] for entrant in picture["entrants"])


def test_after_a_count_the_highlights_and_the_text_say_that_some_rounds_are_unknown(banker):
    code = banker.host(Evening(rounds=4).round("Ann", QD="Bob").count(3))
    note = "3 rounds were played without the app, so who won what in them is unknown."
    assert note in text_of(banker.get(f"/watch/{code}/results")).partition("Highlights")[2]
    assert note in banker.get(f"/watch/{code}/standings.txt").text
    assert note in text_of(banker.get(f"/watch/{code}/race"))


def test_a_game_that_never_got_going_has_no_winner_on_any_screen_or_export(banker):
    code = banker.host(Evening().move("end"))
    pages = [f"/watch/{code}{page}" for page in ("?me=1", "/race", "/results", "/standings.txt")]
    for path in [f"/bank/{code}", *pages]:
        reply = banker.get(path)
        assert "No winner" in text_of(reply), path
        assert not re.search(r"\bwins?\b|\b1st\b|\b1\. ", text_of(reply)), path
    _, *rows = banker.get(f"/watch/{code}/standings.csv").text.splitlines()
    assert [row.split(",")[:2] for row in rows] == [["", "Ann"], ["", "Bob"], ["", "Cai"]]
