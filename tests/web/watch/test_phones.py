"""Bets from phones, with no script. The server checks the seat, whatever the page sends."""

import json
import re

import pytest

from companion import create_app
from tests.support.card_game import CardGame
from tests.support.visitor import Visitor, text_of


@pytest.fixture
def code(banker, night):
    code = banker.host(night)
    banker.send(code, "/phones/bets", open="yes")
    return code


def phone_of(app, code, player):
    phone = Visitor(app)
    phone.get(f"/watch/{code}?me={player}")
    return phone


def send(phone, code, action, **fields):
    fields = phone.looking_at(code) | fields
    return phone.post(f"/watch/{code}", tap_action=json.dumps(action), **fields)


def bet(phone, code, player, horse="QD", **fields):
    return send(phone, code, {"type": "bet", "player": player, "horse": horse}, **fields)


def test_phones_only_watch_until_the_banker_says_otherwise(app, banker, night):
    code = banker.host(night)
    phone = phone_of(app, code, 2)
    assert "Bet on" not in phone.get(f"/watch/{code}").text
    assert "Tell the banker your bet" in text_of(bet(phone, code, 2))
    assert banker.state(code)["version"] == 0


def test_a_first_bet_claims_the_seat_until_the_banker_frees_it(app, banker, code):
    bobs, other = phone_of(app, code, 2), phone_of(app, code, 2)
    assert "Your bet is in" in text_of(bobs.get(bet(bobs, code, 2).location))
    assert "Bob is betting from a phone" in text_of(banker.get(f"/bank/{code}"))
    assert "Another phone is betting for Bob" in text_of(other.get(f"/watch/{code}"))
    assert bet(other, code, 2, "AH").status_code == 422
    assert "Free this seat" in banker.get(f"/bank/{code}/players/2").text
    banker.send(code, "/players/2/free")
    assert [bet(phone, code, 2, "AH").status_code for phone in (other, bobs)] == [303, 422]


def test_a_phone_that_edits_its_request_gets_a_sentence_and_changes_nothing(app, banker, code):
    phone, elsewhere = phone_of(app, code, 2), banker.host(CardGame())
    banker.send(elsewhere, "/phones/bets", open="yes")
    bet(phone, code, 2)
    for kind in ("undo", "deal", "end", "same_again"):
        assert "can only bet or sit out" in text_of(send(phone, code, {"type": kind}))
    assert "only for its own seat" in text_of(bet(phone, code, 1))
    assert "Tap your name first" in text_of(bet(phone, elsewhere, 2))
    phone.get(f"/watch/{code}?me=1")
    assert "betting for somebody else" in text_of(bet(phone, code, 1))
    assert [banker.state(each)["version"] for each in (code, elsewhere)] == [1, 0]


def test_a_bet_after_the_deal_is_too_late_whichever_hand_it_names(app, banker, code):
    phone = phone_of(app, code, 2)
    before = phone.looking_at(code)
    banker.tap(code, {"type": "bets", "bets": [{"player": p, "horse": "AH"} for p in (1, 2, 3)]})
    banker.tap(code, {"type": "deal"})
    assert "Round 1 has been dealt" in text_of(bet(phone, code, 2, **before))
    assert "wait until this hand is over" in text_of(bet(phone, code, 2))
    assert banker.state(code)["version"] == 2
    assert "Free this seat" not in banker.get(f"/bank/{code}/players/2").text


def test_the_switch_the_claim_and_whose_bet_it_was_outlast_a_restart(app, banker, code, tmp_path):
    phone = phone_of(app, code, 2)
    banker.tap(code, {"type": "sit_out", "player": 1})
    bet(phone, code, 2)
    restarted = create_app({"DATA_DIR": tmp_path / "data"})
    assert bet(phone_of(restarted, code, 2), code, 2, "AH").status_code == 422
    assert "Undo Ann sits out" in text_of(Visitor(restarted).sign_in().get(f"/bank/{code}"))


