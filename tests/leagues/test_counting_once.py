"""A league counts a game once it is decided, and counts it only once."""

from datetime import UTC, datetime, timedelta

from tests.support.card_game import CardGame
from tests.support.club import swept
from tests.support.visitor import text_of

AS_PLAYED = "Date,Game,Ann,Bob,Cai\n2026-01-09,Any title,4,-2,-2\n"


def with_chips_left():
    return CardGame(rounds=1, chip_value=10).round("Ann")


def test_no_league_or_file_has_a_winner_or_a_debt_until_the_face_up_deal(banker, club):
    game = club.play(with_chips_left(), on=datetime.now(UTC) - timedelta(hours=11))

    def heading():
        return banker.get(f"/watch/{game}/standings.csv").text.splitlines()[0]

    assert (club.played, heading().split(",")[-1]) == ([], "Status")
    assert "A face-up deal to come" in club.page().text
    assert banker.get("/league.csv").text.count("\n") == 1
    banker.api(f"/{game}/moves", {"type": "horse", "player": 2, "horse": "QD"})
    assert [member["name"] for member in club.state["members"] if member["won"]] == ["Ann", "Bob"]
    assert heading().split(",")[-1] == "Owed"


def test_time_alone_decides_a_stored_game(banker, club, monkeypatch):
    game = club.play(with_chips_left(), on=datetime.now(UTC))
    assert club.played == []
    later = datetime.now(UTC) + timedelta(hours=12, seconds=1)
    for module in ("games", "summary"):
        monkeypatch.setattr(f"companion.storage.{module}.now", lambda: later)
    assert club.state["members"][0]["name"] == "Ann"
    assert "Ann wins" in text_of(banker.get(f"/watch/{game}/results"))


def test_a_result_stops_counting_when_the_game_itself_is_added(banker, club):
    club.paste(AS_PLAYED)
    game = club.play(swept("Ann", "Bob", "Cai"))
    assert club.played == [("Ann", 1), ("Bob", 1), ("Cai", 1)]
    page = club.page(f"/results/{club.past_results()[0]}")
    assert "does not count" in page.text and f"/watch/{game}/results" in page.text
    banker.post(f"/games/{game}/remove")
    assert club.played == [("Ann", 1), ("Bob", 1), ("Cai", 1)]


def test_two_games_that_ended_alike_are_matched_one_for_one(club):
    club.paste(AS_PLAYED)
    club.paste(AS_PLAYED + "2026-01-09,The next,4,-2,-2", total_1="game")
    assert ("Ann", 2) in club.played
    club.play(swept("Ann", "Bob", "Cai"))
    assert ("Ann", 2) in club.played


def test_a_result_that_was_pasted_again_while_removed_counts_once_when_it_is_back(club):
    club.paste(AS_PLAYED)
    [first] = club.past_results()
    club.post("/results/remove", code=first[:-1] + "0")  # The code of its whole paste.
    club.paste(AS_PLAYED)
    club.post(f"/results/{first}/restore")
    assert len(club.past_results()) == 2 and ("Ann", 1) in club.played
