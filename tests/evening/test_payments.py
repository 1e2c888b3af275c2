"""Who has paid: ticking the list, any other payment, and somebody who pays at the door."""

import re
from html import unescape

import pytest

from tests.support.card_game import CardGame
from tests.support.forms import fields_of
from tests.support.tonight import Tonight, host_games, won_by
from tests.support.visitor import text_of


@pytest.fixture
def tonight(banker):
    """Bob, Cai and Dee each owe Ann 20p."""
    return Tonight(banker, banker.host(won_by("Ann", "Ann", "Bob", "Cai", "Dee")))


def gran_loses_80p(banker):
    night = CardGame("Mum", "Dad", "Gran", rounds=1, chip_value=10).count(1, Mum=14, Dad=14, Gran=2)
    return Tonight(banker, banker.host(night))


def test_a_ticked_line_keeps_its_place_and_can_be_undone(tonight):
    tonight.press("Paid: Cai")
    assert tonight.lines == ["Bob pays Ann 20p", "Cai paid Ann 20p", "Dee pays Ann 20p"]
    assert "You paid Ann 20p You have nothing to pay" in text_of(tonight.phone(3))
    assert "Ann, you collect 40p" in text_of(tonight.phone(1))
    assert len(tonight.press("Undo: Cai").left) == 3


def test_one_games_list_is_the_one_in_its_files_and_the_api(banker):
    night = CardGame("Zed", "Ann", "Bob", "Yuri", rounds=1, chip_value=10)
    code = banker.host(night.count(1, Zed=8, Ann=8, Yuri=12, Bob=12))
    name = {player["id"]: player["name"] for player in banker.state(code)["players"]}
    own = [f"{name[p['from']]} pays {name[p['to']]} 20p" for p in banker.state(code)["payments"]]
    assert Tonight(banker, code).lines == own and len(own) == 2


def test_a_second_tap_or_a_second_screen_adds_nothing(tonight):
    one, everyone = tonight.button("Paid: Bob"), tonight.button("Everyone has paid")
    for button in (one, one, everyone, everyone, one):
        assert tonight.send(button).status_code == 303
    assert tonight.lines == ["Bob paid Ann 20p", "Cai paid Ann 20p", "Dee paid Ann 20p"]
    assert "All square" in tonight.text and "All square" in text_of(tonight.banker.get("/"))


def test_a_line_that_is_no_longer_on_the_list_is_not_ticked(tonight):
    stale = tonight.button("Paid: Bob")
    tonight.move("change", chip_value=5)
    refused = tonight.send(stale)
    assert refused.status_code == 409 and "The list had changed" in text_of(refused)
    assert len(tonight.left) == 3


def test_only_the_banker_records_payments(tonight, player):
    assert "Everyone has paid" in tonight.text
    assert "Everyone has paid" not in Tonight(player, tonight.code).text
    reply = Tonight(player, tonight.code).send(tonight.button("Paid"))
    assert "/signin" in reply.location and len(tonight.left) == 3


def test_those_who_pay_up_and_play_on_owe_only_for_the_next_game(tonight):
    second = tonight.press("Everyone has paid").play_again().round("Bob")
    assert sorted(second.left) == ["Ann pays Bob 20p", "Cai pays Bob 20p", "Dee pays Bob 20p"]


@pytest.mark.parametrize(
    ("ticked", "left"),
    [(True, ["Mum pays Eve 40p", "Dad pays Eve 40p"]), (False, ["Gran pays Eve 80p"])],
)
def test_gran_goes_home_and_a_newcomer_wins_what_she_lost(banker, ticked, left):
    first = gran_loses_80p(banker)
    if ticked:
        first.press("Everyone has paid")
    second = first.play_again("Mum", "Dad", "Eve", same="no", chip_value="20p").round("Eve")
    assert second.left == left
    if not ticked:
        for payee in ("Mum", "Dad"):
            second.add_payment("Gran", payee, "40p")
        assert second.left == ["Mum pays Eve 40p", "Dad pays Eve 40p"]


def test_a_leaver_pays_at_the_door_comes_back_and_owes_only_what_is_new(banker):
    game = CardGame("Ann", "Bob", "Dee", chip_value=50, rounds=2).round("Ann", QD="Ann")
    tonight = Tonight(banker, banker.host(game))
    bank = f"/bank/{tonight.code}"
    assert "Dee owes £1.00 for the evening." in text_of(banker.get(f"{bank}/players/3/leave"))
    sheet = banker.send(tonight.code, "/players/3/left")
    address = unescape(re.search(r'href="(.*?)">Add a payment', sheet.text)[1])
    form = fields_of(banker.get(address))
    assert (form["payer"], form["amount"]) == ("dee", "£1.00") and "payee" not in form
    sheet = banker.get(banker.post(address, **form, payee="ann").location)
    assert "Dee paid Ann £1.00 Dee owes nothing for the evening." in text_of(sheet)
    assert "Dee owes nothing for the evening." in text_of(tonight.phone(3))
    assert tonight.lines == ["Dee paid Ann £1.00"]
    assert "Waiting for game 1 to end." in tonight.text and "Go to that game" in tonight.text
    tonight.move("come_back", player=3).round("Ann")
    assert tonight.left == ["Bob pays Ann £2.00", "Dee pays Ann £1.00"]


