"""The results page, and the files that can be taken from it."""

from functools import partial

from flask.typing import ResponseReturnValue

from companion.game.game import Game
from companion.results import exports
from companion.results.chart import chart_of
from companion.results.figures import results_of
from companion.results.finale import name_of_finale
from companion.results.group_chat import chat_text
from companion.results.picture import picture_of
from companion.results.prizes import entrants_of
from companion.rules import settle
from companion.web.access.guard import is_banker, open_to_all
from companion.web.common.replies import download
from companion.web.common.services import evening_of, find_game, services
from companion.web.live import streams
from companion.web.table.overview import overview_of
from companion.web.watch.blueprint import blueprint
from companion.web.watch.me import picked, players_stream, shared_context
from companion.wording import results as wording
from companion.wording.payments import own_parts, settlements


@blueprint.get("/results")
@open_to_all
def results_page(code: str) -> ResponseReturnValue:
    game = find_game(code)
    return _live_view(game, picked(game), is_banker()).page("watch/results.html")


@blueprint.get("/results/stream")
@open_to_all
def results_stream(code: str) -> ResponseReturnValue:
    return players_stream(code, partial(_live_view, banker=is_banker()))


@blueprint.get("/standings.<any(csv, xlsx, txt):kind>")
@blueprint.get("/record.json", defaults={"kind": "json"})
@open_to_all
def export(code: str, kind: str) -> ResponseReturnValue:
    return download(*exports.export(services().games, find_game(code), kind))


def _live_view(game: Game, me: int | None, banker: bool) -> streams.LiveView:
    return streams.LiveView(
        game.revision, "watch/_results.html", lambda: _context(game, me, banker), (me, banker)
    )


def _context(game: Game, me: int | None, banker: bool) -> dict[str, object]:
    table = game.table
    decided = game.decided
    results = results_of(game.log)
    prizes = overview_of(game).prizes
    entrants = prizes.entrants if prizes else entrants_of(table, game.silks, awards={})
    chart = chart_of(results, game.silks)
    evening = evening_of(game)
    lists = settlements(evening) if game.is_over else []
    return shared_context(game, me, evening) | {
        "banker": banker,
        "league": services().leagues.of(game) if banker else None,
        "results": results,
        "entrants": entrants,
        "headline": wording.headline(table, decided),
        "rounds_played": wording.rounds_played(table),
        "unclaimed_note": wording.unclaimed_note(table),
        "chart": chart,
        "finale": name_of_finale(evening) if game.is_over else None,
        "settlements": lists,
        "own_parts": own_parts(evening, game.code, me) if game.is_over else [],
        "worth": settle.worth(table) if decided else {},
        "picture": picture_of(game, list(entrants.values()), chart, lists),
        "chat_text": chat_text(game, results, lists),
    }
