import re
from datetime import UTC, datetime, timedelta

from tests.support.card_game import CardGame
from tests.support.club import swept
from tests.support.visitor import text_of

EIGHT = ["Ann", "Bob", "Cai", "Dev", "Eve", "Fay", "Gus", "Hal"]


def test_a_game_that_was_never_ended_shows_only_if_it_is_played_again(club, banker):
    now = datetime.now(UTC)
    march = club.play(CardGame(title="March").round("Cai"), now - timedelta(days=270))
    club.play(swept("Bob", "Ann", "Cai"), now - timedelta(days=7))
    club.play(swept("Ann", "Bob", "Cai"), now)
    live = text_of(club.page("/live"))
    assert "Top tonight, after 1 game 1st Ann" in live
    assert "Round 2" not in live
    banker.api(f"/{march}/moves", {"type": "sit_out", "player": 1})
    assert "March Round 2 of 10" in text_of(club.page("/live"))


def test_tonights_standings_leave_out_earlier_evenings(club):
    assert "No table is playing" in text_of(club.page("/live"))
    club.play(swept("Zoe", "Ann", "Cai"))
    assert "Zoe" in text_of(club.page())
    club.play(CardGame(), datetime.now(UTC))
    live = text_of(club.page("/live"))
    assert "Tonight No game has finished yet. Ann Bob Cai" in live and "Zoe" not in live


def test_four_tables_show_everyone_and_more_show_their_leaders(club):
    for _ in range(4):
        club.play(CardGame(*EIGHT), datetime.now(UTC))
    assert text_of(club.page("/live")).count("Hal 10") == 4
    club.play(CardGame(*EIGHT).round("Gus"), datetime.now(UTC))
    tables = text_of(club.page("/live")).partition("Tonight")[0]
    assert (tables.count("Hal"), tables.count("Gus")) == (0, 1)


def test_a_table_stays_through_its_face_up_deal_and_then_the_podium_comes(club, banker):
    game = club.play(CardGame(rounds=1).round("Bob"), datetime.now(UTC))
    live = text_of(club.page("/live"))
    assert "face-up deal" in live and "Top tonight" not in live
    banker.api(f"/{game}/moves", {"type": "close"})
    assert "Top tonight, after 1 game 1st Bob" in text_of(club.page("/live"))


def test_a_no_show_is_not_among_the_leaders_at_a_table(club):
    night = CardGame("Ann", "Bob", "Cai", "Eve").move("sit_out", "Eve").round("Bob")
    club.play(night, datetime.now(UTC))
    leaders = club.page("/live").text.partition('<ol class="leaders">')[2].partition("</ol>")[0]
    assert re.findall("Ann|Bob|Cai|Eve", leaders) == ["Bob", "Ann", "Cai"]
