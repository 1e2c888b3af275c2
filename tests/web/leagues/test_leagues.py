"""Named leagues: the API, the banker's forms, and what a member's phone is shown."""

import io
import re
from datetime import UTC, datetime

import pytest

from tests.support.card_game import CardGame
from tests.support.club import Club, swept, table_in
from tests.support.forms import fields_of
from tests.support.visitor import text_of, value_of


def test_the_api_starts_a_league_and_anyone_with_its_code_reads_it(club, player):
    finished, playing = club.play(swept("Ann", "Bob", "Cai")), club.play(CardGame("Dev", "E", "F"))
    typed = f"{club.code[:5]}-{club.code[5:]}".lower().replace("0", "o")
    assert player.get(f"/api/leagues/{typed}").json == {
        "code": club.code,
        "name": "Friday club",
        "games": [finished, playing],
        "members": [
            {"place": 1, "name": "Ann", "played": 1, "won": 1, "net": 4, "best": 4},
            {"place": 2, "name": "Bob", "played": 1, "won": 0, "net": -2, "best": -2},
            {"place": 2, "name": "Cai", "played": 1, "won": 0, "net": -2, "best": -2},
        ],
    }


@pytest.mark.parametrize(
    "body",
    [{}, [], *({"name": n} for n in ("", " ", "\u3164", "x" * 61, 7)), {"name": "A", "code": "B"}],
)
def test_a_league_needs_a_name_and_nothing_else(club, body):
    reply = club.api("POST", "", body)
    assert (reply.status_code, reply.json["error"][-1]) == (422, ".")


def test_a_game_is_in_one_league_at_most_and_either_request_may_be_repeated(club, banker):
    game, other = club.play(swept("Ann", "Bob", "Cai")), Club(banker, "Family")
    for _ in range(2):
        assert other.api("PUT", f"/{other.code}/games/{game}").json["games"] == [game]
    assert club.api("DELETE", f"/{club.code}/games/{game}").json["games"] == []
    assert other.state["games"] == [game]
    for _ in range(2):
        assert other.api("DELETE", f"/{other.code}/games/{game}").json["members"] == []


def test_unknown_codes_are_not_found(club, night):
    game = club.play(night)
    assert "no league" in club.api("PUT", f"/{'0' * 10}/games/{game}").json["error"]
    assert "no game" in club.api("PUT", f"/{club.code}/games/000000").json["error"]
    assert club.banker.get(f"/leagues/{game}").status_code == 404
    assert club.page("/members/0123456789").location == club.path


def test_the_cookie_cannot_change_a_league_through_the_api(club, banker, night):
    game = club.play(night)
    assert banker.client.delete(f"/api/leagues/{club.code}/games/{game}").status_code == 401
    assert banker.client.post("/api/leagues", json={"name": "Mine"}).status_code == 401


def test_a_games_code_does_not_lead_to_its_league(club, banker, player):
    game = club.play(swept("Ann", "Bob", "Cai"))
    pages = ("", "/history", "/results", "/record.json", "/standings.txt")
    for path in (*(f"/watch/{game}{page}" for page in pages), f"/api/games/{game}"):
        assert not re.search(f"{club.code}|Friday", player.get(path).text), path
    assert f'href="{club.path}"' in banker.get(f"/watch/{game}/results").text


def test_the_table_and_the_csv_by_year(club, player):
    club.play(swept("Ann", "Bob", "Cai"), datetime(2025, 6, 1, tzinfo=UTC))
    club.play(swept("Bob", "ANN", "Cai", "=Dev"), datetime(2026, 6, 1, tzinfo=UTC))
    assert table_in(player.get(club.path))[:2] == ["1 Bob 2 1 up 4", "2 Ann 2 1 up 2"]
    last_year = player.get(f"{club.path}?year=2025")
    assert table_in(last_year)[0] == "1 Ann 1 1 up 4" and "June 2026" not in last_year.text
    assert "June 2026" in player.get(f"{club.path}?year=2026").text
    file = player.get(f"{club.path}/standings.csv?year=2026")
    assert "Friday-club-league-2026.csv" in file.headers["Content-Disposition"]
    assert file.data.decode("utf-8-sig").splitlines()[:3] == [
        "Place,Player,Games played,Games won,Net chips,Best game,Money",
        *("1,Bob,1,1,6,6,", "2,'=Dev,1,0,-2,-2,"),
    ]
    assert "must be a number" in text_of(player.get(f"{club.path}?year=last"))


def test_the_table_follows_a_game_that_is_reopened_or_corrected(club, banker):
    game = club.play(swept("Ann", "Bob", "Cai"))
    banker.api(f"/{game}/moves", {"type": "undo"})
    assert club.played == []
    banker.api(f"/{game}/moves", {"type": "redo"})
    banker.api(f"/{game}/moves", {"type": "correct", "round": 1, "winner": 2, "horses": {"QD": 2}})
    assert table_in(club.page())[0] == "1 Bob 1 1 up 4"


