"""The list of games, and How to play."""

import re
from datetime import UTC, datetime

from companion.rules.presets import PRESETS
from tests.support.club import swept
from tests.support.evening import Evening
from tests.support.visitor import text_of


def test_games_are_listed_by_date_with_their_league(banker, club):
    for day, hour, winner in ((9, 12, "Ann"), (16, 12, "Bob"), (9, 13, "Cai")):
        started = datetime(2026, 1, day, hour).astimezone(UTC)
        club.play(swept(winner, "Yuri", "Zed", title="Pub"), on=started)
    page = text_of(banker.get("/"))
    order = ["16 January", "Won by Bob", "9 January", "Won by Cai", "Won by Ann"]
    assert re.findall(r"\d+ January|Won by \w+", page) == order
    assert page.count("League: Friday club") == 3


def test_a_game_that_awaits_its_face_up_deal_can_be_continued(banker):
    code = banker.host(Evening(rounds=1).round("Ann"))
    page = text_of(banker.get("/"))
    assert "Ahead: Ann" in page and "Continue" in page and "Won by" not in page
    banker.api(f"/{code}/moves", {"type": "close"})
    assert "Won by Ann" in text_of(banker.get("/"))


def test_a_game_that_never_got_going_has_no_winner(banker):
    banker.host(Evening().move("end"))
    page = text_of(banker.get("/"))
    assert "Ended before it got going" in page and "Won by" not in page
    banker.host(swept("Ann", "Bob", "Cai"))
    assert text_of(banker.get("/")).count("Won by") == 1


def test_how_to_play_tells_a_newcomer_what_they_need(player):
    page = text_of(player.get("/rules"))
    for words in ("One pack", "aloud", "Michigan, Boodle or Stops", "wins the centre"):
        assert words in page


def test_how_to_play_follows_the_game(banker, player):
    code = banker.host(Evening(**PRESETS["Michigan"], house_rules="Start from the <b>two</b>"))
    page = text_of(player.get(f"/rules?game={code}"))
    assert "Our house rules Start from the <b>two</b>" in page and "centre" not in page
    assert "wins the centre" in text_of(player.get(f"/rules?game={banker.host(Evening())}"))


def test_an_unfinished_game_comes_before_newer_ones_and_alone_shows_its_code(banker, club):
    club.play(Evening().round("Ann"), on=datetime(2026, 1, 9, 12).astimezone(UTC))
    club.play(swept("Bob", "Yuri", "Zed"), on=datetime(2026, 1, 16, 12).astimezone(UTC))
    found = re.findall(r"Code|Continue|Won by", text_of(banker.get("/")))
    assert found == ["Code", "Continue", "Won by"]
