"""Carrying out "Start game", without starting a second game for a table that has one."""

from threading import Lock
from typing import NamedTuple

from companion.evening.next_table import NextTable
from companion.evening.starting import start_game, started_by
from companion.game.game import Game
from companion.leagues.types import League
from companion.rules import offers
from companion.rules.setup import Setup
from companion.web.common.services import find_game, services
from companion.web.live.updates import announce_after_reply, announce_evening, update_game

# Two screens may press Start together, and the second must see what the first did.
_ONE_AT_A_TIME = Lock()


class Answer(NamedTuple):
    """The banker's choice to replace or keep an unfinished game.

    The game's code is in `replace` or in `keep`, whichever was chosen.
    """

    replace: str | None
    keep: str | None


class Question(NamedTuple):
    """A question for the banker: should the new game replace this unfinished one?"""

    earlier: Game


def start(
    setup: Setup, league: League | None, token: str, table: NextTable | None, answer: Answer
) -> Game | Question:
    """Start the game and return it, or return a question that the banker must answer first.

    `token` identifies the form, so that sending it twice starts one game. `table` is given if "Play
    again" opened the form.
    """
    games = services().games
    with _ONE_AT_A_TIME:
        previous = _close(table.previous.code) if table else None
        own = started_by(games, token)
        candidates = (own, latest_successor(previous) if previous else None)
        earlier = next((game for game in candidates if game and game.in_play), None)
        if earlier is None:
            follows = own if own and own.removed else previous
        elif earlier.log.setup == setup and services().leagues.of(earlier) == league:
            return earlier
        elif earlier.code == answer.replace:
            follows = earlier
        elif earlier.code == answer.keep:
            follows = None
        else:
            return Question(earlier)
        league_id = league.id if league else None
        game = start_game(games, setup, token, follows, follows is earlier, league_id, table)
    announce_evening(game.code)
    if follows:
        announce_after_reply(follows.code)
    return game


def latest_successor(game: Game) -> Game | None:
    """Return the newest game after this one that has not been removed."""
    return find_game(game.successor) if game.successor else None


def _close(code: str) -> Game:
    """Record that any chips left on a finished game's horses are unclaimed, and return the game."""

    def close(game: Game) -> tuple[Game, None]:
        return game if game.removed else game.with_log(offers.with_horses_unclaimed(game.log)), None

    return update_game(code, close)[0]
