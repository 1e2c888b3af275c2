import io
import json
import os
import stat

import pytest

from companion import create_app
from companion.evening.people import id_of
from companion.storage.keys import Keys
from companion.web.access.sign_in import ticket_path
from companion.web.common.services import Services
from tests.support.card_game import CardGame
from tests.support.club import swept
from tests.support.visitor import Visitor, text_of

# A route is the banker's unless it is listed here, so a new one cannot be left open unnoticed.
OPEN = {
    *("static", "lobby.home", "lobby.rules", "lobby.manifest", "access.sign_in", "api.state"),
    *(
        "watch.phone_page",
        "watch.phone_stream",
        "watch.events",
        "watch.history_page",
        "watch.history_stream",
    ),
    *(
        "watch.results_page",
        "watch.results_stream",
        "watch.export",
        "watch.evening_page",
        "watch.evening_stream",
        "watch.race",
        "watch.race_stream",
    ),
    *("leagues.table", "leagues.member_page", "leagues.standings_file", "leagues.games_file"),
    *("api.league_state", "leagues.past_result", "leagues.television", "leagues.television_stream"),
}


def turned_away(reply):
    return reply.status_code == 401 or reply.location.startswith("/signin?next=")


def test_without_the_key_no_route_changes_anything_or_shows_a_secret(
    app, banker, player, night, club
):
    code = club.play(night.round("Ann"))
    club.play(swept("Bob", "Ann", "Cai"))
    unrelated = banker.host(CardGame("Xena", "Yuri", "Zed"))
    record = banker.get(f"/watch/{code}/record.json").data.replace(b"Ann", b"Una")
    listed = banker.get("/").text
    sample = {"code": code, "player": 1, "number": 1, "kind": "csv", "filename": "css/base.css"}
    in_league = {"code": club.code, "game": code, "member_id": id_of("Ann")}
    club.paste("Date,Ann,Bob\n2024-03-04,1,-1")
    in_league["result"] = club.past_results()[0]
    league = club.state
    fields = {
        **{"tap_action": json.dumps({"type": "undo"}), "showing": "5.2.betting", "screen": "a"},
        **{"name": "Eve", "chips": 1, "to": 2},
        **{"player_1": "A", "player_2": "B", "player_3": "C", "title": "Mine"},
    }
    reached = set()
    for rule in app.url_map.iter_rules():
        own = in_league if "/leagues/" in rule.rule else {}
        path = rule.build(sample | own | (rule.defaults or {}), append_unknown=False)[1]
        for method in rule.methods - {"OPTIONS", "HEAD"}:
            data = {"csrf_token": player.token, "record": (io.BytesIO(record), "a.json"), **fields}
            with player.client.open(path, method=method, data=data) as reply:
                shown = f"{reply.headers}{next(reply.iter_encoded(), b'')}"
            assert not [secret for secret in (banker.key, unrelated, "Xena") if secret in shown]
            assert own or club.code not in shown
            if reply.status_code == 200:
                reached.add(rule.endpoint)
                assert "/bank/" not in shown
            else:
                assert rule.endpoint == "watch.bet" or turned_away(reply), path
    assert reached == OPEN
    assert banker.state(code)["version"] == 5 and club.state == league
    assert text_of(banker.get("/")).count("Continue") == listed.count("Continue") == 2


def test_signing_in_says_why_and_leads_back_but_never_to_another_site(player):
    page = player.get("/league?year=2026").location
    assert "That page is the banker’s" in player.get(page).text
    assert player.post(page, key=player.key).location == "/league?year=2026"
    for elsewhere in ("//cards.test", "http://cards.test", "/\\cards.test"):
        assert player.get("/signin", query_string={"next": elsewhere}).location == "/"


def test_with_cookies_blocked_signing_in_says_so(app, player):
    browser = app.test_client(use_cookies=False)
    by_link = browser.get(ticket_path(Services.of(app).keys), follow_redirects=True)
    by_form = browser.post("/signin", data={"key": player.key, "csrf_token": player.token})
    assert "blocking cookies" in by_link.text and "blocking cookies" in by_form.text


