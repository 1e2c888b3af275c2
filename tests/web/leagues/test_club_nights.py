"""What carries from one of a league's games to the next, and what its pages say between them."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from threading import Barrier

import pytest

from companion.evening.aliases import Alias, Aliases
from companion.leagues.alias_changes import AliasChange
from companion.rules.errors import Refusal
from companion.web.common.services import Services
from tests.support.card_game import CardGame
from tests.support.club import Club, swept, table_in
from tests.support.forms import fields_of
from tests.support.visitor import text_of, value_of


def test_play_again_copies_the_aliases_of_that_game(club, banker):
    game = club.play(swept("John", "Ann", "Cai"))
    club.reassign(game, "John", "John B")
    form = banker.get(f"/new?again={game}")
    assert value_of(form, "player_1") == "John" and "Counts for John B" in text_of(form)
    club.sweep(banker.post("/new", **fields_of(form)))
    club.sweep(club.set_up("John", "Ann", "Cai"))
    assert dict(club.played) == {"John B": 2, "John": 1, "Ann": 3, "Cai": 3}


def test_a_new_game_has_the_chip_value_that_the_last_was_given_part_way(club, banker):
    club.play(CardGame().round("Ann").move("change", chip_value=20))
    form = fields_of(banker.get(f"/new?league={club.code}"))
    game = banker.post("/new", **form | {f"player_{n}": f"P{n}" for n in (1, 2, 3)})
    started = Services.of(banker.app).games
    assert started.find(game.location.rpartition("/")[2]).log.setup.chip_value == 20


def test_every_list_tells_leagues_of_one_name_apart(club, banker):
    game = club.play(swept("Ann", "Bob", "Cai"))
    Club(banker, "Friday club")
    for path in ("/leagues", "/new", f"/games/{game}/league"):
        page = text_of(banker.get(path))
        assert "1 game, to 9 January 2026" in page and "0 games" in page


def test_a_false_start_does_not_stand_in_the_way_of_a_merge(club, banker):
    club.play(CardGame("Bob", "Bobby", "Ann").move("end"))
    for name in ("Bob", "Bobby"):
        club.play(swept(name, "Ann", "Cai"))
    assert club.merge("Bob", "Bobby").status_code == 303
    assert club.played[0] == ("Bob", 2)
    assert club.page(club.member("Bobby")).location.endswith(club.member("Bob"))


def test_a_merge_takes_in_a_game_where_the_other_name_was_seated_but_never_played(club):
    club.play(
        CardGame("Bob", "Bobby", "Ann", rounds=1).move("sit_out", "Bob").round("Bobby", QD="Bobby")
    )
    club.play(swept("Bob", "Ann", "Cai"))
    assert club.merge("Bobby", "Bob").status_code == 303
    assert sorted(played for _, played in club.played) == [1, 2, 2]


def test_of_two_opposite_merges_at_once_one_is_refused(club, banker):
    leagues, together = Services.of(banker.app).leagues, Barrier(2, timeout=10)
    league = leagues.find(club.code)

    def is_stored(alias):
        together.wait()
        try:
            leagues.change_aliases(league, AliasChange(add=(alias,)))
        except Refusal:
            return False
        return True

    with ThreadPoolExecutor(2) as screens:
        for n in range(25):
            opposites = Alias(f"Al {n}", f"Bert {n}"), Alias(f"bert {n}", f"al {n}")
            assert sorted(screens.map(is_stored, opposites)) == [False, True]
    assert len(list(leagues.aliases(league))) == 25


def test_a_long_chain_of_aliases_is_walked_once(monkeypatch):
    aliases = Aliases(Alias(f"P{n}", f"P{n + 1}") for n in range(500))
    steps, get = [], aliases.get
    monkeypatch.setattr(aliases, "get", lambda name: steps.append(name) or get(name))
    assert {aliases.follow(f"P{n}") for n in range(500)} == {"P500"}
    assert len(steps) < 1500


@pytest.mark.parametrize(
    ("typed", "spelt"), [("mcdee", "McDee"), ("MCDEE", "McDee"), ("Mcdee", "Mcdee")]
)
def test_a_hasty_spelling_changes_no_members_name(club, typed, spelt):
    club.play(swept("McDee", "Bob", "Cai"))
    club.play(swept(typed, "Bob", "Cai"))
    assert club.played[0] == (spelt, 2)
    assert table_in(club.page("?date=2026-01-16"))[0].startswith(f"1 {spelt} ")
    assert spelt in text_of(club.page("/live"))


def test_money_is_in_the_file_until_currencies_differ_and_then_the_page_says_why(club):
    club.play(swept("Ann", "Bob", "Cai", chip_value=10))
    assert club.page("/standings.csv").text.splitlines()[1:3] == [
        "1,Ann,1,1,4,4,0.40",
        "2,Bob,1,0,-2,-2,-0.20",
    ]
    club.play(swept("Ann", "Bob", "Cai", chip_value=10, currency="€"))
    assert club.page("/standings.csv").text.splitlines()[1] == "1,Ann,2,2,8,4,"
    assert "in different currencies: £, €." in text_of(club.page())


def test_the_boards_menu_and_the_results_lead_to_the_league(club, banker):
    game = club.play(swept("Ann", "Bob", "Cai"))
    for path in (f"/bank/{game}/menu", f"/watch/{game}/results"):
        assert f'href="{club.path}"' in banker.get(path).text


def test_setup_and_add_a_player_know_the_names_of_todays_past_results(club, banker):
    club.paste("Date,Ivy,Joe\n2024-03-04,5,-5")
    game = club.play(CardGame())
    form = banker.post("/new/redraw", league=club.code, player_1="Ivy", player_2="Kit")
    assert text_of(form).count("New to the league") == 1
    assert '<option value="Joe">' in banker.get(f"/bank/{game}/join").text
    assert "New to" in banker.get(f"/games/{game}/league/note?name=Kit").text
    club.paste("Date,Ivy,Kit\n2024-03-11,5,-5")
    assert text_of(banker.get(f"/games/{game}/league/note?name=Kit")) == ""
    club.post("/results/remove", code=club.past_results()[0])
    assert "New to" in banker.get(f"/games/{game}/league/note?name=Kit").text


def test_many_joint_leaders_share_the_top_step(club):
    for table in range(8):
        club.play(swept(f"A{table}", f"B{table}", f"C{table}"), datetime.now(UTC))
    podium = text_of(club.page("/live")).partition("Top tonight, after 8 games")[2]
    assert "A4 1 win up 4 3 others 1 win" in podium


def test_an_earlier_evenings_podium_has_its_date(club):
    club.play(swept("Ann", "Bob", "Cai"))
    assert "Top on 9 January 2026, after 1 game" in text_of(club.page("/live"))
