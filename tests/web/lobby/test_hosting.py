"""The hosting page, and what a host's own laptop does to the app."""

import mimetypes
import re
import time
from types import SimpleNamespace

import pytest

from companion import create_app, network
from tests.support.apps import app_in
from tests.support.commands import command
from tests.support.visitor import Visitor, text_of, value_of


def can_bank(visitor):
    return visitor.get("/new").status_code == 200


def test_the_games_lead_to_the_hosting_page_which_says_where_they_are_kept(banker, tmp_path):
    assert 'href="/hosting"' in banker.get("/").text
    assert str(tmp_path / "data") in text_of(banker.get("/hosting"))


def test_signing_out_is_for_this_device_alone(app, banker):
    borrowed = Visitor(app).sign_in()
    borrowed.post("/hosting/sign-out")
    assert (can_bank(borrowed), can_bank(banker)) == (False, True)


def test_signing_the_others_out_replaces_the_key_and_keeps_this_device(app, banker):
    borrowed, old_key = Visitor(app).sign_in(), banker.key
    assert "shows the new key" in banker.get(banker.post("/hosting/new-key").location).text
    assert (can_bank(borrowed), can_bank(banker)) == (False, True)
    refused = borrowed.post("/signin", key=old_key)
    assert (refused.status_code, "on a device that is signed in" in refused.text) == (401, True)


def sign_the_others_out_and_lose_the_reply(visitor):
    cookie = visitor.client.get_cookie(visitor.app.config["SESSION_COOKIE_NAME"])
    assert visitor.post("/hosting/new-key").location == "/hosting"
    visitor.client.set_cookie(cookie.key, cookie.value)


def test_lost_replies_to_signing_the_others_out_do_not_shut_this_device_out(app, banker):
    for _ in range(2):
        other = Visitor(app).sign_in()
        sign_the_others_out_and_lose_the_reply(banker)
        assert (can_bank(other), can_bank(banker)) == (False, True)


def test_a_cookie_with_no_device_id_gets_one_from_the_hosting_page(banker):
    with banker.client.session_transaction() as session:
        del session["device"]
    banker.get("/hosting")
    sign_the_others_out_and_lose_the_reply(banker)
    assert can_bank(banker)


@pytest.mark.parametrize("by", ["itself", "another device", "the command"])
def test_a_device_that_signed_the_others_out_can_be_signed_out(app, banker, tmp_path, by):
    sign_the_others_out_and_lose_the_reply(banker)
    if by == "itself":
        banker.post("/hosting/sign-out")
    elif by == "another device":
        Visitor(app).sign_in().post("/hosting/new-key")
    else:
        command("key", "--new", "--data-dir", tmp_path / "data")
    assert not can_bank(banker)


def test_stopping_is_not_offered_under_another_web_server(banker, tmp_path):
    with_our_own = Visitor(app_in(tmp_path / "own", STOP=print)).sign_in()
    assert "Stop the app" in with_our_own.get("/hosting").text
    assert "Stop the app" not in banker.get("/hosting").text
    assert banker.post("/hosting/stop").status_code == 404


def test_reloading_the_stopped_page_after_a_restart_leads_to_the_games(tmp_path):
    stops = []
    first, second = (
        Visitor(app_in(tmp_path / "data", STOP=lambda: stops.append("stop"))).sign_in()
        for _ in range(2)
    )
    form = {"run": value_of(first.get("/hosting"), "run")}
    with (
        first.post("/hosting/stop", **form) as stopped,
        second.post("/hosting/stop", **form) as again,
    ):
        assert ("has stopped" in stopped.text, again.location) == (True, "/")
    assert stops == ["stop"]


def test_a_clock_that_is_set_back_signs_nobody_out(banker, night, monkeypatch):
    code = banker.host(night)
    monkeypatch.setattr(time, "time", lambda: 86_400.0)
    assert banker.tap(code, {"type": "end"}).status_code == 303
    assert banker.state(code)["phase"] == "finished"


def test_scripts_run_whatever_the_windows_registry_calls_them(tmp_path):
    for suffix in (".js", ".css", ".svg"):
        mimetypes.add_type("text/plain", suffix)
    visitor = Visitor(create_app({"DATA_DIR": tmp_path}))
    files = re.findall(r'"(/static/[^"]+\.(?:js|css|svg))"', visitor.get("/").text)
    kinds = {visitor.get(file).mimetype for file in files}
    assert kinds == {"text/javascript", "text/css", "image/svg+xml"}


def test_a_board_on_the_home_screen_keeps_a_way_back(player):
    assert player.get("/manifest.webmanifest").json["display"] == "minimal-ui"


@pytest.mark.parametrize(
    ("wifi", "made_up"),
    [
        *(("en0", name) for name in ("bridge100", "ipsec0", "utun4", "ppp0", "vmenet0")),
        *(("wlp2s0", name) for name in ("docker0", "br-5e1f", "virbr0", "wg0", "home-vpn")),
        *(
            ("Intel(R) Wi-Fi 6 AX201 160MHz", name)
            for name in ("WireGuard Tunnel", "Hyper-V Virtual Ethernet Adapter")
        ),
    ],
)
def test_the_wifi_comes_before_bridges_and_tunnels(monkeypatch, wifi, made_up):
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=address)])
        for name, address in ((made_up, "192.168.2.1"), (wifi, "10.0.0.23"))
    ]
    monkeypatch.setattr(network.ifaddr, "get_adapters", lambda: adapters)
    assert network.addresses("0.0.0.0") == ["10.0.0.23", "192.168.2.1"]
