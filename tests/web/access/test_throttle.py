"""An address that guesses at codes is turned away, and nobody else is."""

import time

import pytest

ASKING = ["/watch/{}", "/api/games/{}", "/?code={}", "/rules?game={}", "/watch/{}/record.json"]


def guess(visitor, count):
    ways = [*ASKING, "/leagues/0000{}", "/api/leagues/0000{}"]
    paths = [ways[number % len(ways)].format(f"{number:06}") for number in range(count)]
    return {visitor.get(path).status_code for path in paths}


@pytest.fixture
def code(banker, night):
    return banker.host(night)


def test_thirty_unknown_codes_stop_every_code_for_the_minute(player, code, monkeypatch):
    assert guess(player, 30) == {404}
    assert {player.get(way.format(code)).status_code for way in ASKING} == {429}
    assert "too many codes" in player.get(f"/api/games/{code}").json["error"]
    assert player.get("/rules").status_code == 200
    a_minute_on = time.time() + 61
    monkeypatch.setattr(time, "time", lambda: a_minute_on)
    assert player.get(f"/watch/{code}").status_code == 200


def test_the_banker_other_phones_and_open_streams_carry_on(banker, player, code):
    assert guess(banker, 40) == {404}
    with player.get(f"/watch/{code}/events") as stream:
        assert guess(player, 31) == {404, 429}
        assert banker.api(f"/{code}/moves", {"type": "end"}).status_code == 200
        assert b"data: " in next(stream.iter_encoded())
    bearer, another = {"Authorization": f"Bearer {banker.key}"}, {"REMOTE_ADDR": "127.0.0.2"}
    assert banker.get(f"/watch/{code}").status_code == 200
    assert player.get(f"/watch/{code}", headers=bearer).status_code == 200
    assert player.get(f"/watch/{code}", environ_base=another).status_code == 200


def test_a_phone_that_keeps_asking_for_one_old_code_is_not_guessing(player, code):
    for typed in ("7QK2MD", "7qk-2md") * 20:
        assert player.get(f"/watch/{typed}").status_code == 404
    assert player.get(f"/watch/{code}").status_code == 200
