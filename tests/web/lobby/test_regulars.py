"""Setting a game up in a league with no script: regulars, and names that fit two people."""

import re
from html import unescape

import pytest

from tests.support.club import Club, swept
from tests.support.evening import Evening
from tests.support.visitor import text_of, value_of

FIRST, SECOND = "John since 9 January 2026", "John since 23 January 2026"


@pytest.fixture
def two_johns(club):
    """The first has played twice, and the second once."""
    games = [club.play(swept("John", "Ann", "Cai")) for _ in range(3)]
    club.split(games[2], "John")
    return club


def boxes(reply):
    fields = re.findall(r'name="((?:player|member)_\d)" value="([^"]*)"', reply.text)
    return {name: unescape(value) for name, value in fields}


def nights_of(club, name):
    return sorted(played for member, played in club.played if member.startswith(name))


def test_each_button_fills_the_next_box_once_and_starts_nothing(two_johns, banker):
    club, fields = two_johns, {}
    for label in (FIRST, "Ann", "Ann", SECOND):
        fields = boxes(club.set_up(regular=club.regular(label), **fields))
    assert [fields[f"player_{box}"] for box in range(1, 5)] == ["John 1", "Ann", "John 2", ""]
    assert len(banker.codes()) == 3
    club.sweep(club.set_up(**fields))
    assert club.played[:2] == [("John 1", 3), ("John 2", 2)]


def test_without_a_league_the_regulars_are_recent_players(banker, club):
    banker.host(Evening("Zed", "Yuri", "Xena"))
    assert "Xena Yuri Zed" in text_of(banker.get("/new"))
    assert "Xena" not in text_of(banker.get(f"/new/regulars?league={club.code}"))


def test_a_big_league_folds_away_those_who_have_not_played_lately(club, banker):
    for table in "ABC":
        club.play(swept(*(f"{table}{seat}" for seat in range(8))))
    assert "C6 C7 8 more A0 A1" in text_of(banker.get(f"/new?league={club.code}"))


def test_a_typed_name_that_fits_two_members_asks_which(two_johns, banker):
    club = two_johns
    asked = club.set_up("Ann", "JOHN", "Cai", title="Kept")
    assert (asked.status_code, value_of(asked, "title"), len(banker.codes())) == (422, "Kept", 3)
    assert "Which is this? John, since 9 January 2026 Last on 16 January 2026, with Ann" in text_of(
        asked
    )
    first, second, new = re.findall(r'type="radio" name="member_2" value="(.*?)"', asked.text)
    for answer, nights in ((second, [2, 2]), (first, [2, 3]), (new, [1, 2, 3])):
        club.sweep(club.set_up("Ann", ("John", answer), "Cai"))
        assert nights_of(club, "John") == nights


def test_with_one_john_seated_a_typed_john_is_the_other(two_johns):
    club = two_johns
    club.sweep(club.set_up(("John B", club.regular(FIRST)), "John", "Cai"))
    assert club.played[:2] == [("John B", 3), ("John", 2)]


def test_a_box_that_is_typed_over_is_no_longer_that_regular(club):
    club.play(swept("Ann", "Bob", "Cai"))
    club.sweep(club.set_up(("Anna", club.regular("Ann")), ("Bob S", club.regular("Bob")), "Cai"))
    assert dict(club.played) == {"Ann": 1, "Anna": 1, "Bob S": 2, "Cai": 2}


def test_a_regular_of_another_league_settles_nothing(two_johns, banker):
    family = Club(banker, "Family")
    family.play(swept("John", "Dev", "Eve"))
    assert two_johns.set_up(("John", family.regular("John")), "Ann", "Cai").status_code == 422


def test_a_night_goes_with_its_spelling_when_a_join_is_taken_back(club):
    for name in ("Bob", "Bobby"):
        club.play(swept(name, "Ann", "Cai"))
    club.join("Bob", "Bobby")
    club.sweep(club.set_up(("Bobby", club.regular("Bob")), "Ann", "Cai"))
    club.take_back()
    assert club.played[:2] == [("Bobby", 2), ("Bob", 1)]


