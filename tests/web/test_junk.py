"""Whatever is thrown at the API, the forms and import is refused in words, never with a 500."""

import io
import json
import random
import re
from collections import Counter
from typing import get_args

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from companion import paths
from companion.rules.moves import Move
from companion.rules.setup import Setup
from tests.support.card_game import CardGame
from tests.support.club import Club, swept
from tests.support.forms import fields_of

KINDS = [kind.model_fields["type"].default for kind in get_args(Move)]
NAMES = {name for model in (Setup, *get_args(Move)) for name in model.model_fields} - {"type"}
FIELDS = st.sampled_from([*sorted(NAMES), "seen", "at"])
# Read from the templates, so that the fields of a new form get junk as well.
_TEMPLATES = "".join(file.read_text("utf-8") for file in paths.TEMPLATES.rglob("*.html"))
_NAMED_IN_TEMPLATES = re.findall(r'(?:name=|\.field\(|\.option\()"([a-z_]+)"', _TEMPLATES)
_OTHER_FIELDS = [
    *("player_1", "player_2", "player_3", "horse_H", "horse_S", "played.QD", "bet.1", "bet.2"),
    *("cards_left.2", "cards_left.3", "again", "token", "tap", "me", "page", "year"),
    *("date", "game", "ticket", "payer", "payee", "wrong", "right", "door", "back"),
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
    game = CardGame(per_card=1).bets(Ann="AH", Bob="AH", Cai="QD").deal()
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


SOUND_MOVES = [
    {"type": "bet", "player": 1, "horse": "AH"},
    {"type": "bets", "bets": [{"player": 2, "horse": "QD"}]},
    {"type": "pay", "player": 1, "to": 2, "chips": 1},
    {"type": "top_up", "player": 1, "chips": 1},
    {"type": "join", "name": "Dee", "after": 1},
    {"type": "rename", "player": 1, "name": "Annie"},
    {"type": "change", "ante": 2, "title": "Ours"},
    {"type": "correct", "round": 1, "winner": 2, "horses": {}, "cards_left": {"1": 1, "3": 1}},
]


@st.composite
def nearly(draw, sound):
    """Something sound with just one field spoilt, so that the junk gets past the first check."""
    value = draw(st.sampled_from(sound))
    return value | {draw(st.sampled_from(sorted(value.keys() - {"type"}))): draw(PLAUSIBLE | JUNK)}


def test_junk_at_the_api(banker, code):
    statuses = Counter()
    setup = CardGame().log.setup.model_dump(mode="json")

    @settings(max_examples=150)
    @given(move=nearly(SOUND_MOVES), junk=MOVES | JUNK, setup=nearly([setup]))
    def send(move, junk, setup):
        for path, body in (f"/{code}/moves", move), (f"/{code}/moves", junk), ("", setup):
            statuses[banker.api(path, body).status_code] += 1

    send()
    assert statuses.keys() <= {200, 201, 409, 422}
    assert statuses[200] >= 10 and statuses[201] >= 10


def test_the_junk_reaches_every_page(app, banker):
    _, addresses = every_address(app, banker)
    for path, methods in addresses:
        if "GET" in methods:
            with banker.get(path) as reply:
                assert reply.status_code != 404, path


# Each example visits every page, so shrinking a failure would take minutes.
@settings(max_examples=8, phases=[Phase.generate])
@given(
    junk=st.dictionaries(st.sampled_from(FORM_FIELDS), TYPED, min_size=15, max_size=40),
    seed=st.integers(),
)
def test_junk_in_every_form_and_query(app, banker, junk, seed):
    code, addresses = every_address(app, banker)
    luck = random.Random(seed)
    for path, methods in addresses:
        forms = [junk]
        if "GET" in methods:
            with banker.get(path, query_string=junk) as reply:
                assert reply.status_code < 500, path
        if {"GET", "POST"} <= methods:
            # The page's own form with one field spoilt gets further than junk alone does.
            own = fields_of(banker.get(path))
            forms.append(own | {luck.choice([*own, "name"]): luck.choice(list(junk.values()))})
        for form in forms if "POST" in methods else []:
            assert banker.post(path, **banker.looking_at(code) | form).status_code < 500, path


def test_junk_at_import(banker, code):
    statuses = Counter()
    record = banker.get(f"/watch/{code}/record.json").json
    head, moves = {k: v for k, v in record.items() if k != "moves"}, record["moves"]
    at = {"at": record["started"]}

    @settings(max_examples=80)
    @given(head=nearly([head]), move=nearly(SOUND_MOVES), noise=st.binary(max_size=30))
    def send(head, move, noise):
        spoilt = head | {"moves": moves}, record | {"moves": [*moves, at | move]}
        for file in (*(json.dumps(each).encode() for each in spoilt), noise):
            statuses[banker.post("/import", record=(io.BytesIO(file), "a.json")).status_code] += 1

    send()
    assert statuses.keys() == {303, 422} and statuses[303] >= 5
    assert banker.get("/").status_code == 200


def test_a_nonsensical_host_header(server):
    for host in ("a..b", "x" * 70, "["):
        connection = server.connection()
        connection.request("GET", "/", headers={"Host": host})
        assert connection.getresponse().status < 500, host
