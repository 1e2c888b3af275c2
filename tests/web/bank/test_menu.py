import re

import pytest

from tests.support.card_game import CardGame
from tests.support.visitor import text_of


def sheet(banker, code, name):
    """Return the words of each choice on a sheet, and the whole of its text."""
    reply = banker.get(f"/bank/{code}/{name}")
    html = reply.text.partition('id="sheet-fields"')[2]
    choices = re.findall(r'<(?:button|a)\b[^>]*class="button[^>]*>\s*<span>([^<]*)', html)
    return [choice.strip() for choice in choices], text_of(reply)


@pytest.mark.parametrize(
    ("night", "first_two"),
    [
        (CardGame(), ["Add a player", "Finish…"]),
        (CardGame(rounds=1).round("Ann"), ["One more round", "Play again"]),
    ],
)
def test_the_menu_has_nine_choices(banker, night, first_two):
    choices, _ = sheet(banker, banker.host(night), "menu")
    always = [
        "Settings",
        "Fix the chip counts",
        "History",
        "Show on a big screen",
        "How to play",
        "All games",
        "Remove this game",
    ]
    assert choices == first_two + always


def test_play_again_says_first_that_it_would_settle_the_last_question(banker):
    _, text = sheet(banker, banker.host(CardGame(rounds=1).round("Ann")), "menu")
    assert "Play again Leaves the 3 chips on the horses unclaimed" in text


def test_finish_says_what_each_way_to_stop_does(banker, night):
    code = banker.host(night.bets(Ann="AH", Bob="AH", Cai="AH").deal())
    choices, text = sheet(banker, code, "finish")
    assert choices == ["Make this the last round", "Stop this hand", "End game"]
    assert "Round 1 is played out" in text and "the centre stays for the next round" in text
    assert "This hand is stopped first" in text


def test_the_big_screen_sheet_gives_the_races_address(app, banker, night):
    app.config["PUBLIC_URL"] = "https://cards.test"
    code = banker.host(night)
    assert f"https://cards.test/watch/{code}/race" in sheet(banker, code, "big-screen")[1]
