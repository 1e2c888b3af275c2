"""Whatever is thrown at the API, the forms and import is refused in words, never with a 500."""

import io
import json
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.rules.moves import Move
from companion.rules.setup import Setup
from tests.support.evening import Evening

KINDS = [kind.model_fields["type"].default for kind in get_args(Move)]
NAMES = {name for model in (Setup, *get_args(Move)) for name in model.model_fields} - {"type"}
FIELDS = st.sampled_from([*sorted(NAMES), "seen", "at"])
FORM_FIELDS = [
    *(
        "tap_action",
        "tap",
        "previewed",
        "player_1",
        "player_2",
        "player_3",
        "preset",
        "again",
        "token",
    ),
    *("horse_H", "horse_S", "played.QD", "bet.1", "bet.2", "cards_left.2", "cards_left.3"),
    *("key", "base", "code", "me", "page", "year", "game", "shown", "showing"),
]

PLAUSIBLE = st.sampled_from([0, 1, 2, 3, -1, 17, 10**30, "AH", "QD", "KS", "centre", "1", "²", ""])
JUNK = st.recursive(
    PLAUSIBLE | st.none() | st.booleans() | st.floats() | st.text(st.characters(), max_size=8),
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.dictionaries(FIELDS | PLAUSIBLE.map(str) | st.just("\ud800"), inner, max_size=3)
    ),
    max_leaves=6,
)
MOVES = st.builds(
    lambda kind, fields: {"type": kind, **fields},
    st.sampled_from(KINDS),
    st.dictionaries(FIELDS, PLAUSIBLE | JUNK, max_size=3),
)
TYPED = PLAUSIBLE.map(str) | st.text(max_size=12) | MOVES.map(json.dumps)


@pytest.fixture
def code(banker):
    night = Evening(per_card=1).bets(Ann="AH", Bob="AH", Cai="QD").deal()
    return banker.host(night.went_out("Ann", Bob=1, Cai=2))


@settings(max_examples=400)
@given(move=MOVES | JUNK, setup=st.dictionaries(FIELDS, JUNK, max_size=2))
def test_junk_at_the_api(banker, code, move, setup):
    assert banker.api(f"/{code}/moves", move).status_code in (200, 409, 422)
    assert banker.api("", {"players": ["A", "B", "C"], **setup}).status_code in (201, 422)


@settings(max_examples=20)
@given(form=st.dictionaries(FIELDS | st.sampled_from(FORM_FIELDS), TYPED, max_size=12))
def test_junk_in_every_form_and_query(app, banker, code, form):
    sample = {"code": code, "player": 1, "number": 1, "kind": "csv", "filename": "x"}
    sample |= {"member": "0", "game": code}
    for rule in app.url_map.iter_rules():
        if rule.endpoint == "hosting.sign_out":
            continue
        path = rule.build(sample | (rule.defaults or {}), append_unknown=False)[1]
        with banker.get(path, query_string=form) as reply:
            assert reply.status_code < 500, path
        assert banker.post(path, **banker.looking_at(code) | form).status_code < 500, path


@settings(max_examples=200)
@given(
    part=st.sampled_from(["format", "version", "code", "started", "setup", "moves"]),
    junk=JUNK | st.lists(MOVES, max_size=3) | st.datetimes().map(str),
    noise=st.binary(max_size=30),
)
def test_junk_at_import(banker, code, part, junk, noise):
    record = banker.get(f"/watch/{code}/record.json").json | {part: junk}
    for file in (json.dumps(record).encode(), noise):
        reply = banker.post("/import", record=(io.BytesIO(file), "night.json"))
        assert reply.status_code in (303, 422)
    assert banker.get("/").status_code == 200


@pytest.mark.parametrize("host", ["a..b", "x" * 70, "["])
def test_a_nonsensical_host_header(server, host):
    connection = server.connection()
    connection.request("GET", "/", headers={"Host": host})
    assert connection.getresponse().status < 500
