"""A sign-in link holds a ticket that soon expires, and never the key."""

import time

import pytest

from companion.web.access.sign_in import ticket_path
from companion.web.common.services import Services
from tests.support.visitor import Visitor, text_of


@pytest.fixture
def link(app):
    return ticket_path(Services.of(app).keys)


def signs_in(app, link):
    visitor = Visitor(app)
    visitor.get(link)
    return visitor.get("/new").status_code == 200


def test_a_link_signs_in_for_good_even_after_a_scanner_has_fetched_it(app, player, link):
    app.test_client().get(link)
    reply = player.get(link)
    cookie = reply.headers["Set-Cookie"]
    assert "Expires" in cookie and "HttpOnly" in cookie and "Secure" not in cookie
    assert (reply.location, player.get("/new").status_code) == ("/", 200)
    assert player.key not in link


@pytest.mark.parametrize(("seconds", "works"), [(590, True), (610, False)])
def test_a_link_lasts_ten_minutes(app, link, monkeypatch, seconds, works):
    later = time.time() + seconds
    monkeypatch.setattr(time, "time", lambda: later)
    assert signs_in(app, link) == works


@pytest.mark.parametrize("action", ["sign-out", "new-key"])
def test_signing_out_cancels_the_link_in_a_borrowed_tablets_history(app, player, link, action):
    player.get(link)
    player.post(f"/hosting/{action}")
    assert not signs_in(app, link)
    assert signs_in(app, ticket_path(Services.of(app).keys))


@pytest.mark.parametrize("query", ["key={key}", "ticket={key}", "ticket={cut}", "ticket=é.é.é"])
def test_any_other_link_leads_to_the_form_and_leaves_nothing_behind(player, link, query):
    query = query.format(key=player.key, cut=link.partition("=")[2][:-3])
    page = player.get(f"/signin?{query}", follow_redirects=True)
    assert page.request.full_path == "/signin?expired=1"
    assert "That link has expired" in text_of(page) and "“Sign in a tablet”" in text_of(page)
    assert player.key not in page.text
    assert player.get("/new").status_code == 302