def test_a_key_is_read_as_people_type_it(player):
    typed = f" {player.key[:4]}-{player.key[4:]} ".lower().replace("0", "O").replace("1", "I")
    assert player.post("/signin", key=typed).status_code == 303


def test_the_key_is_shown_only_when_asked_for(banker):
    assert banker.key not in banker.get("/").text
    reply = banker.get("/signin/tablet")
    assert (banker.key in reply.text, reply.headers["Cache-Control"]) == (True, "no-store")


def test_a_form_needs_its_csrf_token(banker, night):
    code = banker.host(night)
    assert banker.tap(code, {"type": "end"}, csrf_token="").status_code == 400
    assert banker.state(code)["phase"] == "betting"


def test_ten_wrong_keys_stop_that_address_but_not_the_table(app, banker, player, night):
    code = banker.host(night)
    wrong = {"Authorization": "Bearer WRONG"}
    for _ in range(5):
        assert player.post("/signin", key="WRONG").status_code == 401
        assert player.client.post("/api/games", headers=wrong).status_code == 401
    assert player.post("/signin", key=player.key).status_code == 429
    assert "Wait a minute" in player.api("", {}).json["error"]
    assert player.get(f"/watch/{code}").status_code == 200
    assert banker.tap(code, {"type": "end"}).status_code == 303
    elsewhere = {"REMOTE_ADDR": "127.0.0.2"}
    form = {"csrf_token": player.token, "key": player.key}
    assert player.client.post("/signin", data=form, environ_base=elsewhere).status_code == 303


def test_a_new_key_signs_every_device_out(banker, tmp_path):
    Keys(tmp_path / "data").new_banker_key()
    assert turned_away(banker.get("/new"))


def test_two_installs_on_one_laptop_keep_separate_cookies(app, tmp_path):
    other = create_app({"DATA_DIR": tmp_path / "other"})
    assert other.config["SESSION_COOKIE_NAME"] != app.config["SESSION_COOKIE_NAME"]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no file modes")
def test_key_files_are_for_their_owner_only(banker, tmp_path):
    banker.post("/hosting/new-key")
    banker.post("/hosting/sign-out")
    modes = [stat.S_IMODE(file.stat().st_mode) for file in (tmp_path / "data").glob("*.key")]
    assert modes == [0o600] * 4


@pytest.mark.parametrize("name", ["banker.key", "cookie.key", "ticket.key"])
def test_a_damaged_key_file_is_replaced(tmp_path, name):
    (tmp_path / name).write_bytes(b"\xff\x00 junk" * 20)
    visitor = Visitor(create_app({"DATA_DIR": tmp_path}))
    visitor.get(ticket_path(Keys(tmp_path)))
    assert visitor.get("/new").status_code == 200
    assert (tmp_path / name).read_text().strip().isalnum()


def test_a_crash_is_a_styled_page_and_logs_no_key(app, caplog):
    visitor = Visitor(app)
    app.view_functions["access.tablet"] = lambda: 1 / 0
    reply = visitor.sign_in().get(f"/signin/tablet?key={visitor.key}")
    assert (reply.status_code, "Back to the front page" in reply.text) == (500, True)
    assert "ZeroDivisionError" in caplog.text and visitor.key not in caplog.text


def test_pages_allow_no_inline_code_and_no_other_source_than_htmx(player):
    policy = player.get("/").headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy
    assert {word.rstrip(";") for word in policy.split() if "//" in word} == {
        "https://cdn.jsdelivr.net/npm/htmx.org@4.0.1/dist/htmx.min.js",
        "https://cdn.jsdelivr.net/npm/htmx.org@4.0.1/dist/ext/hx-sse.min.js",
    }


def test_a_nonsensical_referrer_still_leads_to_signing_in(player):
    form, headers = {"csrf_token": player.token}, {"Referer": "http://["}
    assert "/signin" in player.client.post("/new", data=form, headers=headers).location