def test_play_again_keeps_the_league_and_the_members(two_johns, banker):
    club = two_johns
    game = club.sweep(club.set_up("Ann", ("John", club.regular(SECOND)), "Cai"))
    form = banker.get(f"/new?again={game}")
    assert re.search(rf'value="{club.code}"[^>]*selected', form.text)
    again = club.sweep(club.set_up(again=game, **boxes(form)))
    assert club.state["games"][-1] == again and nights_of(club, "John") == [2, 3]


def test_a_latecomer_is_asked_too_and_an_undone_join_forgets_the_answer(two_johns, banker):
    club = two_johns
    game, second = club.play(Evening("Ann", "Bob", "Cai", rounds=1)), club.ids("John")[1]
    asked = banker.send(game, "/join", name="John")
    assert "Which is this?" in text_of(asked) and banker.state(game)["version"] == 0
    banker.send(game, "/join", name="John", member=second)
    club.sweep(game)
    assert nights_of(club, "John") == [2, 2]
    for _ in range(5):
        banker.api(f"/{game}/moves", {"type": "undo"})
    banker.api(f"/{game}/moves", {"type": "join", "name": "Dev"})
    club.sweep(game)
    assert (nights_of(club, "John"), nights_of(club, "Dev")) == ([1, 2], [1])


def test_a_form_sent_twice_is_one_night(club):
    replies = [club.set_up("Ann", "Bob", "Cai", token="once") for _ in range(2)]
    assert replies[0].location == replies[1].location and len(club.state["games"]) == 1


def test_a_league_removed_since_the_form_was_opened_loses_nothing_typed(club, banker):
    club.post("/remove")
    refused = club.set_up("Ann", "Bob", "Cai")
    assert "has been removed" in text_of(refused) and value_of(refused, "player_3") == "Cai"
    assert banker.codes() == []


UNTELLABLE = [("Ann\u200b", "same name"), ("\u3164", "can be seen"), ("\u2800", "can be seen")]


@pytest.mark.parametrize(("name", "why"), UNTELLABLE)
def test_every_form_refuses_a_name_that_cannot_be_told_apart(club, banker, night, name, why):
    assert re.search(f'id="player_2-problem">[^<]*{why}', club.set_up("Ann", name, "Cai").text)
    code = banker.host(night)
    for sheet in ("/join", "/players/2/rename"):
        assert re.search(f'id="name-problem">[^<]*{why}', banker.send(code, sheet, name=name).text)
    assert banker.send(code, "/players/1/rename", name="ANN").status_code == 303
    assert [*banker.chips(code)] == ["ANN", "Bob", "Cai"]


def test_a_log_with_such_names_still_opens(banker):
    names = ["Ann", "Ann\u200b", "\u3164", "O'Dea"]
    code = banker.host(Evening(*names).move("join", name="O’Dea"))
    assert [*banker.chips(code)] == [*names, "O’Dea"]
    assert banker.get(f"/watch/{code}").status_code == 200


def test_a_typed_name_that_is_playing_at_another_table_is_questioned(club):
    first = club.set_up("John", "Ann", "Bob")
    asked = club.set_up("John", "Cai", "Dev")
    assert "John is playing at another table" in text_of(asked)
    second = club.set_up(("John", "new"), "Cai", "Dev")
    for game in (first, second):
        club.sweep(game)
    assert club.played.count(("John", 1)) == 2


def test_a_league_is_set_up_as_it_last_played(club, banker):
    club.play(swept("Ann", "Bob", "Cai", starting_chips=25, title="Table 2"))
    page = banker.get(f"/new?league={club.code}")
    assert [value_of(page, name) for name in ("starting_chips", "title")] == ["25", ""]
