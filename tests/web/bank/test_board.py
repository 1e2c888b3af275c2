import json
import re

import pytest
from hypothesis import given, settings

from companion import codes
from companion.storage.dates import now
from companion.storage.record import Record
from companion.web.common.services import Services
from tests.support.apps import app_in
from tests.support.card_game import CardGame
from tests.support.strategies import nights
from tests.support.visitor import Visitor, rows_of, text_of, value_of

ANN_BETS = {"type": "bet", "player": 1, "horse": "AH"}


@pytest.fixture
def dealt(banker, night):
    return banker.host(night.bets(Ann="AH", Bob="AH", Cai="QD").deal())


@pytest.mark.parametrize("move", [{"type": "went_out", "player": 1}, {"type": "undo"}])
def test_with_no_script_a_form_sent_twice_counts_once_and_says_nothing(banker, dealt, move):
    page = banker.looking_at(dealt)
    assert [banker.tap(dealt, move, **page).status_code for _ in range(2)] == [303, 303]
    assert banker.state(dealt)["version"] == 5


def test_a_tap_sent_again_after_a_restart_counts_once(banker, dealt, tmp_path):
    pay, page = {"type": "pay", "player": 1, "to": 2, "chips": 1}, banker.looking_at(dealt)
    banker.tap(dealt, pay, tap=1, **page)
    restarted = Visitor(app_in(tmp_path / "data")).sign_in()
    assert restarted.tap(dealt, pay, tap=1, **page).status_code == 303
    assert restarted.state(dealt)["version"] == 5
    restarted.tap(dealt, pay, tap=2, **page)
    assert restarted.chips(dealt)["Ann"] == 6


def test_a_tap_for_an_old_hand_shows_the_game_as_it_is_and_says_so(banker, dealt):
    behind = banker.looking_at(dealt)
    banker.tap(dealt, {"type": "went_out", "player": 1})
    reply = banker.tap(dealt, {"type": "went_out", "player": 2}, **behind)
    assert reply.status_code == 409 and "Round 2 of 10" in text_of(reply)
    assert "Round 1 is over, so ‘Bob went out’ was not recorded." in text_of(reply)


def test_a_tap_on_a_choice_already_made_records_nothing(banker, night):
    code = banker.host(night.bets(Ann="AH"))
    assert banker.tap(code, ANN_BETS).status_code == 303
    assert banker.state(code)["version"] == 1


def test_same_again_is_for_those_undecided_when_it_arrives(banker, night):
    code = banker.host(night.round("Ann", backing="KC", KC="Bob"))
    banker.tap(code, ANN_BETS)
    for _ in range(2):
        banker.tap(code, {"type": "same_again"}, showing="6.2.betting")
    state = banker.state(code)
    assert (state["version"], state["horses"]["AH"], state["horses"]["KC"]) == (8, 1, 2)


def test_the_board_waits_for_the_face_up_deal_before_it_crowns_anyone(banker):
    code = banker.host(CardGame(rounds=1).round("Ann"))
    assert "One last deal, for 3 chips!" in text_of(banker.get(f"/bank/{code}"))
    banker.tap(code, {"type": "horse", "player": 2, "horse": "QD"})
    for page in (f"/bank/{code}", f"/watch/{code}", f"/watch/{code}/results"):
        assert "Ann and Bob win with 11 chips each" in text_of(banker.get(page))


def test_a_cell_shows_its_card_and_in_play_what_it_would_pay(banker, dealt):
    board = text_of(banker.get(f"/bank/{dealt}")).replace("\ufe0e", "")
    assert "Bob First 8 chips A♥ +2 K♣ Q♦ +1 J♠ Went out" in board


def test_a_broke_player_is_lent_the_starting_chips_in_one_tap(banker):
    code = banker.host(CardGame(starting_chips=12).move("pay", "Cai", to=1, chips=12))
    board = banker.get(f"/bank/{code}").text
    loan = re.search(r"""value='([^']*)'\s+aria-label="Lend 12 to Cai">Lend 12<""", board)[1]
    banker.tap(code, json.loads(loan))
    assert "Cai borrows 12 chips." in text_of(banker.get(f"/bank/{code}"))


def test_a_game_with_no_ante_shows_the_centre_only_when_it_holds_chips(banker):
    code = banker.host(CardGame(ante=0))
    pages = (f"/bank/{code}", f"/watch/{code}")
    assert not any("Centre" in text_of(banker.get(page)) for page in pages)
    banker.tap(code, {"type": "pay", "player": 1, "to": "centre", "chips": 2})
    assert all("Centre 2" in text_of(banker.get(page)) for page in pages)


