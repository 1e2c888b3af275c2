"""The hosting page, and what a host's own laptop does to the app."""

import mimetypes
import re
import time
from types import SimpleNamespace

import pytest

from companion import create_app, network
from tests.support.apps import app_in
from tests.support.visitor import Visitor, text_of, value_of


def can_bank(visitor):
    return visitor.get("/new").status_code == 200


def test_the_games_lead_to_the_hosting_page_which_says_where_they_are_kept(banker, tmp_path):
    assert 'href="/hosting"' in banker.get("/").text
    assert str(tmp_path / "data") in text_of(banker.get("/hosting"))


def test_signing_out_is_for_this_device_alone(app, banker):
    borrowed = Visitor(app).sign_in()
    borrowed.get("/hosting/new-key")
    told = borrowed.get(borrowed.post("/hosting/sign-out").location).text
    assert "signed out, but a sign-in link in its history still works" in told
    assert (can_bank(borrowed), can_bank(banker)) == (False, True)


def test_signing_the_others_out_asks_first_and_keeps_this_device(app, banker):
    borrowed, old_key = Visitor(app).sign_in(), banker.key
    for visitor in (borrowed, banker):
        assert "Sign out all other devices?" in visitor.get("/hosting/new-key").text
    assert can_bank(borrowed)
    assert "shows the new key" in banker.get(banker.post("/hosting/new-key").location).text
    assert (can_bank(borrowed), can_bank(banker)) == (False, True)
    refused = borrowed.get(f"/signin?key={old_key}")
    assert (refused.status_code, "on a device that is signed in" in refused.text) == (401, True)


def test_a_double_tap_on_signing_the_others_out_does_not_shut_this_device_out(app, banker):
    banker.get("/hosting/new-key")
    cookie, keys = banker.client.get_cookie(app.config["SESSION_COOKIE_NAME"]), set()
    for _ in range(2):
        # The browser gives up on the first reply, and its cookie with it.
        banker.client.set_cookie(cookie.key, cookie.value)
        assert banker.post("/hosting/new-key").location == "/hosting"
        keys.add(banker.key)
    assert (len(keys), can_bank(banker)) == (1, True)


def test_stopping_is_not_offered_under_another_web_server(banker):
    assert "Stop the app" not in banker.get("/hosting").text
    assert banker.post("/hosting/stop").status_code == 404


def test_reloading_the_stopped_page_after_a_restart_leads_to_the_games(tmp_path):
    stops = []
    first, second = (
        Visitor(app_in(tmp_path / "data", STOP=lambda: stops.append("stop"))).sign_in()
        for _ in range(2)
    )
    form = {"run": value_of(first.get("/hosting/stop"), "run")}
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