def test_a_leaver_who_owes_nothing_just_leaves(banker):
    code = banker.host(CardGame(chip_value=10))
    assert banker.send(code, "/players/3/left").location == f"/bank/{code}"
    assert banker.state(code)["players"][2]["status"] == "gone"


def test_a_leavers_sum_counts_the_earlier_games_and_what_was_paid_for_them(banker):
    _, code = host_games(banker, won_by("Ann"), CardGame(chip_value=10).round("Bob", QD="Bob"))
    Tonight(banker, code).press("Paid: Bob")
    told = [text_of(banker.get(f"/bank/{code}/players/{id}/leave")) for id in (1, 2, 3)]
    for page, sum in zip(
        told, ["Ann owes nothing", "Bob is owed 40p", "Cai owes 40p"], strict=True
    ):
        assert f"{sum} for the evening." in page


def test_ticking_the_line_of_somebody_who_is_still_playing_leaves_the_list(tonight):
    second = tonight.play_again(rounds="2").move("join", name="Eve").round("Ann")
    second.add_payment("Bob", "Eve", "20p")
    assert second.press("Paid: Eve pays Ann").left == ["Cai pays Ann 20p", "Dee pays Ann 20p"]


def test_money_that_has_moved_is_owed_back_if_its_game_is_removed(tonight):
    tonight.press("Paid: Bob").banker.post(f"/games/{tonight.code}/remove")
    assert tonight.lines == ["Bob paid Ann 20p", "Ann pays Bob 20p"]


def test_a_payment_outlasts_its_payers_join_being_undone(tonight):
    second = tonight.play_again().move("join", name="Eve")
    second.add_payment("Eve", "Ann", "5p")
    second.move("undo").move("join", name="Fay")
    assert "Eve paid Ann 5p" in second.lines and "Fay" not in " ".join(second.lines)


@pytest.mark.parametrize("amount", ["15p", " 0.15", "£.15", "0,15", "15 pence"])
def test_a_sum_is_read_as_people_type_it(tonight, amount):
    tonight.add_payment("Bob", "Cai", amount)
    assert tonight.lines[0] == "Bob paid Cai 15p"


@pytest.mark.parametrize(
    ("typed", "sentence"),
    [
        (("Bob", "Ann", ""), "Say how much was paid."),
        (("Bob", "Ann", "0p"), "Say how much was paid."),
        (("Bob", "Ann", "-20p"), "A payment must be in whole pence"),
        (("Bob", "Ann", "0.205"), "A payment must be in whole pence"),
        (("Bob", "Ann", "9" * 30), "A payment must be in whole pence"),
        (("Bob", "Ann", "20"), "Is that 20p or £20?"),
        (("Bob", "Ann", "$2"), "Is that another currency?"),
        (("Zed", "Ann", "20p"), "Choose who paid"),
        (("Bob", "", "20p"), "Choose who was paid"),
        (("Bob", "Bob", "20p"), "A payment is between two people."),
    ],
)
def test_a_bad_payment_gets_a_sentence_and_stores_nothing(tonight, typed, sentence):
    refused = tonight.add_payment(*typed)
    assert refused.status_code == 422 and sentence in text_of(refused)
    assert fields_of(refused)["amount"] == typed[2] and tonight.lines == tonight.left


def test_a_form_sent_twice_is_one_payment_unless_it_was_changed(tonight):
    for amount in ("5p", "5p", "6p"):
        tonight.add_payment("Bob", "Ann", amount, token="0123456789AB")
    assert tonight.lines[:3] == ["Bob paid Ann 5p", "Bob paid Ann 6p", "Cai pays Ann 20p"]


def test_payments_change_nothing_that_a_game_or_a_league_says(tonight, club):
    club.api("PUT", f"/{club.code}/games/{tonight.code}")
    paths = [f"/api/games/{tonight.code}", f"/watch/{tonight.code}/standings.csv"]
    paths.append(f"{club.path}/standings.csv")
    before = [tonight.banker.get(path).data for path in paths]
    assert tonight.press("Everyone has paid").left == []
    assert [tonight.banker.get(path).data for path in paths] == before
