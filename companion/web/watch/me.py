"""Finding which player a phone belongs to, and building what all of a game's pages share."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from flask import Response, after_this_request, request, url_for

from companion.evening.evening import Evening
from companion.evening.following import seat_to_join
from companion.game.game import Game
from companion.web.access.phones import this_phone
from companion.web.common.services import evening_of, find_game, services
from companion.web.live import streams
from companion.web.table.overview import overview_of

_REMEMBER_ME_SECONDS = 7 * 24 * 60 * 60
_REMEMBERED = re.compile(r"([0-9]{1,2})(?:\.([0-9]{1,6}))?")


class Pick(NamedTuple):
    """The player whose name a phone has tapped."""

    player: int
    joined: int
    """The number of the move that added the player, or 0 if they were there at the start.

    The id alone is not enough, because undoing a join frees the id for somebody else.
    """

    def id_in(self, game: Game) -> int | None:
        """Return the player's id, or None if their join has since been undone."""
        return self.player if game.log.joined(self.player) == self.joined else None


def _pick_in_address(game: Game) -> Pick:
    """Return the player that the address names with `?me=` and, optionally, `?joined=`."""
    player = request.args.get("me", 0, int)
    return Pick(player, request.args.get("joined", game.log.joined(player) or 0, int))


def picked(game: Game) -> int | None:
    """Return the id of this phone's player, or None.

    It comes from `?me=`, which is then saved in a cookie. Failing that it comes from the cookie,
    and failing that from the seat that the phone holds.
    """
    cookie = f"me-{game.code}"
    if "me" in request.args:
        pick = _pick_in_address(game)

        @after_this_request
        def remember(response: Response) -> Response:
            kept = f"{pick.player}.{pick.joined}" if pick.id_in(game) else "0"
            response.set_cookie(cookie, kept, _REMEMBER_ME_SECONDS, samesite="Lax")
            return response

        return pick.id_in(game)
    if found := _REMEMBERED.fullmatch(request.cookies.get(cookie, "")):
        return Pick(int(found[1]), int(found[2] or 0)).id_in(game)
    return game.seating.seat_of(game.log, this_phone())


def players_stream(code: str, view: Callable[[Game, int | None], streams.LiveView]) -> Response:
    """Return a game's stream. `view` is called with the id of the player in `?me=`, if any."""
    pick = _pick_in_address(find_game(code))
    return streams.game_stream(code, lambda game: view(game, pick.id_in(game)))


def address_of(game: Game, me: int | None) -> dict[str, Any]:
    """Return the query arguments that keep this player picked, to add to links on their phone."""
    return {"me": me, "joined": game.log.joined(me)} if me else {}


def evening_once_stopped(game: Game, me: int | None) -> Evening | None:
    """Return the game's evening if play has stopped or the player `me` has left, or else None."""
    has_left = me is not None and game.table.player(me).away is not None
    return evening_of(game) if has_left or not game.in_play else None


def shared_context(game: Game, me: int | None, evening: Evening | None) -> dict[str, object]:
    """Return the template variables that every page following a game has."""
    return {
        "game": game,
        "table": game.table,
        "overview": overview_of(game),
        "decided": game.decided,
        "me": me,
        "pick": address_of(game, me),
        "join_it": _address_to_join(game, me, evening) if evening else None,
    }


def _address_to_join(game: Game, me: int | None, evening: Evening) -> str | None:
    """Return the address for the "Join it" button, which takes a phone to its next game."""
    if me is None:
        return url_for("watch.phone_page", code=game.next_game) if game.next_game else None
    if seat := seat_to_join(services().evenings, evening, game, me):
        return url_for("watch.phone_page", code=seat.game.code, me=seat.player, joined=seat.joined)
    return None
