"""Removing a game, a league or past results, and the page that brings any of them back."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from companion.leagues.types import League, PastResult
from companion.storage.summary import Listing
from companion.web.common.paging import paged
from companion.web.common.replies import flash_with_undo
from companion.web.common.services import find_game, services
from companion.web.leagues.lookup import find_league
from companion.web.live.updates import announce_evening, wake_televisions
from companion.web.lobby.blueprint import blueprint
from companion.wording import words
from companion.wording.sentence import named, say

_PER_PAGE = 25


class Removed(NamedTuple):
    """One entry of the "Removed" page."""

    at: datetime
    name: str
    details: str
    bring_back: str
    """The address to post to in order to restore the removed item."""


@blueprint.get("/removed")
def removed_page() -> ResponseReturnValue:
    games, leagues = services().games, services().leagues
    removed = [
        *(_game(each, each.removed_at) for each in games.listings(removed=True) if each.removed_at),
        *(_league(each, each.removed_at) for each in leagues.removed() if each.removed_at),
        *(entry for league in leagues.all() for entry in _results(league)),
    ]
    removed.sort(key=lambda entry: entry.at, reverse=True)
    return render_template("lobby/removed.html", removed=paged(removed, _PER_PAGE))


@blueprint.post("/games/<code>/remove")
def remove_game(code: str) -> ResponseReturnValue:
    name = _set_game_removed(code, True)
    flash_with_undo(f"Removed {name}.", url_for(".bring_game_back", code=code))
    return redirect(url_for("lobby.home"), 303)


@blueprint.post("/games/<code>/restore")
def bring_game_back(code: str) -> ResponseReturnValue:
    """Bring a removed game back, and redirect to the referring page.

    `?quietly` leaves out the confirmation message, for a page on which the change is obvious.
    """
    name = _set_game_removed(code, False)
    if "quietly" not in request.args:
        flash(f"Brought back {name}.")
    return redirect(request.referrer or url_for("lobby.home"), 303)


@blueprint.post("/leagues/<code>/remove")
def remove_league(code: str) -> ResponseReturnValue:
    league = services().leagues.set_removed(code, True)
    wake_televisions()
    undo = url_for(".bring_league_back", code=code)
    flash_with_undo(f"Removed “{named(league.name)}”.", undo)
    return redirect(url_for("leagues.index"), 303)


@blueprint.post("/leagues/<code>/restore")
def bring_league_back(code: str) -> ResponseReturnValue:
    league = services().leagues.set_removed(code, False)
    wake_televisions()
    flash(f"“{named(league.name)}” is back.")
    return redirect(url_for("leagues.table", code=code), 303)


@blueprint.post("/leagues/<code>/results/remove")
def remove_results(code: str) -> ResponseReturnValue:
    league = find_league(code)
    if removed := services().leagues.remove_results(league, request.values.get("code", "")):
        wake_televisions()
        undo = url_for(".bring_results_back", code=league.code, result=removed[0])
        flash_with_undo(f"Removed {words.counted(len(removed), 'past result')}.", undo)
    return redirect(url_for("leagues.table", code=league.code), 303)


@blueprint.post("/leagues/<code>/results/<result>/restore")
def bring_results_back(code: str, result: str) -> ResponseReturnValue:
    league = find_league(code)
    services().leagues.bring_results_back(league, result)
    wake_televisions()
    flash("The league has those results again.")
    return redirect(url_for("leagues.table", code=league.code), 303)


def _set_game_removed(code: str, removed: bool) -> str:
    """Remove a game or bring it back. Return a phrase for it, such as "the game of Ann and Bob"."""
    game = find_game(code)
    services().games.set_removed(game.code, removed)
    announce_evening(game.code)
    return f"the game of {words.listed(player.name for player in game.table.players)}"


def _game(listing: Listing, removed_at: datetime) -> Removed:
    summary = listing.summary
    outcome = words.progress(summary.rounds_played, summary.rounds, summary.finished)
    if summary.decided and (winners := [each.name for each in summary.results if each.won]):
        outcome = say("Won by {}", words.name_list(winners))
    return Removed(
        removed_at,
        say("{}, {}", named(summary.title) or "A game", words.date(listing.date)),
        say("{}. {}.", words.name_list(summary.players), outcome),
        url_for(".bring_game_back", code=listing.code),
    )


def _league(league: League, removed_at: datetime) -> Removed:
    games = services().leagues.games(league)
    latest = f", the latest on {words.date(games[-1].date)}" if games else ""
    return Removed(
        removed_at,
        named(league.name),
        f"A league of {words.counted(len(games), 'game')}{latest}.",
        url_for(".bring_league_back", code=league.code),
    )


def _results(league: League) -> Iterator[Removed]:
    """Yield the "Removed" page's entries for a league's past results.

    Results that were pasted in together and removed together share one entry.
    """
    taps: defaultdict[tuple[datetime, str], list[PastResult]] = defaultdict(list)
    for stored in services().leagues.removed_results(league):
        if stored.removed_at:
            taps[stored.removed_at, stored.paste].append(stored)
    for (removed_at, _), together in taps.items():
        name, details = _describe(together)
        yield Removed(
            removed_at,
            name,
            say("{}, in {}.", details, named(league.name)),
            url_for(".bring_results_back", code=league.code, result=together[0].code),
        )


def _describe(results: list[PastResult]) -> tuple[str, str]:
    """Return a heading and details for one removed result, or for several removed together."""
    if len(results) > 1:
        dates = [result.date for result in results]
        span = f"{words.date(min(dates))} to {words.date(max(dates))}"
        return f"{len(results):,} past results", span
    [(date, title, scores, *_)] = results
    chips = (say("{} {}", named(score.name), words.signed(score.net)) for score in scores)
    return say("{}, {}", named(title) or "A past result", words.date(date)), words.listed(chips)
