"""Somebody using the pages through Flask's test client, as a browser with no script would."""

import json
import re
from html import unescape

from companion.web.services import Services


def text_of(reply):
    """What a reader sees of a page."""
    return " ".join(unescape(re.sub(r"<[^>]*>", "", reply.text)).split())


def value_of(reply, name):
    """The value in a page's text box or hidden field."""
    return unescape(re.search(rf'name="{re.escape(name)}" value="([^"]*)"', reply.text)[1])


class Visitor:
    def __init__(self, app):
        self.app = app
        self.client = app.test_client()
        self.get = self.client.get
        self.token = value_of(self.get("/signin"), "csrf_token")

    @property
    def key(self):
        return Services.of(self.app).keys.banker_key()

    def sign_in(self):
        self.get(f"/signin?key={self.key}")
        return self

    def post(self, path, /, **fields):
        return self.client.post(path, data={"csrf_token": self.token, **fields})

    def api(self, path, body):
        headers = {"Authorization": f"Bearer {self.key}"}
        return self.client.post(f"/api/games{path}", json=body, headers=headers)

    def host(self, evening):
        """Enter a whole `Evening` through the API, and return its code."""
        code = self.api("", evening.night.setup.model_dump(mode="json")).json["code"]
        for move in evening.moves:
            assert self.api(f"/{code}/moves", move).status_code == 200
        return code

    def state(self, code):
        return self.get(f"/api/games/{code}").json

    def chips(self, code):
        return {player["name"]: player["chips"] for player in self.state(code)["players"]}

    def send(self, code, sheet="", /, **fields):
        """Post a form of the board or one of its sheets, having seen the game as it is."""
        return self.post(f"/bank/{code}{sheet}", **{"seen": self.state(code)["version"], **fields})

    def tap(self, code, move, **fields):
        return self.send(code, move=json.dumps(move), **fields)

    def codes(self):
        return [listing.code for listing in Services.of(self.app).games.listings()]
