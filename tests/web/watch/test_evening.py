"""The games of an evening are added up, and every screen shows the one list."""

import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest

from companion.web.common.services import Services
from tests.support.card_game import CardGame
from tests.support.club import Club
from tests.support.tonight import Tonight, host_games, won_by
from tests.support.visitor import text_of
from tests.web.watch.test_results import picture_of


@pytest.fixture
def codes(banker):
    return host_games(banker, won_by("Ann"), won_by("Bob"), won_by("Ann"))


def in_league(club, *games):
    codes = [club.banker.host(game) for game in games]
    for code in codes:
        club.api("PUT", f"/{club.code}/games/{code}")
    return codes


def test_every_game_of_an_evening_leads_to_one_podium_and_one_list(player, codes):
    for code in codes:
        tonight = Tonight(player, code)
        assert tonight.standings == [(1, "Ann", "Up 6"), (2, "Bob", "Level"), (3, "Cai", "Down 6")]
        assert "Ann is top after 3 games" in tonight.text and "Game 2 Bob won" in tonight.text
        assert "Settle up for games 1, 2 and 3 Cai pays Ann 60p The games" in tonight.text


def test_the_standings_give_each_persons_money_since_a_chips_worth_may_change(banker):
    _, code = host_games(banker, won_by("Ann", chip_value=5), won_by("Bob", chip_value=20))
    page = Tonight(banker, code).press("Everyone has paid").page
    assert "Ann: up 2, 1 win, −20p\n1. Bob: up 2, 1 win, +70p\n3. Cai: down 4, −50p\n" in page.text


def test_the_results_the_pictures_and_the_texts_have_the_lines_that_are_left(banker):
    _, code = host_games(banker, won_by("Ann"), won_by("Ann"))
    tonight = Tonight(banker, code).press("Paid: Bob")
    results = banker.get(f"/watch/{code}/results")
    assert "Settle up for games 1 and 2 Bob paid Ann 40p" in text_of(results)
    for page in (results, tonight.page, tonight.phone(1)):
        [panel] = picture_of(page)["panels"]
        assert panel["heading"] == "Settle up for games 1 and 2"
        assert panel["lines"] == [["Cai pays Ann", "40p"]]
    for page in (results, tonight.page, banker.get(f"/watch/{code}/standings.txt")):
        assert "Settle up for games 1 and 2:\nCai pays Ann 40p\n" in page.text
    assert len(banker.state(code)["payments"]) == 2


@pytest.mark.parametrize("page", ["", "/results", "/evening"])
def test_each_phone_has_its_own_part(player, codes, page):
    parts = ["Cai pays you 60p", "You have nothing to pay or collect", "You pay Ann 60p"]
    for me, part in enumerate(parts, start=1):
        text = text_of(player.get(f"/watch/{codes[-1]}{page}?me={me}"))
        assert f"For games 1, 2 and 3 {part}" in text


def test_a_phones_large_figure_is_its_money(player, codes):
    figures = ["Ann, you collect 60p", "Bob, you are All square", "Cai, you pay 60p"]
    for me, figure in enumerate(figures, start=1):
        assert f"{figure} Save picture" in text_of(Tonight(player, codes[-1]).phone(me))


@pytest.mark.parametrize(
    ("chip_value", "buttons"), [(10, ["Settle up", "Settle up"]), (0, ["Results", "Tonight"])]
)
def test_the_gold_button_leads_to_the_evening_if_that_adds_anything(banker, chip_value, buttons):
    code = None
    for words in buttons:
        code = banker.host(won_by("Ann", chip_value=chip_value), after=code)
        gold = banker.get(f"/bank/{code}").text.partition('class="button primary" href="')[2]
        page = "results" if words == "Results" else "evening"
        assert gold.startswith(f'/watch/{code}/{page}">{words}<')


