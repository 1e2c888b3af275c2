"""The race: a game on a television, to be read from across the room and never touched."""

from typing import NamedTuple

from flask import redirect, url_for
from flask.typing import ResponseReturnValue

from companion.game.game import Game
from companion.results import track
from companion.rules.standings import anyone_topped_up, never_played
from companion.rules.table import Player, Table
from companion.web.access.guard import open_to_all
from companion.web.common import qr
from companion.web.common.services import find_game
from companion.web.live import streams
from companion.web.table.overview import overview_of, phase_of
from companion.web.watch.blueprint import blueprint
from companion.wording import words
from companion.wording.commentary import Line
from companion.wording.news import latest_news


class Lane(NamedTuple):
    player: int
    name: str
    position: float
    chips: int
    note: str
    """What explains the runner's place when the chips alone would not, such as "down 2"."""
    just_won: int
    leads: bool


@blueprint.get("/race")
@open_to_all
def race(code: str) -> ResponseReturnValue:
    game = find_game(code)
    if game.next_game:
        return redirect(url_for(".race", code=game.next_game))
    invitation = qr.invitation(f"/watch/{game.code}")
    return _live_view(game).page("watch/race.html", invitation=invitation)


@blueprint.get("/race/stream")
@open_to_all
def race_stream(code: str) -> ResponseReturnValue:
    return streams.game_stream(code, _live_view)


def _live_view(game: Game) -> streams.LiveView:
    return streams.LiveView(game.revision, "watch/_race.html", lambda: _context(game))


def _context(game: Game) -> dict[str, object]:
    table = game.table
    return {
        "game": game,
        "table": table,
        "overview": overview_of(game),
        "decided": game.decided,
        "lanes": _lanes(game),
        "phase": phase_of(table, game.decided),
        "backers": {
            horse: [player for player in table.in_round if horse in table.bets[player.id]]
            for horse in table.terms.horses
        },
        "news": _news(game),
    }


def _lanes(game: Game) -> list[Lane]:
    table, overview = game.table, overview_of(game)
    positions = track.positions(table)
    all_level = len(set(positions.values())) == 1
    lanes = []
    for player in table.players:
        seated = overview.players[player.id]
        lanes.append(
            Lane(
                player=player.id,
                name=player.name,
                position=positions[player.id],
                chips=seated.chips,
                note=_note(table, player, seated.net),
                just_won=sum(each.chips for each in overview.moved if each.to == player.id),
                leads=seated.place == 1 and not all_level,
            )
        )
    return lanes


def _note(table: Table, player: Player, net: int) -> str:
    if player.away:
        return "out" if player.away == "out" else "has left"
    if never_played(table, player):
        return "has not played"
    return words.up_or_down(net) if anyone_topped_up(table) else ""


def _news(game: Game) -> list[Line]:
    """Return the lines under the track: what to do with the cards, or what has just happened."""
    table = game.table
    if prizes := overview_of(game).prizes:
        return [prizes.headline]
    news = latest_news(game)
    if table.phase == "finished":
        return [*news, Line("", words.face_up_deal_to_come(table))]
    return news or [Line("Under starter’s orders.", " Place your bets.")]