def test_play_again_carries_the_seats_by_name(app, banker, code):
    phone = phone_of(app, code, 2)
    bet(phone, code, 2)
    names = {"player_1": "Bob", "player_2": "Cai", "player_3": "Ann"}
    new = banker.post("/new", again=code, **names).location.rsplit("/")[-1]
    assert bet(phone_of(app, new, 1), new, 1).status_code == 422
    assert bet(phone, new, 1).status_code == 303


def test_a_phone_asks_again_once_its_players_join_is_undone(app, banker, code):
    banker.tap(code, {"type": "join", "name": "Dev"})
    devs = phone_of(app, code, 4)
    bet(devs, code, 4)
    banker.tap(code, {"type": "undo"})
    banker.tap(code, {"type": "join", "name": "Eve"})
    assert "Which one are you?" in text_of(devs.get(f"/watch/{code}"))
    assert [bet(p, code, 4).status_code for p in (devs, phone_of(app, code, 4))] == [422, 303]


def test_with_every_horse_a_phone_is_simply_in(app, banker):
    code = banker.host(CardGame(staking="every_horse"))
    banker.send(code, "/phones/bets", open="yes")
    phone = phone_of(app, code, 1)
    assert "I’m in" in phone.get(f"/watch/{code}").text
    send(phone, code, {"type": "bet", "player": 1})
    assert banker.chips(code)["Ann"] == 5


def test_a_phone_has_240_taps_a_minute(app, code):
    phone = phone_of(app, code, 1)
    assert [bet(phone, code, 1).status_code for _ in range(241)] == [303] * 240 + [429]


def test_a_bet_is_for_the_player_on_the_page_whatever_another_tab_has_picked(app, banker, code):
    phone = phone_of(app, code, 1)
    bet(phone, code, 1)
    phone.get(f"/watch/{code}?me=2")
    action = json.dumps({"type": "bet", "player": 1, "horse": "AH"})
    phone.post(f"/watch/{code}?me=1", tap_action=action, **phone.looking_at(code))
    assert banker.state(code)["horses"]["AH"] == 1


def test_a_removed_game_takes_no_taps(app, banker, code):
    banker.post(f"/games/{code}/remove")
    assert "has removed this game" in text_of(bet(phone_of(app, code, 1), code, 1))
    refused = banker.tap(code, {"type": "sit_out", "player": 2})
    assert "was not recorded. The banker has removed this game" in text_of(refused)
    assert banker.state(code)["version"] == 0


def test_a_removed_game_says_so_on_every_page(banker, player, code):
    banker.post(f"/games/{code}/remove")
    for page in ("", "/history", "/results"):
        assert "removed this game. Find another" in text_of(player.get(f"/watch/{code}{page}"))
    for page in (f"/bank/{code}", f"/watch/{code}/history", f"/watch/{code}/results"):
        reply = banker.get(page)
        assert "Bring it back" in text_of(reply) and f"/games/{code}/restore" in reply.text


@pytest.mark.parametrize("page", ["", "/results", "/history"])
def test_every_link_between_a_players_pages_keeps_that_player(player, code, page):
    html = player.get(f"/watch/{code}{page}?me=2").text
    links = re.findall(
        rf'class="button" href="/watch/{code}(?:/results|/history)?(\?[^"]*)?"', html
    )
    assert set(links) == {"?me=2&amp;joined=0"}


def test_a_claim_is_announced_at_once_and_only_then(app, banker, code):
    banker.tap(code, {"type": "bet", "player": 1, "horse": "QD"})
    bet(phone_of(app, code, 1), code, 1)
    assert "Ann is betting from a phone" in text_of(banker.get(f"/bank/{code}"))
    banker.tap(code, {"type": "bet", "player": 2, "horse": "QD"})
    assert "Ann is betting from a phone" not in text_of(banker.get(f"/bank/{code}"))


def test_a_phone_that_looks_at_another_name_is_shown_the_way_back(app, code):
    phone = phone_of(app, code, 2)
    bet(phone, code, 2)
    assert "Back to Bob" in text_of(phone.get(f"/watch/{code}?me=1"))
    assert "Back to Bob" not in text_of(Visitor(app).get(f"/watch/{code}?me=1"))
