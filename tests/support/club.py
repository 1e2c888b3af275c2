"""A league run through the API and the banker's forms, and read as its members read it."""

import re
from contextlib import closing
from datetime import UTC, datetime, timedelta
from html import unescape
from types import SimpleNamespace

from companion import codes
from companion.rules.moves import parse_move
from companion.rules.setup import DEFAULTS
from companion.storage.types import Record
from companion.web.forms import as_fields
from companion.web.services import Services
from tests.support.evening import Evening
from tests.support.visitor import rows_of, text_of


def swept(winner, *losers, **setup):
    """One round in which the winner takes everything: two chips from each of the others."""
    return Evening(winner, *losers, rounds=1, **setup).round(winner, QD=winner)


def table_in(reply):
    """The rows of a page's league table, each as a line of text."""
    flat = SimpleNamespace(text=reply.text.replace("\n", " "))
    return [" ".join(cells) for cells in rows_of(flat)[1:]]


def served_league(server, name, *evenings):
    """The code of a new league on a real server, with these nights in it."""
    league = server.request("/api/leagues", {"name": name})[1]["code"]
    for evening in evenings:
        move_game(server, "PUT", league, server.host(evening))
    return league


def move_game(server, method, league, game):
    with closing(server.connection()) as connection:
        headers = {"Authorization": f"Bearer {server.key}"}
        connection.request(method, f"/api/leagues/{league}/games/{game}", headers=headers)
        assert connection.getresponse().status == 200


class Club:
    def __init__(self, banker, name="Friday club"):
        self.banker = banker
        self.code = self.api("POST", "", {"name": name}).json["code"]
        self.path = f"/leagues/{self.code}"
        self.next_night = datetime(2026, 1, 9, 12, tzinfo=UTC)

    def api(self, method, path, body=None):
        headers = {"Authorization": f"Bearer {self.banker.key}"}
        return self.banker.client.open(
            f"/api/leagues{path}", method=method, json=body, headers=headers
        )

    def play(self, evening, on=None):
        """Store a night, a week after the last unless a day is given, and enter it."""
        started = on or self.next_night
        self.next_night = started + timedelta(weeks=1)
        lines = [(started, parse_move(move)) for move in evening.moves]
        record = Record(codes.make(codes.CODE_LENGTH), started, evening.log.setup, lines)
        game = Services.of(self.banker.app).games.adopt(record)[0]
        assert self.api("PUT", f"/{self.code}/games/{game}").status_code == 200
        return game

    @property
    def state(self):
        return self.banker.get(f"/api/leagues/{self.code}").json

    @property
    def played(self):
        """Each member's name with their number of nights, in the table's order."""
        return [(member["name"], member["played"]) for member in self.state["members"]]

    def ids(self, name):
        """Of the members so called, from the links in the table."""
        links = re.findall(r'/members/(\w+)"><span><bdi[^>]*>(.*?)<', self.page().text)
        return [member for member, called in links if unescape(called) == name]

    def page(self, rest=""):
        return self.banker.get(self.path + rest)

    def post(self, rest, **fields):
        return self.banker.post(self.path + rest, **fields)

    def join(self, name, other):
        return self.post(f"/members/{self.ids(name)[0]}/join", other=self.ids(other)[0])

    def split(self, game, name, to="new"):
        [player] = [p["id"] for p in self.banker.state(game)["players"] if p["name"] == name]
        return self.post(f"/nights/{game}/{player}", other=to)

    def regular(self, label):
        """What the setup form's button with this label puts in a box."""
        page = self.banker.get(f"/new?league={self.code}").text
        buttons = re.findall(r'name="regular" value="([^"]+)"[^>]*>(.*?)</button>', page)
        [value] = [value for value, text in buttons if text_of(SimpleNamespace(text=text)) == label]
        return value

    def set_up(self, *players, **fields):
        """Send the setup form. A player is a typed name, or a name and a regular's value."""
        for box, player in enumerate(players, 1):
            name, member = (player, "") if isinstance(player, str) else player
            fields |= {f"player_{box}": name, f"member_{box}": member}
        return self.banker.post("/new", **(self.blank_form | fields))

    @property
    def blank_form(self):
        return as_fields(DEFAULTS) | {"league": self.code, "rounds": "1"}

    def sweep(self, game, winner=1):
        """Play out a game's one round. It is given by its code, or by the setup form's reply."""
        game = game if isinstance(game, str) else game.location.rpartition("/")[2]
        bets = [{"player": p["id"], "horse": "QD"} for p in self.banker.state(game)["players"]]
        for move in (
            {"type": "bets", "bets": bets},
            {"type": "deal"},
            {"type": "horse", "player": winner, "horse": "QD"},
            {"type": "went_out", "player": winner},
        ):
            assert self.banker.api(f"/{game}/moves", move).status_code == 200
        return game

    def take_back(self):
        """The first thing on the banker's list."""
        action = re.search(r'action="([^"]*/un(?:join|split))"', self.page("/manage").text)[1]
        return self.banker.post(action)
