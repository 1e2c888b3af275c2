"""A league run through the API and the banker's forms, and read as its members read it."""

import re
from contextlib import closing
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

from companion import codes
from companion.evening.people import id_of
from companion.rules.moves import parse_move
from companion.rules.setup import DEFAULTS
from companion.storage.record import Record
from companion.web.common.forms import as_fields
from companion.web.common.services import Services
from tests.support.card_game import CardGame
from tests.support.forms import fields_of
from tests.support.visitor import rows_of, value_of


def swept(winner, *losers, **setup):
    """One round in which the winner takes everything: two chips from each of the others."""
    return CardGame(winner, *losers, rounds=1, **setup).round(winner, QD=winner)


def table_in(reply):
    """The rows of a page's league table, each as a line of text."""
    flat = SimpleNamespace(text=reply.text.replace("\n", " "))
    return [" ".join(cells) for cells in rows_of(flat)[1:]]


def served_league(server, name, *evenings):
    """The code of a new league on a real server, with these games in it."""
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
    def __init__(self, banker, name="Friday club", code=None):
        """Start a league, or take up the one that has this code."""
        self.banker = banker
        self.code = code or self.api("POST", "", {"name": name}).json["code"]
        self.path = f"/leagues/{self.code}"
        self.next_week = datetime(2026, 1, 9, 12, tzinfo=UTC)

    def api(self, method, path, body=None):
        headers = {"Authorization": f"Bearer {self.banker.key}"}
        return self.banker.client.open(
            f"/api/leagues{path}", method=method, json=body, headers=headers
        )

    def play(self, evening, on=None):
        """Store a game, a week after the last unless a day is given, and enter it."""
        started = on or self.next_week
        self.next_week = started + timedelta(weeks=1)
        lines = [(started, parse_move(move)) for move in evening.moves]
        record = Record(codes.make(codes.CODE_LENGTH), started, evening.log.setup, lines)
        game = Services.of(self.banker.app).games.add(record)
        assert self.api("PUT", f"/{self.code}/games/{game}").status_code == 200
        return game

    @property
    def state(self):
        return self.banker.get(f"/api/leagues/{self.code}").json

    @property
    def played(self):
        """Each member's name with their number of games, in the table's order."""
        return [(member["name"], member["played"]) for member in self.state["members"]]

    def member(self, name):
        """The address of a member's page, after the league's own."""
        return f"/members/{id_of(name)}"

    def page(self, rest=""):
        return self.banker.get(self.path + rest)

    def post(self, rest, **fields):
        return self.banker.post(self.path + rest, **fields)

    def merge(self, name, other, **fields):
        return self.post(f"{self.member(name)}/merge", other=id_of(other), **fields)

    def rename(self, member, name):
        return self.post(f"{self.member(member)}/name", name=name)

    def reassign(self, game, member, name):
        return self.post(f"{self.member(member)}/games/{game}", name=name)

    def settings(self, **fields):
        return self.post("/manage", name=self.state["name"], **fields)

    def paste(self, text, **fields):
        """Preview some past results, and add them."""
        return self.add_these(self.preview(text, **fields))

    def preview(self, text, **answers):
        """Preview some past results, say that the figures are each game's own, and give any other
        answers or menus."""
        page = self.post("/results", results=text)
        for _ in range(2 if answers else 1):  # One answer may raise another question.
            page = self.post("/results", **fields_of(page) | {"figures": "own"} | answers)
        return page

    def add_these(self, preview):
        return self.post("/results", **fields_of(preview), add=value_of(preview, "add"))

    def past_results(self):
        """The codes of the past results on the league's page, latest first."""
        return re.findall(r'/results/(\w+)"', self.page().text)

    def set_up(self, *players, **fields):
        """Send the setup form."""
        boxes = {f"player_{box}": name for box, name in enumerate(players, 1)}
        return self.banker.post("/new", **(self.blank_form | boxes | fields))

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
        """Take back the latest alias."""
        page = self.page("/manage")
        fields = {name: value_of(page, name, "take-back") for name in ("name", "member", "game")}
        return self.post("/aliases/take-back", **fields)


def league_paths(screen, evening, title):
    """Yield every page of a league that has this game, an alias, and a table under way."""
    server, (first, *others) = screen.server, (player.name for player in evening.table.players)
    misspelt = swept(first.replace("W", "M"), *others)
    league = served_league(server, title, evening, misspelt, CardGame(first, *others).round(first))
    game = server.request(f"/api/leagues/{league}")[1]["games"][0]
    home = f"/leagues/{league}"
    member = f"{home}/members/{id_of(first)}"
    yield from (home, member, f"{member}/name", f"{member}/games/{game}", f"{home}/live")
    yield from (f"/new?league={league}", "/leagues", f"/games/{game}/league")
    screen.open(f"{member}/name").page.get_by_label("is the same person as").select_option(index=1)
    screen.tap("Merge them").says("one member")
    screen.open(f"{home}/results").fill("Results", f"Date,{first},{others[0]}\n2024-03-04,9,-9")
    screen.tap("Preview", "Add these").says("Added 1 past result")
    result = screen.page.get_by_role("link", name="Past result").get_attribute("href")
    yield from (result, f"{result}/edit")
    yield from (f"{home}/manage", f"{home}/games", f"{home}/results", "/removed")
