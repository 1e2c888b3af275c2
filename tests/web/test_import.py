import io
import json

import pytest

from companion import create_app
from tests.support import names
from tests.support.evening import Evening
from tests.support.visitor import Visitor, text_of


@pytest.fixture
def elsewhere(tmp_path):
    return Visitor(create_app({"DATA_DIR": tmp_path / "elsewhere"})).sign_in()


@pytest.fixture
def record(elsewhere):
    night = Evening(*names.UNUSUAL).round("Zoë").move("undo").went_out("李雷").correct(1, "007")
    return elsewhere.get(f"/watch/{elsewhere.host(night)}/record.json").data


def upload(banker, file):
    return banker.post("/import", record=(io.BytesIO(file), "night.json"))


def edited(record, **parts):
    return json.dumps(json.loads(record) | parts).encode()


SAVED_AGAIN = {
    "as it was": lambda text: text.encode(),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "re-indented": lambda text: json.dumps(json.loads(text), indent=8, sort_keys=True).encode(),
    "UTF-16": lambda text: text.encode("utf-16"),
}


@pytest.mark.parametrize("how", SAVED_AGAIN)
def test_a_record_gives_back_the_same_game_and_history(banker, elsewhere, record, how):
    reply = upload(banker, SAVED_AGAIN[how](record.decode()))
    assert "Imported as game" in banker.get(reply.location).text
    [code] = banker.codes()
    assert banker.get(f"/watch/{code}/record.json").data == record
    history = f"/watch/{code}/history"
    assert text_of(banker.get(history)) == text_of(elsewhere.get(history))


def test_importing_twice_adds_nothing_and_never_overwrites(banker, record):
    for _ in range(2):
        upload(banker, record)
    [code] = banker.codes()
    other_ending = edited(record, moves=json.loads(record)["moves"][:3])
    for _ in range(2):
        upload(banker, other_ending)
    assert len(banker.codes()) == 2
    assert banker.get(f"/watch/{code}/record.json").data == record


def with_a_second_deal(record):
    moves = json.loads(record)["moves"]
    return edited(record, moves=[*moves[:9], moves[8]])


SPOILT = {
    "cut short": lambda record: record[:-40],
    "not a game’s record": lambda _: b"Place,Player\r\n1,Ann\r\n",
    "newer Newmarket": lambda record: edited(record, version=2),
    "Move 10 is not allowed": with_a_second_deal,
    "Move 1 cannot be read": lambda record: edited(record, moves=[{"type": "deal"}]),
    "not UTF-8": lambda record: record.decode().encode("cp1252", "replace"),
    "start is not right": lambda record: edited(record, setup={"players": ["\ud800"] * 2}),
    "nests too deeply": lambda _: b"[" * 200_000,
    "more than 100,000 moves": lambda record: edited(record, moves=[0] * 100_001),
    "larger than 32 MiB": lambda record: record + b" " * 33 * 1024 * 1024,
}


@pytest.mark.parametrize("cause", SPOILT)
def test_a_bad_record_is_refused_with_its_cause_and_nothing_is_stored(banker, record, cause):
    reply = upload(banker, SPOILT[cause](record))
    assert reply.status_code in (413, 422)
    assert cause in text_of(reply)
    assert banker.codes() == []


def test_a_record_may_be_larger_than_any_other_request(banker, record):
    assert upload(banker, record + b" " * 2_000_000).status_code == 303
    assert banker.post("/new", title="x" * 70_000).status_code == 413