def test_a_form_that_is_sent_twice_starts_one_league_but_two_may_share_a_name(banker):
    form = fields_of(banker.get("/leagues")) | {"name": "Pub"}
    first, again, renamed, namesake = (
        banker.post("/leagues", **form | changed).location
        for changed in ({}, {}, {"name": "Club"}, {"code": ""})
    )
    assert first == again and len({first, renamed, namesake}) == 3
    refused = banker.post("/leagues", name="x" * 61)
    assert (refused.status_code, value_of(refused, "name")) == (422, "x" * 61)


def test_a_rename_keeps_the_link_and_who_is_who(club, banker):
    for name in ("Bob", "Bobby"):
        club.play(swept(name, "Ann", "Cai"))
    club.merge("Bob", "Bobby")
    club.post("/manage", name="Saturday club")
    assert (club.state["name"], club.played[0]) == ("Saturday club", ("Bob", 2))


def test_the_banker_moves_games_in_and_out(club, banker):
    other = Club(banker, "Family")
    theirs, loose = other.play(swept("Ann", "Bob", "Cai")), banker.host(swept("D", "E", "F"))
    assert "now in Family" in text_of(club.page("/games"))
    added = club.post("/games", game=[theirs, loose, "000000"])
    assert "Added 2 games." in text_of(banker.get(added.location))
    assert ({*club.state["games"]}, other.state["games"]) == ({theirs, loose}, [])
    assert "no other games" in text_of(club.page("/games"))
    banker.post(f"/games/{theirs}/league", league=other.code)
    banker.post(f"/games/{loose}/league", league="")
    assert (club.state["games"], other.state["games"]) == ([], [theirs])


def test_every_other_game_can_be_ticked_on_one_page(club, banker):
    other = Club(banker, "Family")
    games = [other.play(CardGame()) for _ in range(26)]
    assert re.findall(r'name="game" value="(\w+)"', club.page("/games").text) == games[::-1]


@pytest.mark.parametrize("name", ["None", "{{7*7}} =1+1", '<i>Noël</i> / "25" & 除夕', "دانا"])
def test_a_leagues_name_is_text_wherever_it_appears(banker, name):
    club = Club(banker, name)
    game = club.play(swept("Ann", "Bob", "Cai"))
    own = ("", "/live", "/manage", "/games", "/results", club.member("Ann"))
    others = ("/leagues", "/new", f"/games/{game}/league", f"/watch/{game}/results")
    for path in (*(club.path + rest for rest in own), *others):
        assert name in text_of(banker.get(path)), path
    assert club.page("/standings.csv").status_code == 200
    club.post("/remove")
    assert name in text_of(banker.get("/leagues"))


def test_a_members_page_has_their_records(club, player):
    night = CardGame(rounds=3).round("Bob", "KC").round("Bob", "KC", KC="Ann")
    club.play(night.round("Ann", "AH", AH="Cai"))
    club.play(swept("Bob", "Ann", "Cai"))
    club.play(swept("Ann", "Bob", "Cai", "Dev", staking="one_horse").move("undo"))
    page = player.get(club.path + club.member("Ann"))
    assert "2nd of 3 in Friday club." in text_of(page)
    assert (
        "Games played 2 Games won 1 Win rate 50% Chips up 1 Average up 0.5 chips a game "
        "Best game up 3 9 January 2026 Biggest pot 6 9 January 2026"
    ) in text_of(page)
    assert "Bob’s table Down 2 9 January 2026 · Ann’s table Won, up 3" in text_of(page)
    heights = [float(point.split(",")[1]) for point in value_in(page, "points").split()]
    assert heights[1] < heights[2] < heights[0] and page.text.count("<rect") == 2


def test_a_games_winner_is_spelt_as_in_the_table(club):
    club.play(swept("ann", "Bob", "Cai"))
    club.play(swept("Bob", "Ann", "Cai"))
    assert "Won by Ann" in text_of(club.page())


def value_in(page, attribute):
    return re.search(rf'{attribute}="([^"]*)"', page.text)[1]


def test_importing_a_removed_game_offers_it_back(club, banker, player):
    game = club.play(swept("Ann", "Bob", "Cai"))
    record = banker.get(f"/watch/{game}/record.json").data
    banker.post(f"/games/{game}/remove")
    assert club.state["games"] == []
    report = banker.post("/import", record=(io.BytesIO(record), "a.json"))
    page = banker.get(report.location)
    assert "Bring it back" in text_of(page)
    assert "Bring it back" not in text_of(player.get(f"/watch/{game}/results"))
    banker.post(re.search(r'id="restore" method="post" action="([^"]*)"', page.text)[1])
    assert club.state["games"] == [game]
