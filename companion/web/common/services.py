"""The long-lived parts of one app, and the functions through which its views use them."""

from typing import NamedTuple

from flask import Flask, current_app

from companion.backup.automatic import AutomaticBackups
from companion.evening.evening import Evening
from companion.evening.store import Evenings
from companion.game.game import Game
from companion.leagues.store import Leagues
from companion.storage.games import Games
from companion.storage.keys import Keys


class Services(NamedTuple):
    games: Games
    keys: Keys
    leagues: Leagues
    backups: AutomaticBackups
    evenings: Evenings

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


def evening_of(game: Game) -> Evening:
    return services().evenings.of(game.code)
