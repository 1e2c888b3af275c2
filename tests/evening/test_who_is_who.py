"""One person stays one person all evening: in the list, in their silks and on their phone."""

import re

import pytest

from companion.web.common.services import Services
from tests.support.card_game import CardGame
from tests.support.club import swept
from tests.support.forms import fields_of
from tests.support.tonight import Tonight, host_games, won_by
from tests.support.visitor import text_of


@pytest.fixture
def first(banker):
    """Jhon and Cai each owe Ann 20p."""
    return Tonight(banker, banker.host(won_by("Ann", "Ann", "Jhon", "Cai")))


def names(tonight):
    return sorted(name for _, name, _ in tonight.standings)


def silks(tonight):
    """The set that each player wears on the board."""
    board = tonight.banker.get(f"/bank/{tonight.code}").text
    found = re.findall(r'#silks-(\d+)"/></svg>\s*<bdi class="who"[^>]*>(\w+)', board)
    return {name: int(number) for number, name in found}


def test_a_name_is_one_person_in_any_seat_or_case(banker):
    _, last = host_games(banker, won_by("Ann"), won_by("bob", "bob", "Cai", "ANN"))
    assert Tonight(banker, last).lines == ["Cai pays Ann 20p", "Cai pays Bob 20p"]


def test_a_rename_is_asked_about_only_if_it_could_split_somebody(first):
    assert first.rename(3, "Kai").status_code == 303
    second = first.play_again("Ann", "Jhon", "", "Dee")
    asked = second.rename(2, "John")
    assert asked.status_code == 422 and "Same person Somebody else" in text_of(asked)
    assert "Jhon" in second.banker.chips(second.code)
    typing = f"/bank/{second.code}/players/2/rename?buttons"
    for name, buttons in ("John", "Somebody else"), ("Kai", "Rename"), ("JHON", "Rename"):
        assert text_of(second.banker.post(typing, name=name)).endswith(buttons)
    assert second.rename(3, "Di").status_code == 303


def test_same_person_mends_a_typo_in_every_game_and_undo_cannot_split_them(first, banker):
    second = first.press("Paid: Jhon").play_again()
    second.rename(2, "John", same="yes")
    assert first.lines == ["John paid Ann 20p", "Cai pays Ann 20p"]
    assert "Jhon" in banker.chips(first.code)
    second.move("undo").round("Jhon")
    assert names(second) == ["Ann", "Cai", "John"]
    assert "John" in text_of(banker.get("/league")) and "Jhon" not in text_of(banker.get("/league"))
    assert re.findall(r'name="regular" value="(\w+)"', banker.get("/new").text) == names(second)
    assert "Cai pays you 40p" in text_of(first.phone(2))


def test_somebody_else_takes_the_chair_but_not_the_debt_or_the_payment(first):
    second = first.play_again().press("Paid: Jhon")
    second.rename(2, "Eve", same="no")
    assert names(second.round("Ann")) == ["Ann", "Cai", "Eve", "Jhon"]
    assert second.left == ["Cai pays Ann 40p", "Eve pays Ann 20p"]


def test_a_refused_rename_stores_no_alias(first, banker):
    second = first.play_again()
    banker.post(f"/games/{second.code}/remove")
    second.rename(2, "John", same="yes")
    assert names(first) == ["Ann", "Cai", "Jhon"]


def test_a_member_with_games_on_other_dates_stays_that_member(club, banker):
    club.play(swept("Dad", "Ann", "Cai"))
    first = Tonight(banker, club.sweep(club.set_up("Dad", "Ann", "Cai")))
    second = first.play_again()
    second.rename(1, "Daddy", same="yes")
    third = second.round("Ann").play_again().round("Ann")
    assert names(third) == ["Ann", "Cai", "Dad"] and ("Dad", 4) in club.played
    fourth = third.play_again()
    refused = banker.send(fourth.code, "/join", name="Dad")
    assert "Dad and Daddy are the same person" in text_of(refused)
    assert f'href="/bank/{fourth.code}/names">Fix a name' in refused.text
    fourth.take_back()
    assert banker.send(fourth.code, "/join", name="Dad").status_code == 303


def test_play_again_asks_about_a_new_name_in_an_old_box_and_start_waits(first, banker):
    form = first.again_form("Ann", "John", "Cai", "Dee")
    asked = banker.post("/new", **form)
    assert asked.status_code == 422 and len(banker.codes()) == 1
    assert set(re.findall(r"Is \w+ the same person as \w+", text_of(asked))) == {
        "Is John the same person as Jhon"
    }
    assert not [field for field in fields_of(asked) if field.startswith("same_")]
    moved_round = banker.post("/new", **first.again_form("Ann", "Dee", "Cai", "Jhon"))
    assert moved_round.status_code == 303


