import io
import json
import re
from datetime import UTC, datetime

import pytest

from companion.rules.errors import Refusal
from companion.rules.log import MOST_MOVES
from companion.rules.moves import parse_move
from companion.storage.dates import local
from companion.storage.record import (
    Record,
    read_record,
    write_record,
)
from tests.support import names
from tests.support.apps import app_in
from tests.support.card_game import CardGame
from tests.support.visitor import Visitor, text_of


@pytest.fixture(scope="module")
def elsewhere(tmp_path_factory):
    return Visitor(app_in(tmp_path_factory.mktemp("elsewhere") / "data")).sign_in()


@pytest.fixture(scope="module")
def record(elsewhere):
    night = CardGame(*names.UNUSUAL).round("Zoë").move("undo").went_out("李雷").correct(1, "007")
    return elsewhere.get(f"/watch/{elsewhere.host(night)}/record.json").data


def upload(banker, file):
    return banker.post("/import", record=(io.BytesIO(file), "night.json"))


def edited(record, **parts):
    return json.dumps(json.loads(record) | parts).encode()


SAVED_AGAIN = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "re-indented": lambda text: json.dumps(json.loads(text), indent=8, sort_keys=True).encode(),
    "UTF-16": lambda text: text.encode("utf-16"),
}


@pytest.mark.parametrize("how", SAVED_AGAIN)
def test_a_record_that_an_editor_saved_again_reads_the_same(record, how):
    assert read_record(SAVED_AGAIN[how](record.decode())) == read_record(record)


def test_a_record_gives_back_the_same_game_and_history(banker, elsewhere, record):
    reply = upload(banker, record)
    assert "Added 1 game." in banker.get(reply.location).text
    [code] = banker.codes()
    assert banker.get(f"/watch/{code}/record.json").data == record
    history = f"/watch/{code}/history"
    assert text_of(banker.get(history)) == text_of(elsewhere.get(history))


def test_importing_twice_adds_nothing_and_never_overwrites(banker, record):
    for _ in range(2):
        upload(banker, record)
    [code] = banker.codes()
    moves = json.loads(record)["moves"]
    other_ending = edited(record, moves=[*moves[:3], {"type": "end", "at": moves[3]["at"]}])
    for _ in range(2):
        upload(banker, other_ending)
    assert len(banker.codes()) == 2
    assert banker.get(f"/watch/{code}/record.json").data == record


def test_a_record_that_begins_or_continues_a_game_here_is_that_game(banker, record):
    earlier = edited(record, moves=json.loads(record)["moves"][:3])
    upload(banker, earlier)
    [code] = banker.codes()
    assert "Brought 1 game up to date." in banker.get(upload(banker, record).location).text
    assert "here already" in banker.get(upload(banker, earlier).location).text
    assert banker.codes() == [code]
    assert banker.get(f"/watch/{code}/record.json").data == record


def test_a_record_brings_its_date_or_else_takes_the_day_that_it_started(banker, record):
    undated = json.loads(edited(record, code="7QK2MD", started="2019-06-15T12:00:00Z"))
    del undated["date"]
    upload(banker, json.dumps(undated).encode())
    upload(banker, edited(record, date="2021-03-04"))
    dates = {banker.get(f"/watch/{code}/record.json").json["date"] for code in banker.codes()}
    assert dates == {"2021-03-04", str(datetime(2019, 6, 15, 12, tzinfo=UTC).astimezone().date())}


def with_a_second_deal(record):
    moves = json.loads(record)["moves"]
    return edited(record, moves=[*moves[:9], moves[8]])


SPOILT = {
    "cut short": lambda record: record[:-40],
    "not a game’s record": lambda _: b"Place,Player\r\n1,Ann\r\n",
    "newer Newmarket": lambda record: edited(record, version=3),
    "Move 10 is not allowed": with_a_second_deal,
    "Move 1 cannot be read": lambda record: edited(record, moves=[{"type": "deal"}]),
    "saved as UTF-8": lambda record: record.decode().encode("cp1252", "replace"),
    "setup is not right": lambda record: edited(record, setup={"players": ["\ud800"] * 2}),
    "date must be written like": lambda record: edited(record, date="26/12/2026"),
    "nests too deeply": lambda _: b"[" * 200_000,
    "more than 100,000 moves": lambda record: edited(record, moves=[0] * 100_001),
    "far too long": lambda record: edited(record, setup={"players": [0] * 9000}),
    "far more than any": lambda record: edited(record, moves=[[{}] * 2_000_000]),
    "larger than 64 MiB": lambda record: record + b" " * 65 * 1024 * 1024,
}


def test_a_bad_record_is_refused_with_its_cause_and_nothing_is_stored(banker, record):
    for cause, spoil in SPOILT.items():
        reply = upload(banker, spoil(record))
        assert cause in text_of(reply)
        assert reply.status_code in (413, 422)
    assert banker.codes() == []


def test_a_record_may_be_larger_than_any_other_request(banker, record):
    assert upload(banker, record + b" " * 2_000_000).status_code == 303
    assert banker.post("/new", title="x" * 70_000).status_code == 413


def test_no_depth_of_nesting_gets_past_the_parser_and_then_breaks_something(record):
    for depth in range(800, 1100):
        nested = b'"seats": %b%b, "type": "deal"' % (b"[" * depth, b"]" * depth)
        with pytest.raises(Refusal):
            read_record(record.replace(b'"type": "deal"', nested))


def test_a_game_from_the_first_hour_of_1970_has_a_date_even_on_windows():
    class AsOnWindows(datetime):
        def astimezone(self, zone=None):
            if zone is None and self.timestamp() < 24 * 60 * 60:
                raise OSError(22, "Invalid argument")
            return super().astimezone(zone)

    assert local(AsOnWindows(1970, 1, 1, 0, 5, tzinfo=UTC)).day in (31, 1)


def test_a_game_of_as_many_moves_as_there_can_be_is_read_back():
    everyone = parse_move(
        {"type": "bets", "bets": [{"player": id, "horse": "QD"} for id in range(9, 17)]}
    )
    now = datetime(2026, 12, 26, tzinfo=UTC)
    head, line, tail = re.split(
        rb"(  \{.*\})", write_record(Record("7QK2MD", now, CardGame().log.setup, [(now, everyone)]))
    )
    assert len(read_record(head + b",".join([line] * MOST_MOVES) + tail).moves) == MOST_MOVES


@pytest.mark.parametrize("fields", [{}, {"absent": []}, {"bought": {"1": 10}}])
def test_a_record_is_version_2_and_keeps_all_of_a_count(banker, elsewhere, fields):
    code = elsewhere.host(CardGame())
    stacks = {"chips": dict.fromkeys("123", 10), "centre": 0}
    count = {"type": "count", **stacks, "horses": dict.fromkeys(("AH", "KC", "QD", "JS"), 0)}
    elsewhere.api(f"/{code}/moves", count | fields)
    record = elsewhere.get(f"/watch/{code}/record.json")
    assert record.json["version"] == 2
    assert record.json["moves"][0].items() >= fields.items()
    upload(banker, record.data)
    assert banker.get(f"/watch/{code}/record.json").data == record.data
