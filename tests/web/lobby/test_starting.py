"""However Start is pressed, one table ends up with one next game."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from companion.web.common.services import Services
from tests.support.card_game import CardGame
from tests.support.forms import fields_of
from tests.support.visitor import Visitor, text_of

THREE = {"player_1": "Ann", "player_2": "Bob", "player_3": "Cai"}


@pytest.fixture
def old(banker):
    return banker.host(CardGame(rounds=1).round("Ann", QD="Ann"))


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


def test_the_same_setup_opens_the_game_that_has_begun(banker, old):
    form = play_again(banker, old)
    assert start(banker, form) == start(banker, form) == start(banker, play_again(banker, old))


@pytest.mark.parametrize("change", [{"rounds": "5"}, {"player_4": "Yuri", "player_5": "Zed"}])
def test_any_other_setup_is_asked_about(app, banker, old, change):
    form = play_again(banker, old)
    first = start(banker, form)
    for answer in ({}, {"replace": old}):
        asked = banker.post("/new", **form | change | answer)
        assert asked.status_code == 409 and listed(app) == {old, first}
        assert f'name="replace" value="{first}">Replace it' in asked.text
        assert f'name="keep" value="{first}">Start another table' in asked.text


def test_replace_it_removes_the_game_and_leads_its_screens_on(app, banker, old):
    form = play_again(banker, old)
    first = start(banker, form)
    [second] = {start(banker, form, rounds="5", replace=first) for _ in range(2)}
    third = start(banker, form, replace=second)
    assert listed(app) == {old, third}
    for code in (old, first, second):
        assert f'href="/bank/{third}">Go to the next game' in banker.get(f"/bank/{code}").text


def test_another_table_is_not_linked(app, banker, old):
    form = play_again(banker, old)
    first = start(banker, form)
    [second] = {start(banker, form, rounds="5", keep=first) for _ in range(2)}
    assert listed(app) == {old, first, second}
    assert (successor(app, old), successor(app, first)) == (first, None)


def test_screens_on_a_removed_game_are_led_to_the_one_that_is_started_next(banker, player, old):
    removed = start(banker, play_again(banker, old))
    banker.post(f"/games/{removed}/remove")
    new = start(banker, play_again(banker, old))
    for code in (old, removed):
        assert player.get(f"/watch/{code}/race").location == f"/watch/{new}/race"
        assert f'href="/watch/{new}?me=2&amp;joined=0"' in player.get(f"/watch/{code}?me=2").text


def test_a_reopened_game_is_played_like_any_other(banker, player, old):
    start(banker, play_again(banker, old))
    banker.tap(old, {"type": "change", "rounds": 2})
    assert 'id="deal"' in banker.get(f"/bank/{old}").text
    assert player.get(f"/watch/{old}/race").status_code == 200


def test_phones_keep_their_seats_in_the_game_that_replaces_theirs(app, banker):
    form = fields_of(banker.get("/new")) | THREE
    first, games = start(banker, form), Services.of(app).games

    def seat_bob(game):
        seating = game.seating._replace(open=True).claim(game.log, "phone", 2)
        return game.with_seating(seating), None

    games.update(first, seat_bob)
    second = games.find(start(banker, form, player_1="", player_4="Dev", replace=first))
    assert second.seating.open and second.seating.seat_of(second.log, "phone") == 1


def test_play_again_on_two_screens_at_once_is_one_game(app, old):
    screens = [Visitor(app).sign_in() for _ in range(4)]
    forms = [play_again(screen, old) for screen in screens]
    with ThreadPoolExecutor() as pool:
        [new] = set(pool.map(start, screens, forms))
    assert listed(app) == {old, new} and successor(app, old) == new


def test_a_second_screen_is_told_of_the_next_game_and_can_still_change_it(app, banker, old):
    first = start(banker, play_again(banker, old))
    page = banker.get(f"/new?again={old}")
    assert "The next game has been started already" in text_of(page)
    new = start(banker, fields_of(page), rounds="5", replace=first)
    assert listed(app) == {old, new} and successor(app, old) == new


def test_an_old_form_starts_a_new_game_once_its_own_is_over(app, banker, old):
    form = play_again(banker, old)
    first = start(banker, form)
    banker.api(f"/{first}/moves", {"type": "end"})
    second = start(banker, form)
    assert listed(app) == {old, first, second} and start(banker, form) == second
    assert (successor(app, old), successor(app, first)) == (second, second)


def test_phones_are_offered_the_next_game_while_it_is_listed(banker, player, old):
    new = start(banker, play_again(banker, old), player_1="", player_4="Dev")
    assert f'href="/watch/{new}?me=2&amp;joined=0"' in player.get(f"/watch/{old}?me=3").text
    assert old not in player.get(f"/watch/{new}").text
    banker.post(f"/games/{new}/remove")
    assert new not in player.get(f"/watch/{old}").text
