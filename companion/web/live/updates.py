"""Changing a game, and telling the live pages that it has changed."""

from collections.abc import Callable
from typing import TypeVar

from flask import Flask, Response, after_this_request, current_app

from companion import codes
from companion.game.game import Game
from companion.storage.games import Write
from companion.web.common.services import services
from companion.web.live.channels import EVERY_GAME, Channels

T = TypeVar("T")


def init_app(app: Flask) -> None:
    app.extensions["channels"] = Channels()


def channels(app: Flask = current_app) -> Channels:
    found: Channels = app.extensions["channels"]
    return found


def update_game(
    typed_code: str, change: Callable[[Game], tuple[Game, T]], alongside: Write | None = None
) -> tuple[Game, T]:
    """Change a game as `Games.update` does, and tell its live pages afterwards."""
    code = codes.tidy(typed_code)
    announce_after_reply(code)
    with channels().changing(code):
        return services().games.update(code, change, alongside)


def announce_after_reply(code: str) -> None:
    """Wake this game's live pages after the reply is sent, so that the reply is not delayed."""
    announce = channels().announce

    @after_this_request
    def once_sent(response: Response) -> Response:
        response.call_on_close(lambda: announce(code))
        return response


def announce_evening(code: str) -> None:
    """Wake the live pages of every game in this game's evening, once this request is answered."""
    for each in services().evenings.of(code).games:
        announce_after_reply(each)


def wake_televisions() -> None:
    """Make every league's television reread its league, once this request is answered."""
    announce_after_reply(EVERY_GAME)
