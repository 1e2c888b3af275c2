"""The list of games, and How to play."""

import re
from datetime import UTC, datetime

from companion.rules.presets import PRESETS
from tests.support.card_game import CardGame
from tests.support.club import swept
from tests.support.visitor import text_of


def test_each_evening_has_a_card_with_its_league_and_its_people_once(banker, club):
    for day, hour, winner in ((9, 12, "Ann"), (16, 12, "Bob"), (9, 13, "Cai")):
        started = datetime(2026, 1, day, hour).astimezone(UTC)
        club.play(swept(winner, "Yuri", "Zed", title="Pub"), on=started)
    page = text_of(banker.get("/"))
    order = [
        "16 January",
        "Bob is top",
        "Bob won",
        "9 January",
        "Cai are top",
        "Ann won",
        "Cai won",
    ]
    assert re.findall(r"\d+ January|\w+ \w+ top|\w+ won", page) == order
    assert page.count("League: Friday club") == page.count("Yuri") == 2


def test_a_game_that_awaits_its_face_up_deal_can_be_continued(banker):
    code = banker.host(CardGame(rounds=1).round("Ann"))
    page = text_of(banker.get("/"))
    assert "A face-up deal to come" in page and "Continue" in page and "won" not in page
    banker.api(f"/{code}/moves", {"type": "close"})
    assert "Ann won" in text_of(banker.get("/"))


def test_a_game_that_never_got_going_has_no_winner(banker):
    banker.host(CardGame().move("end"))
    page = text_of(banker.get("/"))
    assert "Ended before it got going" in page and " won" not in page
    banker.host(swept("Ann", "Bob", "Cai"))
    assert text_of(banker.get("/")).count(" won") == 1


def test_how_to_play_tells_a_newcomer_what_they_need(player):
    page = text_of(player.get("/rules"))
    for words in ("One pack", "aloud", "Michigan, Boodle or Stops", "wins the centre"):
        assert words in page


def test_how_to_play_follows_the_game(banker, player):
    code = banker.host(CardGame(**PRESETS["Michigan"], house_rules="Start from the <b>two</b>"))
    page = text_of(player.get(f"/rules?game={code}"))
    assert "Our house rules Start from the <b>two</b>" in page and "centre" not in page
    assert "wins the centre" in text_of(player.get(f"/rules?game={banker.host(CardGame())}"))


def test_the_gold_button_carries_todays_evening_on(banker, club):
    def gold():
        [(address, words)] = re.findall(
            r'class="button primary" href="(.*?)">\s*(?:<span>)?([\w ]+)', banker.get("/").text
        )
        return address, words

    club.play(CardGame().round("Ann"), on=datetime(2026, 1, 9, 12).astimezone(UTC))
    assert gold() == ("/new", "New game")
    code = banker.host(CardGame(rounds=1))
    assert gold() == (f"/bank/{code}", "Continue")
    club.sweep(code)
    assert gold() == (f"/new?again={code}", "Play again")
