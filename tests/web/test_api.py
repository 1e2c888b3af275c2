import io
import json

import pytest

from companion.rules import log as night_module
from tests.support.card_game import CardGame

ANN_BETS = {"type": "bet", "player": 1, "horse": "AH"}
BOB_BETS = {"type": "bet", "player": 2, "horse": "KC"}


@pytest.fixture
def code(banker, night):
    return banker.host(night)


def test_the_state_of_a_game_in_play(banker, player, night):
    code = banker.host(night.bets(Ann="AH", Bob="QD", Cai="QD").deal().horse("Bob", "QD"))
    seat = {"bought": 10, "status": "in"}
    state = player.state(code)
    assert list(state["horses"]) == ["AH", "KC", "QD", "JS"]
    assert state == {
        **{"code": code, "version": 5, "title": "", "phase": "playing", "rounds_played": 0},
        **{"ante": 1, "dealer": 1, "centre": 3, "payments": [], "final": False},
        "horses": {"AH": 1, "KC": 0, "QD": 0, "JS": 0},
        "players": [
            {"id": 1, "name": "Ann", "chips": 8, "rank": 2, **seat},
            {"id": 2, "name": "Bob", "chips": 10, "rank": 1, **seat},
            {"id": 3, "name": "Cai", "chips": 8, "rank": 2, **seat},
        ],
    }


def test_a_finished_game_for_money_has_payments(banker):
    code = banker.host(CardGame(rounds=1, chip_value=10).round("Ann", QD="Ann"))
    assert banker.state(code)["payments"] == [
        {"from": 2, "to": 1, "amount": 20},
        {"from": 3, "to": 1, "amount": 20},
    ]


@pytest.mark.parametrize("typed", ["{}", " {} ", "{:-^8}"])
def test_a_code_is_found_as_people_type_it(banker, code, typed):
    spelt = typed.format(code).lower().replace("0", "o").replace("1", "l")
    assert banker.state(f"{spelt[:4]} {spelt[4:]}")["code"] == code


def test_refusals_are_sentences_and_change_nothing(banker, code):
    replies = {
        404: banker.api("/ZZZZZZ/moves", ANN_BETS),
        409: banker.api(f"/{code}/moves", ANN_BETS | {"seen": 7}),
        413: banker.api(f"/{code}/moves", {"type": "rename", "name": "x" * 65536}),
        422: banker.api(f"/{code}/moves", {"type": "deal"}),
        401: banker.client.post(f"/api/games/{code}/moves", json=ANN_BETS),
    }
    for status, reply in replies.items():
        assert (reply.status_code, reply.json["error"][-1]) == (status, ".")
    assert banker.state(code)["version"] == 0


@pytest.mark.parametrize(
    "body",
    [b"", b"{", b"\xff", b"[" * 30_000 + b"]" * 30_000, b"9" * 9000, b'{"players":["\\ud800"]}'],
    ids=["empty", "cut", "binary", "deep", "long number", "surrogate"],
)
def test_a_body_that_is_not_a_setup_is_refused(banker, body):
    headers = {"Authorization": f"Bearer {banker.key}"}
    assert banker.client.post("/api/games", data=body, headers=headers).status_code == 422


def test_quick_bets_from_one_screen_all_count(banker, code):
    for bet in (ANN_BETS, BOB_BETS):
        assert banker.api(f"/{code}/moves", bet | {"seen": 0}).status_code == 200


@pytest.mark.parametrize("late", [ANN_BETS, {"type": "undo"}, {"type": "redo"}])
def test_a_repeat_or_a_late_undo_is_stale_before_the_rules_are_asked(banker, code, late):
    banker.api(f"/{code}/moves", ANN_BETS)
    assert banker.api(f"/{code}/moves", late | {"seen": 0}).status_code == 409


def test_a_screen_that_is_behind_cannot_pay_into_the_next_round(banker, night):
    code = banker.host(night.round("Ann").bets(Ann="AH", Bob="AH", Cai="AH").deal())
    late = {"type": "horse", "player": 2, "horse": "QD", "seen": 4}
    assert banker.api(f"/{code}/moves", late).status_code == 409


def test_a_game_holds_only_so_many_moves(banker, code, monkeypatch):
    monkeypatch.setattr(night_module, "MOST_MOVES", 1)
    banker.api(f"/{code}/moves", ANN_BETS)
    assert "moves at most" in banker.api(f"/{code}/moves", BOB_BETS).json["error"]


def test_names_that_cannot_be_told_apart_are_refused_but_an_old_record_still_opens(banker):
    alike = ["Ann", "An\u200bn", "Bob"]
    assert "same name" in banker.api("", {"players": alike}).json["error"]
    code = banker.api("", {"players": ["Ann", "Bob", "Cai"]}).json["code"]
    for move in ({"type": "join"}, {"type": "rename", "player": 2}):
        refused = banker.api(f"/{code}/moves", move | {"name": alike[1]})
        assert "already a player called Ann" in refused.json["error"]
    old = banker.get(f"/watch/{code}/record.json").json
    old |= {"code": "7QK2MD", "setup": {"players": alike}}
    banker.post("/import", record=(io.BytesIO(json.dumps(old).encode()), "old.json"))
    assert [*banker.chips("7QK2MD")] == alike
