"""The app on a server behind a proxy. tests/server/test_nginx.py tries it with a real one."""

import re

import pytest

from companion import paths
from tests.support.apps import app_in
from tests.support.club import Club, swept
from tests.support.visitor import Visitor

PUBLIC_URL = "https://cards.example.org"


def may_try_a_key(visitor, forwarded_for):
    headers = {"X-Forwarded-For": forwarded_for, "Authorization": "Bearer WRONG"}
    return visitor.get("/signin", headers=headers).status_code != 429


def use_up_the_wrong_keys(visitor, forwarded_for):
    for _ in range(10):
        may_try_a_key(visitor, forwarded_for)


def test_only_the_nearest_proxy_is_believed_about_a_visitors_address(tmp_path):
    visitor = Visitor(app_in(tmp_path / "data", BEHIND_PROXY=True))
    use_up_the_wrong_keys(visitor, "127.0.0.9, 127.0.0.2")
    assert not may_try_a_key(visitor, "127.0.0.8, 127.0.0.2")
    assert may_try_a_key(visitor, "127.0.0.9, 127.0.0.3")


def test_with_no_proxy_the_header_is_ignored(player):
    use_up_the_wrong_keys(player, "127.0.0.2")
    assert not may_try_a_key(player, "127.0.0.3")


@pytest.mark.parametrize(
    ("settings", "headers", "secure"),
    [
        ({"PUBLIC_URL": PUBLIC_URL, "BEHIND_PROXY": True}, {}, True),
        ({"PUBLIC_URL": PUBLIC_URL}, {"Host": "cards.example.org"}, True),
        ({"PUBLIC_URL": PUBLIC_URL}, {"Host": "laptop.test:8000"}, False),
        ({"BEHIND_PROXY": True}, {"X-Forwarded-Proto": "https"}, True),
        ({"BEHIND_PROXY": True}, {}, False),
    ],
)
def test_every_cookie_is_secure_where_the_browser_uses_https(
    tmp_path, night, settings, headers, secure
):
    visitor = Visitor(app_in(tmp_path / "data", **settings))
    page = visitor.app.test_client().get(f"/watch/{visitor.host(night)}?me=1", headers=headers)
    assert {"Secure" in cookie for cookie in page.headers.getlist("Set-Cookie")} == {secure}


def test_on_a_server_no_page_speaks_of_a_laptop_or_offers_to_stop_the_app(tmp_path, night):
    at_home = Visitor(app_in(tmp_path / "home", STOP=print)).sign_in().get("/hosting").text
    assert "laptop" in at_home and "Stop the app" in at_home
    app = app_in(tmp_path / "data", PUBLIC_URL=PUBLIC_URL, BEHIND_PROXY=True, STOP=print)
    banker = Visitor(app).sign_in()
    club = Club(banker)
    club.play(swept("Ann", "Bob", "Cai"))
    names = {"code": club.play(night.round("Ann")), "player": 1, "number": 1}
    pages = [Visitor(app).get(path).text for path in ("/", "/signin")]
    for rule in app.url_map.iter_rules():
        is_stream = rule.rule.endswith(("stream", "events"))
        if "GET" in rule.methods and rule.arguments <= names.keys() and not is_stream:
            league = {"code": club.code} if "/leagues/" in rule.rule else {}
            reply = banker.get(rule.build(names | league, append_unknown=False)[1])
            if reply.mimetype == "text/html":
                pages.append(reply.text)
    styles = [file.read_text("utf-8") for file in paths.STATIC.glob("css/*.css")]
    pages += re.findall(r'content: *"[^"]*"', "".join(styles))
    assert len(pages) > 30
    assert re.findall(r"(?:[Ll]aptop|Stop the app).{0,60}", "\n".join(pages)) == []
    assert banker.post("/hosting/stop").status_code == 404