def test_after_a_minute_on_the_podium_the_race_turns_to_the_evening(player, codes, tmp_path):
    race = f"/watch/{codes[-1]}/race"
    assert "Ann wins with 14 chips" in text_of(player.get(race))
    with closing(sqlite3.connect(tmp_path / "data" / "newmarket.db")) as connection, connection:
        connection.execute("UPDATE moves SET at = datetime(at, '-61 seconds')")
    page = text_of(player.get(race))
    assert "Ann is top after 3 games" in page and "Cai pays Ann 60p" in page


@pytest.mark.parametrize("ending", ["remove", "end"])
def test_screens_go_back_to_the_evening_if_the_next_game_comes_to_nothing(banker, codes, ending):
    new = Tonight(banker, codes[-1]).play_again()
    assert "Place your bets" in text_of(banker.get(f"/watch/{new.code}/race"))
    if ending == "remove":
        banker.post(f"/games/{new.code}/remove")
    else:
        new.move("end")
    assert "Cai pays Ann 60p" in text_of(banker.get(f"/watch/{new.code}/race"))
    assert "You pay Ann 60p" in text_of(new.phone(3))
    assert Tonight(banker, codes[-1]).join_it(3) is None


def test_only_decided_games_of_the_date_count(app, banker):
    games = Services.of(app).games
    counted, yesterday, removed, _, undecided = host_games(
        banker,
        won_by("Ann"),
        won_by("Cai"),
        won_by("Cai"),
        CardGame(chip_value=10).move("end"),
        CardGame(rounds=1, chip_value=10).round("Cai"),
    )
    games.set_date(games.find(yesterday), games.find(counted).date - timedelta(days=1))
    games.set_removed(removed, True)
    banker.host(won_by("Bob"))
    tonight = Tonight(banker, undecided)
    assert tonight.lines == ["Bob pays Ann 20p", "Cai pays Ann 20p"]
    assert "Waiting for game 2 to end. Its face-up deal is to come" in tonight.text
    assert "Cai is top after 1 game" in Tonight(banker, yesterday).text


def test_an_evening_with_no_finished_game_says_so(banker):
    assert "No game has been finished yet" in Tonight(banker, banker.host(CardGame())).text


def test_currencies_are_kept_apart_and_games_for_fun_are_left_out(banker):
    *_, last = host_games(
        banker, won_by("Ann"), won_by("Bob", chip_value=0), won_by("Cai", currency="€")
    )
    panels = picture_of(Tonight(banker, last).page)["panels"]
    assert {panel["heading"]: list(map(" ".join, panel["lines"])) for panel in panels} == {
        "Settle up for game 1": ["Bob pays Ann 20p", "Cai pays Ann 20p"],
        "Settle up for game 3": ["Ann pays Cai 20c", "Bob pays Cai 20c"],
    }


def test_the_list_says_when_it_includes_unclaimed_chips(banker):
    closed = CardGame(rounds=1, chip_value=10).round("Ann").move("close")
    _, code = host_games(banker, won_by("Ann"), closed)
    assert "This includes a share of 30p in unclaimed chips." in Tonight(banker, code).text


def test_somebody_who_never_played_has_no_place_but_is_paid_what_they_are_owed(banker):
    night = CardGame("Ann", "Bob", "Cai", "Dee", rounds=1, chip_value=10).move("sit_out", "Dee")
    night.round("Ann", QD="Ann").move("pay", "Ann", to=4, chips=4)
    tonight = Tonight(banker, banker.host(night))
    assert [name for _, name, _ in tonight.standings] == ["Ann", "Bob", "Cai"]
    assert tonight.lines == ["Bob pays Dee 20p", "Cai pays Dee 20p"]