@pytest.mark.parametrize(
    ("same", "people", "next_seat"), [("yes", ["John"], True), ("no", ["Jhon", "John"], False)]
)
def test_play_again_acts_on_the_answer(first, same, people, next_seat):
    second = first.play_again("Ann", "John", "Cai", same=same)
    assert first.join_it(2) == ((second.code, 2) if next_seat else None)
    assert silks(second)["John"] == (2 if next_seat else 4)
    assert names(second.round("Ann")) == ["Ann", "Cai", *people]


def test_an_answer_does_not_outlive_the_name_that_it_was_about(first, banker):
    form = first.again_form("Ann", "John", "Cai")
    [field] = set(re.findall(r'name="(same_\w+)"', banker.post("/new/redraw", **form).text))
    assert banker.post("/new", **form | {field: "yes", "player_2": "Eve"}).status_code == 422


def test_two_members_of_the_league_are_not_asked_about(club, banker):
    club.play(swept("Ann", "Bob", "Dee"))
    first = Tonight(banker, club.sweep(club.set_up("Ann", "Bob", "Cai")))
    assert banker.post("/new", **first.again_form("Ann", "Bob", "Dee")).status_code == 422
    assert banker.post("/new", **first.again_form("Ann", "Dee", "Cai")).status_code == 303


def test_fix_a_name_makes_two_people_one_and_can_be_taken_back(first):
    second = first.play_again("Ann", "John", "Cai", same="no").round("John")
    second.add_payment("Jhon", "John", "5p")
    assert "both sat in game 1, so they are two people" in text_of(second.make_one("Jhon", "Ann"))
    assert "Choose somebody from this evening" in text_of(second.make_one("Zed", "Ann"))
    second.make_one("Jhon", "John")
    assert second.lines == ["Cai pays Ann 20p", "Cai pays John 20p"]
    second.take_back()
    assert names(second) == ["Ann", "Cai", "Jhon", "John"]
    assert second.lines[0] == "Jhon paid John 5p"


def test_the_evening_agrees_with_its_league(club, banker):
    first = Tonight(banker, club.sweep(club.set_up("Ann", "John", "Cai", chip_value="10p")))
    second = first.play_again().round("Ann")
    club.reassign(second.code, "John", "John B")
    club.rename("Cai", "Kai")
    assert second.lines == ["Kai pays Ann 40p", "John pays Ann 20p", "John B pays Ann 20p"]
    outside = second.play_again(league="").round("Ann")
    assert names(outside) == ["Ann", "John", "John B", "Kai"]


def test_people_keep_their_silks_and_a_newcomer_takes_a_spare_set(banker):
    first = Tonight(banker, banker.host(won_by("Ann", "Ann", "Gran", "Bob", "Cai")))
    second = first.play_again("Ann", "", "Bob", "Cai", "Eve").move("join", name="Fay")
    assert silks(second) == {"Ann": 1, "Bob": 3, "Cai": 4, "Eve": 5, "Fay": 6}
    third = second.round("Ann").play_again("Cai", "Gran", "Eve", "Ann", "Hal", same="no")
    assert silks(third) == {"Cai": 4, "Gran": 2, "Eve": 5, "Ann": 1, "Hal": 7}


def test_a_phone_keeps_its_person_through_a_game_that_they_miss(banker):
    first = Tonight(banker, banker.host(won_by("Ann", "Ann", "Gran", "Bob", "Cai")))
    second = first.play_again("Ann", "", "Bob", "Cai")
    assert first.join_it(3) == (second.code, 2)
    assert first.join_it(2) is None and "Gran, you pay 20p" in text_of(first.phone(2))
    second.move("join", name="Gran")
    assert first.join_it(2) == (second.code, 4)


def test_a_phone_follows_its_person_to_another_table_and_claims_its_seat_afresh(
    club, banker, player
):
    tables = [club.set_up(*names) for names in (("Ann", "Bob", "Cai"), ("Dee", "Eve", "Fay"))]
    one, two = (table.location.rpartition("/")[2] for table in tables)
    banker.send(one, "/phones/bets", open="yes")
    player.get(f"/watch/{one}?me=3")
    bet = '{"type":"bet","player":3,"horse":"QD"}'
    player.post(f"/watch/{one}?me=3", tap_action=bet, **player.looking_at(one))
    one, two = (Tonight(banker, club.sweep(code)) for code in (one, two))
    left_behind, joined = one.play_again("Ann", "Bob", "Fay"), two.play_again("Cai", "Dee", "Eve")
    assert one.join_it(3) == (joined.code, 1) and two.join_it(3) == (left_behind.code, 3)
    games = [Services.of(banker.app).games.find(each.code) for each in (one, left_behind, joined)]
    assert [len(game.seating.seats) for game in games] == [1, 0, 0]


def test_a_phone_follows_its_person_into_a_game_on_another_date(app, banker):
    games = Services.of(app).games
    old, new = host_games(banker, won_by("Ann"), CardGame("Cai", "Dee", "Ann"))
    games.set_date(games.find(old), games.find(old).date.replace(2020))
    assert [Tonight(banker, old).join_it(me) for me in (1, 2)] == [(new, 3), None]