def test_an_update_for_eight_players_is_at_most_12_and_a_half_kb(banker):
    eight = ("Ann", "Bob", "Cai", "Dev", "Eve", "Fay", "Gus", "Hal")
    code = banker.host(CardGame(*eight, starting_chips=500).round("Ann"))
    a_horse = {"type": "horse", "player": 2, "horse": "QD"}
    for move in ({"type": "same_again"}, {"type": "deal"}, a_horse):
        form = {"csrf_token": banker.token, "tap_action": json.dumps(move)}
        form |= banker.looking_at(code)
        reply = banker.client.post(f"/bank/{code}", data=form, headers={"HX-Request": "true"})
        assert reply.status_code == 200 and len(reply.data) <= 12_500, move


def test_the_board_says_when_fewer_than_two_can_play(banker):
    board = text_of(banker.get(f"/bank/{banker.host(CardGame(starting_chips=2).round('Ann'))}"))
    assert all(words in board for words in ("Fewer than two", "Lend some chips", "End game"))


@pytest.mark.parametrize(
    ("sheet", "fields", "kept", "words"),
    [
        ("/players/1/pay", {"chips": "99", "to": "2"}, "chips", "Ann has only 10"),
        ("/players/1/top-up", {"chips": "ten"}, "chips", "from 1 to 100,000"),
        ("/players/1/rename", {"name": "BOB"}, "name", "already a player called Bob"),
        ("/join", {"name": "x" * 25}, "name", "24 characters"),
        ("/settings", {"title": "New", "ante": "-1"}, "title", "The ante must be"),
        ("/settings", {"chip_value": "0.105"}, "chip_value", "whole pence"),
    ],
)
def test_a_refused_sheet_says_why_and_keeps_what_was_typed(
    banker, night, sheet, fields, kept, words
):
    code = banker.host(night)
    reply = banker.send(code, sheet, **fields)
    assert words in text_of(reply)
    assert (value_of(reply, kept), banker.state(code)["version"]) == (fields[kept], 0)


def test_settings_record_only_what_changed(banker, night):
    code = banker.host(night.round("Ann"))
    horses = {"horse_H": "A", "horse_C": "K", "horse_S": "Q", "horse_D": "J"}
    banker.send(code, "/settings", title="", rounds="10", ante="2", dealer="2", **horses)
    move = banker.get(f"/watch/{code}/record.json").json["moves"][-1]
    assert move.keys() == {"at", "type", "ante", "horses"}
    assert banker.state(code)["horses"] == {"AH": 0, "KC": 0, "QS": 3, "JD": 0}


def test_settings_left_alone_do_not_undo_another_bankers_change(banker, night):
    code = banker.host(night)
    banker.tap(code, {"type": "change", "rounds": 30})
    earlier = {"showing": "0.1.betting", "was.title": "", "was.rounds": "10"}
    banker.send(code, "/settings", title="Xmas", rounds="10", **earlier)
    assert "Round 1 of 30 Place your bets Xmas" in text_of(banker.get(f"/bank/{code}"))
    clash = banker.send(code, "/settings", title="", rounds="12", **earlier)
    assert "got in first. The game now lasts 30 rounds." in text_of(clash)
    assert (value_of(clash, "title"), value_of(clash, "rounds")) == ("Xmas", "12")


def test_a_missed_horse_goes_into_the_round_that_was_asked_about(banker, night):
    code = banker.host(night.round("Ann").round("Ann"))
    banker.send(code, "/rounds/1/missed", horse="QD", player="2")
    assert (banker.chips(code)["Bob"], banker.state(code)["horses"]["QD"]) == (9, 3)


def test_a_sheet_from_an_earlier_hand_is_not_offered_again(banker):
    night = CardGame(per_card=1).bets(Ann="AH", Bob="AH", Cai="AH").deal()
    night.went_out("Bob", Ann=1, Cai=1).bets(Ann="AH", Bob="AH", Cai="AH").deal()
    counts = {"cards_left.2": "1", "cards_left.3": "2"}
    sheet = f"/bank/{banker.host(night)}/players/1/went-out"
    opened = banker.get(sheet, query_string={"showing": "4.1.playing"})
    [showing] = re.findall(r'<dialog.*name="showing" value="(.*?)"', opened.text, re.DOTALL)
    reply = banker.post(sheet, showing=showing, screen="behind", **counts)
    assert (reply.status_code, "cards_left" in reply.text) == (409, False)
    assert "Round 2 of 10" in text_of(reply)


