"""A careless host loses the database, and gets everything back in one tap."""

import json
import re
import shutil
import signal
from http.cookiejar import CookieJar
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import pytest

from tests.support.server import Server, wait_until

RELEASED = Path(__file__).parents[1] / "storage" / "released" / "3"
LEAGUE = json.loads((RELEASED / "league.json").read_bytes())
GAMES = [*json.loads((RELEASED / "figures.json").read_bytes())]
HOME = f"/leagues/{LEAGUE['league']['code']}"


class Laptop:
    """The host's browser, which follows the link that the app prints and then presses buttons."""

    def __init__(self, server):
        self.server, self.history = server, []
        self.browser = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))
        self.open(re.search(r"/signin\?\S+", server.banner)[0])

    def open(self, path, data=None):
        self.history.append(path)
        with self.browser.open(f"http://127.0.0.1:{self.server.port}{path}", data) as reply:
            self.history.append(reply.url)
            self.page = reply.read().decode()
        return self.page

    def press(self, label):
        forms = re.findall(r"<form.*?</form>", self.page, re.DOTALL)
        form = next(form for form in forms if f">{label}<" in form)
        token = re.search(r'name="csrf_token" value="(.*?)"', form)[1]
        self.open(re.search(r'action="(.*?)"', form)[1], urlencode({"csrf_token": token}).encode())

    def everything(self):
        members = [f"{HOME}/members/{member}" for member in LEAGUE["members"]]
        files = [f"/watch/{game}/record.json" for game in GAMES]
        files += [f"/api{HOME}", f"{HOME}/games.csv", *(f"/api/games/{game}" for game in GAMES)]
        headings = [re.search("<h1>.*</h1>", self.open(member))[0] for member in members]
        return [self.open(path) for path in files], headings


@pytest.mark.parametrize("junk", [None, b"Not a database. " * 1000], ids=["deleted", "overwritten"])
def test_one_tap_brings_every_game_league_and_link_back(tmp_path, junk):
    folder = tmp_path / "data"
    folder.mkdir()
    database = Path(shutil.copy(RELEASED / "newmarket.db", folder))
    with Server(folder) as server:
        laptop = Laptop(server)
        server.move(GAMES[-1], "pay", player=1, to=2, chips=1)
        laptop.open(f"{HOME}/manage")
        laptop.press("Remove this league")
        laptop.press("Undo")
        before = laptop.everything()
        server.process.send_signal(signal.SIGHUP)
        printed = server.banner + server.process.communicate(timeout=10)[0]

    database.unlink()
    if junk:
        database.write_bytes(junk)
    with Server(folder) as server:
        laptop_again = Laptop(server)
        wait_until(lambda: ">Restore<" in laptop_again.open("/"))
        for told in (server.banner, laptop_again.page):
            assert ("was damaged" in told) == bool(junk)
        laptop_again.press("Restore")
        assert laptop_again.everything() == before

    assert [file.read_bytes() for file in folder.glob("damaged-*/*.db")] == ([junk] if junk else [])
    seen = [printed, server.banner, server.log.read_text(), *laptop.history, *laptop_again.history]
    assert server.key not in " ".join(seen)
