"""Somebody using the pages through Flask's test client, as a browser with no script would."""

import json
import re
from html import unescape
from secrets import token_hex
from types import SimpleNamespace

from companion.evening.starting import start_game
from companion.web.common.services import Services


def text_of(reply):
    """What a reader sees of a page."""
    apart = re.sub(r"</(td|th|p|li|button|div|h\d)>", " ", reply.text)
    return " ".join(unescape(re.sub(r"<[^>]*>", "", apart)).split())


def rows_of(reply):
    """The cells of every table on a page, a list for each row."""
    return [
        [text_of(SimpleNamespace(text=cell)) for cell in re.findall(r"<t[dh]\b.*?</t[dh]>", row)]
        for row in re.findall(r"<tr\b.*?</tr>", reply.text, re.DOTALL)
    ]


def value_of(reply, name, after=""):
    """The value in a page's text box or hidden field."""
    html = reply.text[reply.text.index(after) :]
    return unescape(re.search(rf'name="{re.escape(name)}" value="([^"]*)"', html)[1])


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
        self.post("/signin", key=self.key)
        return self

    def post(self, path, /, **fields):
        return self.client.post(path, data={"csrf_token": self.token, **fields})

    def api(self, path, body):
        headers = {"Authorization": f"Bearer {self.key}"}
        return self.client.post(f"/api/games{path}", json=body, headers=headers)

    def host(self, evening, after=None):
        """Enter a whole `CardGame` through the API, and return its code.

        With `after`, it follows the game with that code, as "Play again" would have it.
        """
        if after:
            games = Services.of(self.app).games
            code = start_game(games, evening.log.setup, follows=games.find(after)).code
        else:
            code = self.api("", evening.log.setup.model_dump(mode="json")).json["code"]
        for move in evening.moves:
            assert self.api(f"/{code}/moves", move).status_code == 200
        return code

    def state(self, code):
        return self.get(f"/api/games/{code}").json

    def chips(self, code):
        return {player["name"]: player["chips"] for player in self.state(code)["players"]}

    def send(self, code, sheet="", /, **fields):
        """Post a form of the board or one of its sheets, having seen the game as it is."""
        return self.post(f"/bank/{code}{sheet}", **(self.looking_at(code) | fields))

    def looking_at(self, code):
        """The hidden fields of a page that has just been opened."""
        state = self.state(code)
        showing = f"{state['version']}.{state['rounds_played'] + 1}.{state['phase']}"
        return {"showing": showing, "screen": token_hex(8)}

    def tap(self, code, move, **fields):
        return self.send(code, tap_action=json.dumps(move), **fields)

    def codes(self):
        games = Services.of(self.app).games
        return [listing.code for listing in games.listings() + games.listings(removed=True)]
