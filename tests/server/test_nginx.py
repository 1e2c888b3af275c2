"""The recipe in docs/server.md, with a real nginx ending TLS."""

import io
import json
from secrets import token_hex
from urllib.parse import urlencode
from zipfile import ZipFile

import pytest
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from companion.storage.keys import Keys
from companion.web.access.sign_in import ticket_path
from companion.web.lobby.hosting import IMPORT_LIMIT
from tests.support.card_game import CardGame
from tests.support.nginx import NAME, Device, Site
from tests.support.visitor import text_of, value_of


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site")).running() as running:
        yield running


def submit(device, page, action=None, **fields):
    """Open a page, and post a form from it."""
    token = value_of(device.fetch(page), "csrf_token")
    form = urlencode({"csrf_token": token, **fields})
    return device.fetch(action or page, form, Content_Type="application/x-www-form-urlencoded")


def sends(stream, words):
    """Whether a page's stream has these words before its fifteenth heartbeat."""
    beats = 0
    for line in stream:
        beats += line == b"event: beat\n"
        if words in line or beats == 15:
            return words in line
    return False


@pytest.fixture
def key(site):
    return Keys(site.data).banker_key()


@pytest.fixture
def tablet(site, key):
    device = Device(site)
    assert submit(device, "/signin", key=key).status == 303
    return device


def test_the_sign_in_link_works_with_secure_cookies_and_leaves_no_key_in_the_logs(site, key):
    tablet = Device(site)
    assert tablet.fetch(ticket_path(Keys(site.data))).headers["Location"].startswith("/")
    hosting = tablet.fetch("/hosting").text
    assert ("Download a backup" in hosting, "Stop the app" in hosting) == (True, False)
    assert f"https://{NAME}/signin" in tablet.fetch("/signin/tablet").text.replace("<wbr>", "")
    assert {cookie["secure"] for cookie in tablet.cookies.values()} == {True}
    assert not [log for log in site.folder.glob("*.log") if key in log.read_text()]


def test_phones_bet_and_follow_a_round_live(site, key, tablet):
    def state():
        return json.loads(tablet.fetch(f"/api/games/{code}").text)

    def tap(device, page, action=None, **fields):
        showing = "{version}.1.{phase}".format(**state())
        reply = submit(device, page, action, showing=showing, screen=token_hex(4), **fields)
        assert reply.status < 400

    def move(device, page, **move):
        tap(device, page, tap_action=json.dumps(move))

    setup = json.dumps({"players": ["Ann", "Bob", "Cai"]})
    code = json.loads(tablet.fetch("/api/games", setup, Authorization=f"Bearer {key}").text)["code"]
    board = f"/bank/{code}"
    tap(tablet, board, f"{board}/phones/bets", open="yes")
    phones = {player: Device(site, f"127.0.0.1{player}") for player in (1, 2, 3)}
    streams = [phone.open(f"/watch/{code}/stream") for phone in phones.values()]
    for player, phone in phones.items():
        move(phone, f"/watch/{code}?me={player}", type="bet", player=player, horse="QD")
    move(tablet, board, type="deal")
    move(tablet, board, type="horse", player=2, horse="QD")
    move(tablet, board, type="went_out", player=2)
    assert [player["chips"] for player in state()["players"]] == [8, 14, 8]
    for stream in streams:
        with stream:
            assert sends(stream, b"Bob goes out")
    assert {cookie["secure"] for cookie in phones[1].cookies.values()} == {True}


def test_a_backup_of_the_largest_size_is_imported(tablet, banker):
    banker.host(CardGame(title="From the laptop").round("Ann"))
    backup = io.BytesIO(banker.get("/backup.zip").data)
    with ZipFile(backup, "a") as archive:
        archive.writestr("ballast", bytes(IMPORT_LIMIT.bytes - 10_000))
    backup.seek(0)
    token = value_of(tablet.fetch("/hosting"), "csrf_token")
    boundary, body = encode_multipart({"csrf_token": token, "record": FileStorage(backup, "a.zip")})
    reply = tablet.fetch("/import", body, Content_Type=f"multipart/form-data; boundary={boundary}")
    assert reply.status == 303, text_of(reply)
    assert "Added 1 game." in tablet.fetch(reply.headers["Location"]).text


def test_each_visitor_has_an_allowance_of_their_own(site, key):
    forgetful, other = Device(site, "127.0.0.2"), Device(site, "127.0.0.3")
    assert {submit(forgetful, "/signin", key="WRONG").status for _ in range(10)} == {401}
    forged = {"Authorization": f"Bearer {key}", "X_Forwarded_For": "127.0.0.3"}
    assert forgetful.fetch("/signin", **forged).status == 429
    assert submit(other, "/signin", key=key).status == 303
