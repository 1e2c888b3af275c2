import pytest

from tests.support.evening import Evening
from tests.support.visitor import text_of, value_of

THREE = {"player_1": "Ann", "player_2": "Bob", "player_3": "Cai"}


def setup_from(banker, **fields):
    reply = banker.post("/new", **(THREE | fields))
    assert reply.status_code == 303, text_of(reply)
    return banker.get(reply.location.replace("bank", "watch") + "/record.json").json["setup"]


def test_empty_boxes_are_ignored_and_the_chosen_box_deals(banker):
    setup = setup_from(banker, player_3=" ", player_5="Eve", first_dealer="5")
    assert (setup["players"], setup["first_dealer"]) == (["Ann", "Bob", "Eve"], 3)


@pytest.mark.parametrize(("typed", "number"), [(" 12 ", 12), ("012", 12), ("1,000", 1000)])
def test_whole_numbers_as_people_type_them(banker, typed, number):
    assert setup_from(banker, starting_chips=typed)["starting_chips"] == number


@pytest.mark.parametrize(
    "typed", ["0.10", ".1", "0,10", "£0.10", "10p", "\uff11\uff10\uff50", " 10 P "]
)
def test_chip_values_as_people_type_them(banker, typed):
    assert setup_from(banker, chip_value=typed)["chip_value"] == 10
    assert "A stack of 10 is worth £1.00" in text_of(banker.get(f"/bank/{banker.codes()[0]}"))


@pytest.mark.parametrize(
    ("typed", "selected", "meant"),
    [("0,25 €", "£", "€"), ("25¢", "£", "$"), ("25c", "€", "€"), ("25p", "$", "£")],
)
def test_a_currency_typed_with_the_value_is_used(banker, typed, selected, meant):
    setup = setup_from(banker, chip_value=typed, currency=selected)
    assert (setup["chip_value"], setup["currency"]) == (25, meant)


@pytest.mark.parametrize(
    ("field", "typed", "beside", "words"),
    [
        *(("rounds", bad, "rounds", "from 1 to 5,000") for bad in ("ten", "1.5", "-1", "1e9", "")),
        ("chip_value", "0.105", "chip_value", "whole pence"),
        ("chip_value", "£1 50", "chip_value", "whole pence"),
        ("chip_value", "10", "chip_value", "Is that 10p or £10?"),
        ("player_6", "ann", "player_6", "the same name"),
        ("player_6", "x" * 25, "player_6", "24 characters at most"),
        ("player_3", "", "players", "3 to 8"),
        ("first_dealer", "7", "first_dealer", "no name"),
        ("horse_H", "K", "horses", "four different suits"),
    ],
)
def test_a_refusal_is_beside_its_field_and_keeps_the_rest(banker, field, typed, beside, words):
    reply = banker.post("/new", **(THREE | {"title": "Mum's", field: typed}))
    assert reply.status_code == 422
    assert words in reply.text.split(f'id="{beside}-problem">')[1].split("<")[0]
    assert (value_of(reply, "player_2"), value_of(reply, "title")) == ("Bob", "Mum's")
    assert banker.codes() == []


def test_a_preset_works_without_any_script(banker):
    setup = setup_from(banker, preset="Michigan", preset_applied="Newmarket", starting_chips="10")
    assert (setup["staking"], setup["per_card"], setup["dealer_double"]) == ("every_horse", 1, True)
    assert (setup["starting_chips"], setup["ante"]) == (50, 0)
    mine = {"ante": "3", "per_card": "2", "starting_chips": "25", "chip_value": "5p"}
    kings = {"horses": ["KH", "KC", "KD", "KS"]}
    assert setup_from(banker, preset="Four kings", **mine) == setup_from(banker, **mine) | kings


def test_a_form_sent_twice_starts_one_game_unless_it_was_changed(banker):
    token = value_of(banker.get("/new"), "token")
    first, second = (banker.post("/new", token=token, **THREE).location for _ in range(2))
    assert first == second
    assert banker.post("/new", token=token, rounds="5", **THREE).location != first


def test_play_again_fills_the_form_and_offers_phones_the_new_game(banker, player):
    old = banker.host(Evening(rounds=1, chip_value=25, title="Pub").round("Ann"))
    page = banker.get(f"/new?again={old}")
    kept = [value_of(page, name) for name in ("player_3", "chip_value", "title")]
    assert kept == ["Cai", "0.25", "Pub"]
    assert 'name="first_dealer" value="2" checked' in page.text
    for _ in range(2):
        reply = banker.post(
            "/new", again=old, token="t", **THREE | {"player_1": "", "player_4": "D"}
        )
    new = reply.location.rsplit("/")[-1]
    assert len(banker.codes()) == 2
    assert f'href="/watch/{new}?me=2"' in player.get(f"/watch/{old}?me=3").text
    assert old not in player.get(f"/watch/{new}").text
    banker.post(f"/games/{new}/remove")
    assert new not in player.get(f"/watch/{old}").text
