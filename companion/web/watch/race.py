"""The race: a game on a television, to be read from across the room and never touched."""

from datetime import timedelta
from typing import NamedTuple

from flask import redirect, request, url_for
from flask.typing import ResponseReturnValue

from companion.game.game import Game
from companion.results import track
from companion.results.finale import Finale, name_of_finale
from companion.rules.standings import anyone_topped_up, never_got_going, never_played
from companion.rules.table import Player, Table
from companion.storage.dates import now
from companion.web.access.guard import open_to_all
from companion.web.common import qr
from companion.web.common.services import evening_of, find_game, services
from companion.web.live import streams
from companion.web.table.overview import overview_of, phase_of
from companion.web.watch.blueprint import blueprint
from companion.wording import words
from companion.wording.commentary import Line
from companion.wording.news import last_deal, latest_news

_TIME_ON_THE_PODIUM = timedelta(minutes=1)


class Lane(NamedTuple):
    player: Player
    position: float
    figure: str
    """The runner's chips or, once anyone has borrowed, their gain or loss, such as "up 3"."""
    note: str
    just_won: int
    leads: bool


@blueprint.get("/race")
@open_to_all
def race(code: str) -> ResponseReturnValue:
    game = find_game(code)
    if game.next_game:
        return redirect(url_for(".race", code=game.next_game, back=request.args.get("back")))
    invitation = qr.invitation(f"/watch/{game.code}")
    return _live_view(game).page("watch/race.html", invitation=invitation)


@blueprint.get("/race/stream")
@open_to_all
def race_stream(code: str) -> ResponseReturnValue:
    return streams.game_stream(code, _live_view)


def _live_view(game: Game) -> streams.LiveView:
    # The server keeps the time, since an old television reloads the page every few seconds.
    if _is_time_for_the_evening(game):
        revision = f"evening-{game.revision}"
        return streams.LiveView(revision, "watch/_race.html", lambda: _context(game, _finale(game)))
    return streams.LiveView(game.revision, "watch/_race.html", lambda: _context(game, None))


def _is_time_for_the_evening(game: Game) -> bool:
    """Return whether the screen should move on from the game's podium to the evening's."""
    if game.removed or never_got_going(game.table):
        return True
    if not game.decided:
        return False
    [last_move] = services().games.times(game.code, [game.log.version])
    return now() - last_move >= _TIME_ON_THE_PODIUM


def _finale(game: Game) -> Finale | None:
    """Return the evening's standings and payments, unless they would only repeat the podium."""
    evening = evening_of(game)
    counts_only_others = evening.counted and game.code not in evening.numbers
    return Finale.of(evening) if name_of_finale(evening) or counts_only_others else None


def _context(game: Game, finale: Finale | None) -> dict[str, object]:
    return {
        "game": game,
        "table": game.table,
        "overview": overview_of(game),
        "finale": finale,
        "lanes": _lanes(game),
        "in_words": anyone_topped_up(game.table),
        "phase": phase_of(game.table, game.decided),
        "in_a_league": game.decided and services().leagues.of(game) is not None,
        "news": _news(game),
    }


def _lanes(game: Game) -> list[Lane]:
    table, overview = game.table, overview_of(game)
    positions = track.positions(table)
    all_level = len(set(positions.values())) == 1
    figures = track.figures(table, is_net=anyone_topped_up(table))
    return [
        Lane(
            player=player,
            position=positions[player.id],
            figure=figures[player.id],
            note=_note(table, player, overview.players[player.id].chips),
            just_won=sum(each.chips for each in overview.moved if each.to == player.id),
            leads=overview.players[player.id].place == 1 and not all_level,
        )
        for player in table.players
    ]


def _note(table: Table, player: Player, chips: int) -> str:
    if player.away:
        return "out" if player.away == "out" else "has left"
    if never_played(table, player):
        return "has not played"
    return words.counted(chips, "chip") if anyone_topped_up(table) else ""


def _news(game: Game) -> list[Line]:
    """Return the lines under the track: what has just happened, or what happens next."""
    table = game.table
    if prizes := overview_of(game).prizes:
        return [prizes.headline]
    if table.phase == "finished":
        return [last_deal(table)]
    return latest_news(game) or [Line("Under starter’s orders.", " Place your bets.")]
