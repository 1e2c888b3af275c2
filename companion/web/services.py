"""The long-lived parts of one app, as its views reach them."""

from collections.abc import Callable
from typing import NamedTuple

from flask import Flask, Response, after_this_request, current_app

from companion.leagues.members import Roll, remembered_roll
from companion.leagues.store import Leagues
from companion.leagues.types import League
from companion.storage.games import Games
from companion.storage.keys import Keys
from companion.storage.types import Game
from companion.web.channels import Channels
from companion.web.screens import Screens


class Services(NamedTuple):
    games: Games
    keys: Keys
    channels: Channels
    screens: Screens
    leagues: Leagues

    def attach(self, app: Flask) -> None:
        app.extensions["newmarket"] = self

    @staticmethod
    def of(app: Flask) -> "Services":
        services: Services = app.extensions["newmarket"]
        return services


def services() -> Services:
    return Services.of(current_app)


def find_game(code: str) -> Game:
    return services().games.find(code)


def is_decided(game: Game) -> bool:
    return services().games.is_decided(game)


def find_league(code: str) -> League:
    return services().leagues.find(code)


def roll_of(league: League) -> Roll:
    leagues = services().leagues
    return remembered_roll(tuple(leagues.fixtures(league)), leagues.mergers(league))


def commit(game: Game, advance: Callable[[Game], Game]) -> Game:
    """Store the moves and tell the live screens. Every tap and the API come through here."""
    announce(game)
    with services().channels.changing(game.code):
        return services().games.commit(game, advance)


def announce(game: Game) -> None:
    """Wake the game's watchers once the reply has gone, so that the banker never waits for them."""
    channels = services().channels

    @after_this_request
    def once_sent(response: Response) -> Response:
        response.call_on_close(lambda: channels.announce(game.code))
        return response
