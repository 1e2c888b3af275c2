"""Carrying out "Start game", so that one table ends up with one next game."""

from threading import Lock
from typing import NamedTuple

from companion.game.game import Game
from companion.leagues.types import League
from companion.rules import offers
from companion.rules.setup import Setup
from companion.storage.starting import start_game, started_by
from companion.taps.next_game import Outcome, judge_start
from companion.web.common.services import find_game, services
from companion.web.live.updates import announce_after_reply, update_game

# Two screens may press Start together, and the second must see what the first did.
_ONE_AT_A_TIME = Lock()


class Started(NamedTuple):
    outcome: Outcome
    game: Game


def start(setup: Setup, league: League | None, token: str, again: str) -> Started:
    """Start the game, or find the one that stands for it.

    `token` identifies the form, and `again` is the code of the game whose "Play again" opened it.
    """
    games = services().games
    with _ONE_AT_A_TIME:
        previous = _close(again) if again else None
        successor = latest_successor(previous) if previous else None
        earlier = started_by(games, token) or successor
        outcome: Outcome = "start"
        if earlier:
            outcome = judge_start(setup, earlier.log, services().leagues.of(earlier) == league)
            if outcome in ("open", "under way"):
                return Started(outcome, earlier)

        if outcome == "replace":
            follows = earlier
        elif successor:
            # If it is still being played, this is a second table, and the phones stay with it.
            follows = successor if successor.table.phase == "finished" else None
        else:
            follows = previous
        game = start_game(games, setup, token, follows, replacing=outcome == "replace")
        if league:
            services().leagues.enter(league, [game.code])
    announce_after_reply(game.code)
    if follows:
        announce_after_reply(follows.code)
    return Started(outcome, game)


def latest_successor(game: Game) -> Game | None:
    """Return the game that "Play again" has led to from this one, in however many steps."""
    latest = None
    visited = {game.code}
    while (code := game.successor) and code not in visited:
        visited.add(code)
        game = latest = find_game(code)
    return latest


def _close(code: str) -> Game:
    """Leave any chips on a finished game's horses unclaimed, and return the game."""
    closed, _ = update_game(
        code, lambda game: (game.with_log(offers.with_horses_unclaimed(game.log)), None)
    )
    return closed
