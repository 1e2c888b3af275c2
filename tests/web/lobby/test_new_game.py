import pytest

from tests.support.card_game import CardGame
from tests.support.forms import fields_of
from tests.support.visitor import text_of, value_of

THREE = {"player_1": "Ann", "player_2": "Bob", "player_3": "Cai"}


def setup_from(banker, **fields):
    reply = banker.post("/new", **(THREE | fields))
    assert reply.status_code == 303, text_of(reply)
    return banker.get(reply.location.replace("bank", "watch") + "/record.json").json["setup"]


def redrawn(banker, page, **changes):
    return banker.post("/new/redraw", **fields_of(page) | changes)


def test_empty_boxes_are_ignored_and_the_chosen_box_deals(banker):
    typed = THREE | {"player_3": " ", "player_5": "Eve", "first_dealer": "5"}
    setup = setup_from(banker, **fields_of(banker.get("/new")) | typed)
    assert (setup["players"], setup["first_dealer"]) == (["Ann", "Bob", "Eve"], 3)


@pytest.mark.parametrize(
    ("field", "typed", "beside", "words"),
    [
        ("rounds", "ten", "rounds", "from 1 to 5,000"),
        ("chip_value", "10", "chip_value", "Is that 10p or £10?"),
        ("player_6", "ann", "player_6", "the same name"),
        ("player_6", "x" * 25, "player_6", "24 characters at most"),
        ("player_3", "", "players", "3 to 8"),
        ("house_rules", "x" * 301, "house_rules", "300 characters at most"),
        ("horse_H", "K", "horses", "four different suits"),
    ],
)
def test_a_refusal_is_beside_its_field_and_keeps_the_rest(banker, field, typed, beside, words):
    reply = banker.post("/new", **(THREE | {"title": "Mum's", field: typed}))
    assert reply.status_code == 422
    assert words in reply.text.split(f'id="{beside}-problem">')[1].split("<")[0]
    assert (value_of(reply, "player_2"), value_of(reply, "title")) == ("Bob", "Mum's")
    assert banker.codes() == []


def test_change_is_opened_only_when_every_problem_is_in_it(banker):
    opened = '<details id="change" open>'
    assert opened in banker.post("/new", **THREE, ante="lots").text
    assert opened not in banker.post("/new", player_1="Ann", ante="lots").text


def test_after_a_refusal_the_form_shows_only_what_is_still_wrong(banker):
    assert "3 to 8" not in text_of(banker.post("/new/redraw", player_1="Ann"))
    refusal = banker.post("/new", player_1="Ann")
    assert "not started" in text_of(refusal)
    refused = fields_of(refusal)
    assert "3 to 8" in text_of(banker.post("/new/redraw", **refused))
    assert "not started" not in text_of(banker.post("/new/redraw", **refused | THREE))


def test_one_kind_of_game_leaves_nothing_of_another_behind(banker):
    michigan = redrawn(banker, banker.get("/new"), kind="Michigan")
    assert "Michigan" in text_of(michigan) and "each card left costs 1" in text_of(michigan)
    setup = setup_from(banker, **fields_of(michigan) | THREE | {"kind": "Spread stakes"})
    assert (setup["staking"], setup["stake"], setup["starting_chips"]) == ("spread", 4, 40)
    assert (setup["ante"], setup["per_card"], setup["dealer_double"]) == (1, 0, False)


def test_a_kind_of_game_keeps_the_horses_and_chips_that_were_chosen(banker):
    chosen = redrawn(banker, banker.get("/new"), starting_chips="25", horse_H="K")
    setup = setup_from(banker, **fields_of(redrawn(banker, chosen, kind="Michigan")) | THREE)
    assert (setup["starting_chips"], setup["horses"]) == (25, ["AC", "KH", "QD", "JS"])
    assert setup["staking"] == "every_horse"


def test_what_is_typed_before_a_kind_of_game_has_been_drawn_is_kept(banker):
    fields = fields_of(
        redrawn(banker, banker.get("/new"), kind="Michigan", starting_chips="25", ante="3")
    )
    assert (fields["starting_chips"], fields["ante"], fields["per_card"]) == ("25", "3", "1")


