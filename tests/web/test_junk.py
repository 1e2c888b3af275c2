"""Whatever is thrown at the API, the forms and import is refused in words, never with a 500."""

import io
import json
import re
from typing import get_args

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from companion import paths
from companion.rules.moves import Move
from companion.rules.setup import Setup
from tests.support.club import Club, swept
from tests.support.evening import Evening

KINDS = [kind.model_fields["type"].default for kind in get_args(Move)]
NAMES = {name for model in (Setup, *get_args(Move)) for name in model.model_fields} - {"type"}
FIELDS = st.sampled_from([*sorted(NAMES), "seen", "at"])
# Read from the templates, so that the fields of a new form get junk as well.
_TEMPLATES = "".join(file.read_text("utf-8") for file in paths.TEMPLATES.rglob("*.html"))
_NAMED_IN_TEMPLATES = re.findall(r'(?:name=|\.field\(|\.option\()"([a-z_]+)"', _TEMPLATES)
_OTHER_FIELDS = [
    *("player_1", "player_2", "player_3", "horse_H", "horse_S", "played.QD", "bet.1", "bet.2"),
    *("cards_left.2", "cards_left.3", "again", "token", "tap", "me", "page", "year"),
    *("date", "game", "ticket"),
]
FORM_FIELDS = sorted({*NAMES, *_NAMED_IN_TEMPLATES, *_OTHER_FIELDS} - {"csrf_token"})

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


def one_round_played():
    game = Evening(per_card=1).bets(Ann="AH", Bob="AH", Cai="QD").deal()
    return game.went_out("Ann", Bob=1, Cai=2)


def every_address(app, banker):
    """Make a game in play and a league, and return the game's code and a path for each route."""
    club = Club(banker, f"Club {len(banker.codes())}")
    finished = club.play(swept("Ann", "Bob", "Cai"))
    in_play = club.play(one_round_played())
    member = re.search(r'/members/([^"/?]+)', club.page().text)[1]
    known = {"kind": "csv", "filename": "css/base.css", "member_id": member, "game": finished}
    club.paste("Date,Ann,Bob\n2024-03-04,1,-1")
    known["result"] = club.past_results()[0]
    addresses = []
    # Removals come last, so that the other routes still have something to work on.
    for rule in sorted(app.url_map.iter_rules(), key=lambda rule: "remove" in rule.rule):
        values = dict.fromkeys(rule.arguments, 1) | known | (rule.defaults or {})
        values["code"] = club.code if "/leagues/" in rule.rule else in_play
        if "sign_out" not in rule.endpoint:
            addresses.append((rule.build(values, append_unknown=False)[1], rule.methods))
    return in_play, addresses


@pytest.fixture
def code(banker):
    return banker.host(one_round_played())


@settings(max_examples=400)
@given(move=MOVES | JUNK, setup=st.dictionaries(FIELDS, JUNK, max_size=2))
def test_junk_at_the_api(banker, code, move, setup):
    assert banker.api(f"/{code}/moves", move).status_code in (200, 409, 422)
    assert banker.api("", {"players": ["A", "B", "C"], **setup}).status_code in (201, 422)


def test_the_junk_reaches_every_page(app, banker):
    _, addresses = every_address(app, banker)
    for path, methods in addresses:
        if "GET" in methods:
            with banker.get(path) as reply:
                assert reply.status_code != 404, path


# Each example visits every page, so shrinking a failure would take minutes.
@settings(max_examples=20, phases=[Phase.generate])
@given(form=st.dictionaries(st.sampled_from(FORM_FIELDS), TYPED, min_size=15, max_size=40))
def test_junk_in_every_form_and_query(app, banker, form):
    code, addresses = every_address(app, banker)
    for path, methods in addresses:
        if "GET" in methods:
            with banker.get(path, query_string=form) as reply:
                assert reply.status_code < 500, path
        if "POST" in methods:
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
        reply = banker.post("/import", record=(io.BytesIO(file), "game.json"))
        assert reply.status_code in (200, 303, 422)
    assert banker.get("/").status_code == 200


def test_a_nonsensical_host_header(server):
    for host in ("a..b", "x" * 70, "["):
        connection = server.connection()
        connection.request("GET", "/", headers={"Host": host})
        assert connection.getresponse().status < 500, host
