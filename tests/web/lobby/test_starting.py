"""However Start is pressed, one table ends up with one next game."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from companion.web.common.services import Services
from tests.support.evening import Evening
from tests.support.forms import fields_of
from tests.support.visitor import Visitor, text_of

THREE = {"player_1": "Ann", "player_2": "Bob", "player_3": "Cai"}


@pytest.fixture
def old(banker):
    return banker.host(Evening(rounds=1).round("Ann", QD="Ann"))


def play_again(banker, code):
    return fields_of(banker.get(f"/new?again={code}"))


def start(banker, form, **changes):
    reply = banker.post("/new", **form | changes)
    assert reply.status_code == 303, text_of(reply)
    return reply.location.rpartition("/")[2]


def listed(app):
    return {each.code for each in Services.of(app).games.listings()}


def successor(app, code):
    return Services.of(app).games.find(code).successor


def deal(banker, code):
    bets = [{"player": player, "horse": "QD"} for player in (1, 2, 3)]
    for move in ({"type": "bets", "bets": bets}, {"type": "deal"}):
        assert banker.api(f"/{code}/moves", move).status_code == 200


def test_back_and_start_with_a_change_replaces_the_game(app, banker, old):
    form = play_again(banker, old)
    first = start(banker, form)
    assert start(banker, form) == first
    banker.api(f"/{first}/moves", {"type": "bet", "player": 1, "horse": "QD"})
    second = start(banker, form, rounds="5")
    assert listed(app) == {old, second} and start(banker, form, rounds="5") == second
    assert successor(app, old) == successor(app, first) == second
    third = start(banker, form)
    assert listed(app) == {old, third}
    assert {successor(app, code) for code in (old, first, second)} == {third}


def test_phones_keep_their_seats_in_the_game_that_replaces_theirs(app, banker):
    form = fields_of(banker.get("/new")) | THREE
    first, games = start(banker, form), Services.of(app).games

    def seat_bob(game):
        seating = game.seating._replace(open=True).claim(game.log, "phone", 2)
        return game.with_seating(seating), None

    games.update(first, seat_bob)
    second = games.find(start(banker, form, player_1="", player_4="Dev"))
    assert second.seating.open and second.seating.seat_of(second.log, "phone") == 1


def test_play_again_on_two_screens_at_once_is_one_game(app, old):
    screens = [Visitor(app).sign_in() for _ in range(4)]
    forms = [play_again(screen, old) for screen in screens]
    with ThreadPoolExecutor() as pool:
        [new] = set(pool.map(start, screens, forms))
    assert listed(app) == {old, new} and successor(app, old) == new


def test_a_second_screen_is_told_of_the_next_game_and_can_still_change_it(app, banker, old):
    start(banker, play_again(banker, old))
    page = banker.get(f"/new?again={old}")
    assert "The next game has been started already" in text_of(page)
    new = start(banker, fields_of(page), rounds="5")
    assert listed(app) == {old, new} and successor(app, old) == new


def test_a_game_that_has_been_dealt_is_neither_replaced_nor_doubled_unasked(app, banker, old):
    form = play_again(banker, old)
    dealt = start(banker, play_again(banker, old))
    deal(banker, dealt)
    asked = banker.post("/new", **form | {"rounds": "5"})
    assert asked.status_code == 409 and f'href="/bank/{dealt}"' in asked.text
    assert listed(app) == {old, dealt}
    another = start(banker, fields_of(asked))
    assert listed(app) == {old, dealt, another} and successor(app, old) == dealt


def test_other_people_make_a_second_table_and_take_no_phones(app, banker, old):
    form = play_again(banker, old)
    first = start(banker, form)
    second = start(banker, form, player_2="Yuri", player_3="Zed")
    assert listed(app) == {old, first, second} and successor(app, old) == first


def test_an_old_form_starts_a_new_game_once_its_own_is_over(app, banker, old):
    form = play_again(banker, old)
    first = start(banker, form)
    banker.api(f"/{first}/moves", {"type": "end"})
    second = start(banker, form)
    assert listed(app) == {old, first, second} and start(banker, form) == second
    assert (successor(app, old), successor(app, first)) == (first, second)


def test_phones_are_offered_the_next_game_while_it_is_listed(banker, player, old):
    new = start(banker, play_again(banker, old), player_1="", player_4="Dev")
    assert f'href="/watch/{new}?me=2"' in player.get(f"/watch/{old}?me=3").text
    assert old not in player.get(f"/watch/{new}").text
    banker.post(f"/games/{new}/remove")
    assert new not in player.get(f"/watch/{old}").text