def test_four_kings_and_the_plain_game_differ_in_their_horses(banker):
    kings = redrawn(banker, banker.get("/new"), kind="Four kings")
    plain = redrawn(banker, kings, kind="Newmarket")
    assert [fields_of(page)["horse_D"] for page in (kings, plain)] == ["K", "Q"]


def test_retyping_the_first_name_does_not_move_the_deal(banker):
    cleared = redrawn(banker, banker.get("/new"), **THREE | {"player_1": ""})
    assert "Amy deals first" in text_of(redrawn(banker, cleared, player_1="Amy"))


def test_the_card_follows_the_rules_and_not_the_kind_that_was_chosen(banker):
    michigan = redrawn(banker, banker.get("/new"), kind="Michigan")
    changed = redrawn(banker, michigan, ante="2", chip_value="5p", house_rules="Aces <low>")
    assert fields_of(michigan)["kind"] == "Michigan"
    assert "Your own game" in text_of(changed) and "kind" not in fields_of(changed)
    assert (
        "50 chips each, at 5p a chip 2 to the centre, 1 on every horse "
        "The dealer stakes double; each card left costs 1 Aces <low>"
    ) in text_of(changed)
    setup = setup_from(banker, **fields_of(changed) | THREE)
    assert (setup["ante"], setup["house_rules"]) == (2, "Aces <low>")


def test_a_horse_picked_with_no_script_still_makes_a_set_that_is_allowed(banker):
    fields = fields_of(banker.get("/new")) | THREE | {"horse_H": "K"}
    assert setup_from(banker, **fields)["horses"] == ["AC", "KH", "QD", "JS"]


def test_five_players_are_offered_twenty_chips(banker):
    four = redrawn(banker, banker.get("/new"), **THREE, player_4="Dev")
    five = redrawn(banker, four, player_5="Eve")
    assert "Make it 20 each" not in text_of(four) and "Make it 20 each" in text_of(five)
    taken = text_of(redrawn(banker, five, suggestion="starting_chips"))
    assert "20 chips each" in taken and "Make it 20 each" not in taken


def test_a_long_elimination_can_be_made_quicker(banker):
    slow = redrawn(banker, banker.get("/new"), format="elimination", rounds="")
    quick = redrawn(banker, slow, suggestion="ante_rises_every")
    assert "Make it quicker" in text_of(slow) and "ante rises every 5 rounds" in text_of(quick)


def test_going_back_to_rounds_drops_the_quickening_but_not_a_rise_that_was_typed(banker):
    slow = redrawn(banker, banker.get("/new"), format="elimination")
    quick = redrawn(banker, slow, suggestion="ante_rises_every")
    typed = redrawn(banker, slow, ante_rises_every="5")
    back = [fields_of(redrawn(banker, page, format="rounds")) for page in (quick, typed)]
    assert [fields["ante_rises_every"] for fields in back] == ["0", "5"]


def test_a_full_table_says_what_others_can_do(banker):
    eight = {f"player_{box}": f"Player {box}" for box in range(1, 9)}
    assert "share a seat, swap in" in text_of(banker.post("/new/redraw", **eight))


def test_play_again_fills_the_form(banker):
    evening = CardGame(rounds=1, chip_value=25, title="Pub", house_rules="Aces low")
    fields = fields_of(banker.get(f"/new?again={banker.host(evening.round('Ann'))}"))
    names = ("player_3", "chip_value", "title", "first_dealer", "house_rules")
    assert [fields[name] for name in names] == ["Cai", "0.25", "Pub", "2", "Aces low"]


def test_play_again_says_first_if_it_would_leave_chips_unclaimed(banker):
    waiting = banker.host(CardGame(rounds=1).round("Ann"))
    said = "still has 3 chips on the horses. If you start another, nobody takes them, and Ann wins"
    page = banker.get(f"/new?again={waiting}")
    assert said in text_of(page)
    assert not banker.state(waiting)["final"]
    banker.post("/new", **fields_of(page))
    assert banker.state(waiting)["final"]
    assert said not in text_of(banker.get(f"/new?again={waiting}"))