def test_a_correction_that_spoils_a_payment_in_its_own_round_keeps_the_form(banker, night):
    night.bets(Ann="QD", Bob="QD", Cai="QD").deal().horse("Ann", "QD")
    code = banker.host(night.move("pay", "Ann", to=2, chips=11).went_out("Cai"))
    form = {"winner": "3", "played.QD": "2", **{f"bet.{player}": "QD" for player in (1, 2, 3)}}
    reply = banker.send(code, "/rounds/1", **form)
    assert "Ann has only 8" in text_of(reply) and "Bob pays" in text_of(reply)
    assert 'name="played.QD" value="2" checked' in reply.text


def test_changing_seat(banker, night):
    code = banker.host(night)
    banker.send(code, "/players/1/seat", after="2")
    assert list(banker.chips(code)) == ["Bob", "Ann", "Cai"]


def test_leaving_in_mid_hand_stops_the_hand_first_and_shows_what_is_owed(banker, dealt):
    banker.tap(dealt, {"type": "change", "chip_value": 10})
    assert "Stop this hand" in text_of(banker.get(f"/bank/{dealt}/players/2/leave"))
    reply = banker.send(dealt, "/players/2/leave")
    assert "Bob owes 20p" in text_of(reply)


def test_a_correction_is_shown_before_it_is_made(banker, night):
    code = banker.host(night.round("Ann").round("Bob"))
    form = {"winner": "3", **{f"bet.{player}": "QD" for player in (1, 2, 3)}}
    trial = banker.send(code, "/rounds/1", **form)
    assert rows_of(trial)[1:] == [
        ["Ann", "9", "−3", "6"],
        ["Bob", "9", "0", "9"],
        ["Cai", "6", "+3", "9"],
    ]
    assert banker.chips(code)["Cai"] == 6
    confirm = {"previewed": value_of(trial, "previewed"), "showing": value_of(trial, "showing")}

    edited = banker.send(code, "/rounds/1", **form | confirm | {"winner": "2"})
    assert "not what was previewed" in text_of(edited)
    assert (["Bob", "9", "+3", "12"] in rows_of(edited), banker.chips(code)["Bob"]) == (True, 9)

    banker.send(code, "/rounds/1", **form | confirm)
    assert banker.chips(code) == {"Ann": 6, "Bob": 9, "Cai": 9}
    assert "says just that already" in text_of(banker.send(code, "/rounds/1", **form))


def test_an_old_correction_form_keeps_another_bankers_correction(banker, night):
    code = banker.host(night.round("Ann"))
    form = {"winner": "3", "was.winner": "1", "played.QD": "", "was.played.QD": ""}
    banker.tap(code, {"type": "correct", "round": 1, "winner": 1, "horses": {"QD": 2}})
    assert '"horses":{"QD":2}' in value_of(banker.send(code, "/rounds/1", **form), "previewed")


def test_a_correction_that_cannot_be_made_says_what_the_slip_was_worth(banker):
    code = banker.host(CardGame(starting_chips=2).round("Ann", QD="Bob").round("Ann"))
    form = {"winner": "3", "played.QD": "2", **{f"bet.{player}": "QD" for player in (1, 2, 3)}}
    page = text_of(banker.send(code, "/rounds/1", **form))
    assert "in round 2. Ann would have had no chips" in page and "Ann down 3 Cai up 3" in page


def shows_a_game(rule):
    return not rule.rule.endswith(("/events", "/stream")) and "/leagues/" not in rule.rule


@settings(max_examples=25)
@given(states=nights())
def test_every_page_can_show_any_game(app, banker, states):
    night = states[-1]
    moves = [(now(), entry.move) for entry in [*night.entries()][::-1]]
    code = Services.of(app).games.add(Record(codes.make(6), now(), night.setup, moves))
    sample = {"code": code, "player": 2, "number": 1, "kind": "xlsx"}
    for rule in app.url_map.iter_rules():
        if "code" in rule.arguments and "GET" in rule.methods and shows_a_game(rule):
            path = rule.build(sample | (rule.defaults or {}), append_unknown=False)[1]
            nothing_to_correct = "/rounds/" in rule.rule and not night.table.can_correct(1)
            assert banker.get(path).status_code == (422 if nothing_to_correct else 200), path


def test_a_row_says_what_is_borrowed_and_due_and_the_dealer_keeps_their_tag(banker):
    night = CardGame(staking="spread", stake=4, dealer_double=True, starting_chips=40)
    code = banker.host(night.move("top_up", "Bob", chips=10).bets(Ann={"QD": 1}))
    board = text_of(banker.get(f"/bank/{code}"))
    assert "Ann 7 to place Deals 38" in board and "Bob 4 to place borrowed 10 50" in board
