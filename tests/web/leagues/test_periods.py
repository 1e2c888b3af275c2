"""Evenings, seasons, ranking, money, and the table that goes home."""

import re
from datetime import UTC, datetime

from tests.support.card_game import CardGame
from tests.support.club import swept, table_in
from tests.support.visitor import text_of, value_of


def noon(year, month, day):
    return datetime(year, month, day, 12, tzinfo=UTC).replace(tzinfo=None).astimezone()


def lines(reply):
    return reply.data.decode("utf-8-sig").splitlines()


def test_a_season_runs_from_the_month_that_the_banker_chose(club):
    for winner, day in (("Ann", (2025, 8, 31)), ("Bob", (2025, 9, 1)), ("Bob", (2026, 5, 8))):
        club.play(swept(winner, "Cai", "Dev"), noon(*day))
    assert "Seasons All time 2026 2025 Evenings 8 May 2026" in text_of(club.page())
    club.settings(season_starts=9)
    season = club.page("?year=2025")
    assert "Showing: 2025–26 Seasons All time 2025–26 2024–25" in text_of(season)
    assert "Bob is top with 2 wins" in text_of(season) and "August" not in text_of(season)
    assert "31 August 2025" in text_of(club.page("?year=2024"))


def test_an_evening_narrows_the_page_and_both_files(club):
    club.play(swept("Cai", "Ann", "Bob"), noon(2026, 12, 19))
    for players in (["Ann", "Bob", "Cai"], ["Dev", "Eve", "Fay", "Gus"]):
        club.play(swept(*players, title="Charity"), noon(2026, 12, 26))
    page = text_of(club.page("?date=2026-12-26"))
    assert "Dev is top with 1 win" in page and "2 games, ranked" in page
    assert "Games 26 December 2026 Charity Won by Ann" in page
    assert lines(club.page("/standings.csv?date=2026-12-26"))[2] == "2,Ann,1,1,4,4,"
    games = club.page("/games.csv?date=2026-12-26")
    assert "Friday-club-games-2026-12-26.csv" in games.headers["Content-Disposition"]
    assert lines(games)[:2] == [
        "Date,Game,Player,Place,Net chips,Money",
        "2026-12-26,Charity,Ann,1,4,",
    ]
    assert lines(games)[4] == "2026-12-26,Charity (2),Dev,1,6,"
    assert "The date must be" in text_of(club.page("?date=Boxing+Day"))


def test_an_evening_has_no_winner_while_a_table_is_playing(club):
    now = datetime.now(UTC)
    club.play(swept("Ann", "Bob", "Cai"), now)
    club.play(CardGame("Dev", "Eve", "Fay").round("Dev"), now)
    day = lines(club.page("/games.csv"))[1][:10]
    assert "Ann is top with 1 win" in text_of(club.page(f"?date={day}"))


def test_a_league_can_be_ranked_by_chips(club):
    club.paste("Date,Ann,Bob,Cai\n2024-03-04,2,1,-3\n2024-03-11,-13,4,9")
    assert [name for name, _ in club.played] == ["Cai", "Ann", "Bob"]
    club.settings(rank_by="chips")
    assert [name for name, _ in club.played] == ["Cai", "Bob", "Ann"]
    page = text_of(club.page())
    assert "Cai is top, up 6" in page and "2 games, ranked by chips" in page
    for wrong in ({"rank_by": "luck"}, {"season_starts": 13}):
        assert club.settings(**wrong).status_code == 422


def test_members_who_are_level_on_chips_are_parted_by_their_wins(club):
    club.play(swept("Zoe", "Ann", "Bob"))
    for _ in range(3):
        club.play(swept("Cai", "Zoe", "Bob"))
    club.settings(rank_by="chips")
    assert table_in(club.page())[1:3] == ["2 Zoe 4 1 down 2", "3 Ann 1 0 down 2"]


def test_money_is_totalled_only_in_one_currency(club):
    club.play(swept("Ann", "Bob", "Cai", chip_value=50), noon(2025, 6, 1))
    club.play(swept("Bob", "Ann", "Cai"), noon(2025, 6, 8))
    club.play(swept("Ann", "Bob", "Cai", chip_value=5, currency="€"), noon(2026, 6, 1))
    assert table_in(club.page("?year=2025"))[:2] == [
        "1 Ann 2 1 up 2 +£2.00",
        "1 Bob 2 1 up 2 −£1.00",
    ]
    assert table_in(club.page())[0] == "1 Ann 3 2 up 6"
    assert lines(club.page("/games.csv"))[2] == "2025-06-01,Game 1,Bob,2,-2,-1.00"
    member = text_of(club.page(club.member("Ann") + "?year=2025"))
    assert "Win rate 50% Chips up 2 Average up 1.0 chips a game Money +£2.00" in member
    assert (
        "Friday club · 2025 · 2 games (1 for money)\nAnn and Bob are top with 1 win.\n\n"
        "1. Ann: 1 win · up 2 · +£2.00\n"
    ) in club.page("?year=2025").text


def test_a_games_date_can_be_corrected(club, banker):
    game = club.play(swept("Ann", "Bob", "Cai"), noon(1970, 6, 1))
    form = f"/games/{game}/league"
    assert value_of(banker.get(form), "date") == "1970-06-01"
    refused = banker.post(form, league="", date="31/12/2025")
    assert refused.status_code == 422 and club.state["games"] == [game]
    banker.post(form, league=club.code, date="2025-12-31")
    assert table_in(club.page("?year=2025"))[0] == "1 Ann 1 1 up 4"
    assert "31 December 2025" in text_of(banker.get(f"/watch/{game}/results"))


def test_the_member_in_twenty_first_place_is_told_so(club):
    rows = "".join(f"2024-03-04,{net // 11},P{net},{net}\n" for net in range(22))
    club.paste(f"Date,Game,Player,Net\n{rows}", sums="right")
    assert "21st of 22" in text_of(club.page(club.member("P1")))


def test_somebody_who_never_played_is_no_member(club):
    game = CardGame("Ann", "Bob", "Cai", "Gus", rounds=1).move("sit_out", "Gus")
    club.play(game.bets(Ann="QD", Bob="QD", Cai="QD").deal().went_out("Ann").move("close"))
    assert [name for name, _ in club.played] == ["Ann", "Bob", "Cai"]
    assert re.findall("Ann|Bob|Cai|Gus", club.page("/games.csv").text) == ["Ann", "Bob", "Cai"]
