"""The long-lived parts of one app, and the functions through which its views use them."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from flask import Flask, Response, after_this_request, current_app

from companion import codes
from companion.backup.automatic import AutomaticBackups
from companion.leagues.store import Leagues
from companion.storage.games import Games
from companion.storage.keys import Keys
from companion.taps.game import Game
from companion.web.channels import Channels

T = TypeVar("T")


class Services(NamedTuple):
    games: Games
    keys: Keys
    channels: Channels
    leagues: Leagues
    backups: AutomaticBackups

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


def update_game(typed_code: str, change: Callable[[Game], tuple[Game, T]]) -> tuple[Game, T]:
    """Change a game as `Games.update` does, and tell its live screens afterwards."""
    code = codes.tidy(typed_code)
    announce_after_reply(code)
    with services().channels.changing(code):
        return services().games.update(code, change)


def announce_after_reply(code: str) -> None:
    """Wake this game's live screens after the reply is sent, so that it does not wait for them."""
    channels = services().channels

    @after_this_request
    def once_sent(response: Response) -> Response:
        response.call_on_close(lambda: channels.announce(code))
        return response
