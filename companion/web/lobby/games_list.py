"""The banker's list of games, by date."""

from typing import NamedTuple

from flask import render_template, request

from companion.leagues.types import League
from companion.storage.types import Listing, Summary
from companion.web.pages import paged
from companion.web.services import services
from companion.wording import words

_GAMES_PER_PAGE = 25


class ListedGame(NamedTuple):
    code: str
    title: str
    summary: Summary
    league: League | None
    goes_on: bool
    """Whether there is more to do at the table, if only the face-up deal."""
    status: str
    leaders: list[str]
    """The names that follow the status, such as the winners after "Won by"."""


def page() -> str:
    """Show the games. `?remove` adds a Remove button to each, and `?removed` lists removed ones."""
    showing_removed = "removed" in request.args
    everything = services().games.listings()
    listings = [each for each in everything if each.removed == showing_removed]
    listings.sort(key=lambda each: (each.date, each.started), reverse=True)
    shown = paged(listings, _GAMES_PER_PAGE)
    leagues = services().leagues.by_game()
    days: dict[str, list[ListedGame]] = {}
    for listing in shown.items:
        row = _row(listing, leagues.get(listing.code))
        days.setdefault(words.date(listing.date), []).append(row)
    return render_template(
        "lobby/games.html",
        days=days,
        listings=shown,
        showing_removed=showing_removed,
        removing="remove" in request.args and not showing_removed,
        removed_count=sum(each.removed for each in everything),
    )


def _row(listing: Listing, league: League | None) -> ListedGame:
    summary = listing.summary
    leaders = [result.name for result in summary.results if result.won]
    if not summary.results:
        goes_on, status = True, words.progress(summary.rounds_played, summary.rounds, False)
    elif not summary.counts:
        goes_on, status, leaders = False, "Ended before it got going", []
    elif services().games.awaits_face_up_deal(listing.code, summary.undecided_since):
        goes_on, status = True, "A face-up deal to come. Ahead:"
    else:
        goes_on, status = False, "Won by"
    title = words.title(summary.title, listing.date)
    return ListedGame(listing.code, title, summary, league, goes_on, status, leaders)