def test_a_leagues_tables_are_one_evening_that_ranks_as_the_league_does(banker, club):
    small = CardGame("Dee", "Eve", "Fay", rounds=1, chip_value=10).count(1, Dee=20, Eve=10, Fay=0)
    first, _, last = in_league(club, won_by("Ann"), won_by("Ann"), small)
    for rank_by, top in (("wins", (1, "Ann", "2 wins")), ("chips", (1, "Dee", "Up 10"))):
        club.settings(rank_by=rank_by)
        for code in (first, last):
            standings = Tonight(banker, code).standings
            assert [name for _, name, _ in standings] == [name for name, _ in club.played]
            assert standings[0] == top
    day = Services.of(banker.app).games.find(first).date
    assert (
        f'href="/watch/{first}/evening?back={club.code}">Settle up'
        in club.page(f"?date={day}").text
    )


def test_tables_that_never_mixed_never_pay_each_other(banker, club):
    tied = CardGame("Ann", "Bob", "Cai", rounds=1, chip_value=20).round("Ann", QD="Bob")
    code, _ = in_league(club, tied, won_by("Dee", "Dee", "Eve", "Fay"))
    apart = ["Cai pays Ann 20p", "Cai pays Bob 20p", "Eve pays Dee 20p", "Fay pays Dee 20p"]
    assert Tonight(banker, code).lines == apart
    in_league(club, won_by("Cai", "Cai", "Dee", "Gus"))
    assert len(Tonight(banker, code).lines) == 3


def test_a_removed_league_still_links_its_games_and_play_again_says_it_is_gone(banker, club):
    first, _ = in_league(club, won_by("Ann"), won_by("Bob"))
    club.post("/remove")
    assert Tonight(banker, first).lines == ["Cai pays Ann 20p", "Cai pays Bob 20p"]
    assert "league, Friday club, has been removed" in text_of(banker.get(f"/new?again={first}"))


def test_a_league_started_from_a_game_begins_with_its_evening(banker, codes):
    assert f'href="/leagues?game={codes[1]}"' in banker.get(f"/games/{codes[1]}/league").text
    started = banker.post("/leagues", name="Family", game=codes[1])
    assert Club(banker, code=started.location.rpartition("/")[2]).state["games"] == codes


def test_the_form_for_a_games_date_says_what_leaves_the_evening_with_it(banker, club, codes):
    Tonight(banker, codes[-1]).press("Paid")
    form = text_of(banker.get(f"/games/{codes[-1]}/league"))
    assert "A new date takes this game out of its evening, away from 2 other games." in form
    assert "These payments go with it: Cai paid Ann 60p" in form
    one, _ = in_league(club, won_by("Ann"), won_by("Bob"))
    assert "A new date or league takes" in text_of(banker.get(f"/games/{one}/league"))


def test_a_result_a_name_or_a_payment_redraws_every_table_but_a_round_does_not(app, banker, club):
    games = Services.of(app).games
    watched, other = in_league(club, won_by("Ann"), CardGame(rounds=3, chip_value=10).round("Ann"))
    there = Tonight(banker, other)

    def redraws(change):
        before = games.find(watched).revision
        change()
        return games.find(watched).revision > before

    assert not redraws(lambda: there.round("Bob"))
    assert redraws(lambda: there.round("Bob"))
    assert redraws(lambda: there.move("rename", player=1, name="Annie"))
    assert redraws(lambda: there.make_one("Annie", "Ann"))
    assert redraws(lambda: there.press("Paid"))
    assert redraws(lambda: there.press("Undo"))
    assert redraws(lambda: club.rename("Cai", "Kai"))
    assert redraws(lambda: banker.post(f"/games/{other}/remove"))
    assert redraws(lambda: games.set_date(games.find(other), games.find(other).date.replace(2020)))


def test_only_an_evenings_first_game_is_taken_for_its_first(app, banker, club):
    [under_way] = in_league(club, CardGame().round("Ann"))
    beside_it, after_one = in_league(club, won_by("Ann"), CardGame())
    games = map(Services.of(app).games.find, (under_way, beside_it, after_one))
    assert [game.is_first_of_evening for game in games] == [True, True, False]
